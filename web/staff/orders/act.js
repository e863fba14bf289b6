// Acting on an order as this desk has seen it.

import { postOnce } from "../session.js";
import { asSeenBy } from "../ui/as-seen.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/** A refund that Stripe has since confirmed could not change a decision, nor could metadata. */
export const asSeen = asSeenBy((/** @type {Order} */ order) => {
  const refunds = order.refunds.map((refund) => [refund.id, refund.status === "failed"]);
  return { ...order, refunds, metadata: null, etag: null };
});

/**
 * Takes effect once, on the order as it was seen.
 * @param {Order} order
 * @param {string} action
 * @param {unknown} [body]
 * @param {import("../../lib/api.js").Options} [options]
 */
export const actOn = (order, action, body, options) =>
  asSeen(order, (ifMatch) => postOnce(`/v1/orders/${order.id}/${action}`, order, body, { ifMatch, ...options }));
