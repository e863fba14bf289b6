// Acting on an order as this desk has seen it.

import { isProblem } from "../../lib/api.js";
import { postOnce } from "../session.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/**
 * All that could change a decision. A refund that Stripe has since confirmed could not.
 * @param {Order} order
 */
function gist(order) {
  const refunds = order.refunds.map((refund) => [refund.id, refund.status === "failed"]);
  return JSON.stringify({ ...order, refunds, etag: null });
}

/**
 * Takes effect once, and throws a 412 if the order has changed since it was seen.
 * @param {Order} order
 * @param {string} action
 * @param {unknown} [body]
 * @param {import("../../lib/api.js").Options} [options]
 */
export async function actOn(order, action, body, options) {
  /** @param {string} ifMatch */
  const attempt = (ifMatch) => postOnce(`/v1/orders/${order.id}/${action}`, order, body, { ifMatch, ...options });
  try {
    return await attempt(order.etag);
  } catch (error) {
    if (!isProblem(error, 412) || gist(error.current) !== gist(order)) throw error;
    return attempt(error.current.etag);
  }
}
