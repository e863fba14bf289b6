// Acting on an order as this desk has seen it.

import { isProblem } from "../../lib/api.js";
import { postOnce } from "../session.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/**
 * All that could change a decision. A refund that Stripe has since confirmed could not, nor could metadata.
 * @param {Order} order
 */
function gist(order) {
  const refunds = order.refunds.map((refund) => [refund.id, refund.status === "failed"]);
  return JSON.stringify({ ...order, refunds, metadata: null, etag: null });
}

/**
 * Throws a 412 if the order has changed since it was seen.
 * @param {Order} order
 * @param {(ifMatch: string) => Promise<any>} send
 */
export async function asSeen(order, send) {
  try {
    return await send(order.etag);
  } catch (error) {
    if (!isProblem(error, 412) || gist(error.current) !== gist(order)) throw error;
    return send(error.current.etag);
  }
}

/**
 * Takes effect once, on the order as it was seen.
 * @param {Order} order
 * @param {string} action
 * @param {unknown} [body]
 * @param {import("../../lib/api.js").Options} [options]
 */
export const actOn = (order, action, body, options) =>
  asSeen(order, (ifMatch) => postOnce(`/v1/orders/${order.id}/${action}`, order, body, { ifMatch, ...options }));
