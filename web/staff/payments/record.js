// Recording money that is in the till before the button is pressed, so a refusal must say what to do with it.

import { isProblem } from "../../lib/api.js";
import { money } from "../../lib/format.js";
import { setDeadline, shortly } from "../orders/deadline.js";
import { paymentsMade } from "../orders/state.js";
import { get } from "../session.js";
import { insist } from "../ui/dialog.js";
import { attempt } from "./attempts.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/api.js").Problem} Problem */

/** @typedef {{ method: string, amount: number, until?: string }} Tender A deposit has `until`, when the rest is due. */

/** @type {Record<string, string>} */
const NOT_TAKEN = {
  not_on_sale: "The show has been cancelled.",
  order_already_paid: "This order has just been paid, at another desk or online.",
  order_cancelled: "This order has been cancelled, and its seats are back on sale.",
  order_expired: "This order was not paid in time. Revive it, if its seats are still free.",
  payment_in_progress: "The buyer is paying for this order online. Look at it again in a minute.",
};

/** @param {Order} order For the second part of a split payment. */
async function allowTime(order) {
  const { expires_at: deadline } = await get(`/v1/orders/${order.id}`);
  if (Date.parse(deadline) < shortly()) await setDeadline(order, new Date(shortly()).toISOString());
}

/** @type {(order: Order, tender: Tender) => Promise<unknown>} */
export async function pay(order, { method, amount, until }) {
  // The deadline comes first, so that no failure can leave money on an order that is about to lapse.
  if (order.status === "pending" && amount < order.balance_due) {
    // If the order has ended, only the payment's key can tell whether an earlier attempt got in before that.
    await (until ? setDeadline(order, until) : allowTime(order)).catch(
      (error) => isProblem(error, "order_already_paid", "order_cancelled", "order_expired") || Promise.reject(error),
    );
  }
  // Not the order's ETag, which the deadline changes: only someone who has seen this payment can make the next.
  const version = `after-${paymentsMade(order).length}`;
  const body = method === "comp" ? { method } : { method, amount };
  return attempt(order, { kind: "payment", action: "payments", version, body });
}

/** @type {(error: unknown) => error is Problem} */
export const isNotTaken = (error) =>
  isProblem(error, ...Object.keys(NOT_TAKEN)) ||
  (isProblem(error, "validation_failed") && error.errors.some(({ pointer }) => pointer === "/amount"));

/** @type {(why: string, tender: Tender, currency: string) => void} */
export function sayNotRecorded(why, tender, currency) {
  const amount = money(tender.amount, currency);
  const advice = {
    cash: `Hand back the ${amount} if you have taken it.`,
    terminal: `Refund the ${amount} on the card terminal.`,
    transfer: `Send back the ${amount} if it has arrived.`,
  }[tender.method];
  insist("Payment not recorded", `${why} Your payment was not recorded. ${advice ?? ""}`);
}

/** @type {(order: Order, tender: Tender, refusal: Problem) => void} */
export const sayNotTaken = (order, tender, refusal) =>
  sayNotRecorded(NOT_TAKEN[refusal.code] ?? "Less is due now than when you began.", tender, order.currency);
