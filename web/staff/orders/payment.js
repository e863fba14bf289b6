// Taking money at the desk. It is in the till before the button is pressed, so a refusal must say what to do with it.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { refresh } from "../router.js";
import { postOnce } from "../session.js";
import { ask, insist } from "../ui/dialog.js";
import { done, submit } from "../ui/form.js";
import { methodName } from "../words.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/** @type {Record<string, string>} */
const NOT_TAKEN = {
  not_on_sale: "The show has been cancelled.",
  order_already_paid: "This order has just been paid, at another desk or online.",
  order_cancelled: "This order has been cancelled, and its seats are back on sale.",
  order_expired: "This order was not paid in time, and its seats are back on sale.",
  payment_in_progress: "The buyer is paying for this order online. Look at it again in a minute.",
};

/** @type {(order: Order, method: string) => Promise<unknown>} */
export const pay = (order, method) => postOnce(`/v1/orders/${order.id}/payments`, order, { method });

export const paymentButtons = () =>
  ["cash", "terminal", "comp"].map((method) => submit(methodName(method), method === "comp" ? "" : "primary", method));

/** @type {(amount: string, method: string) => string} What to do with money that has bought nothing. */
const giveBack = (amount, method) =>
  ({ cash: `Hand back the ${amount} if you have taken it.`, terminal: `Refund the ${amount} on the card terminal.` })[
    method
  ] ?? "";

/** @type {(error: unknown) => error is import("../../lib/api.js").Problem} */
export const isNotTaken = (error) => isProblem(error, ...Object.keys(NOT_TAKEN));

/** @type {(why: string, amount: string, method: string) => void} */
export const sayNotRecorded = (why, amount, method) =>
  insist("Payment not recorded", `${why} Your payment was not recorded. ${giveBack(amount, method)}`);

/** @type {(order: Order, method: string, refusal: import("../../lib/api.js").Problem) => void} */
export const sayNotTaken = (order, method, refusal) =>
  sayNotRecorded(NOT_TAKEN[refusal.code], money(order.total, order.currency), method);

/** @param {Order} order */
export function askForPayment(order) {
  const about = h("p", {}, "Take the money first, then say how it was paid. Complimentary makes the tickets free.");
  ask(`Take ${money(order.total, order.currency)}`, [about], paymentButtons(), async (method) => {
    try {
      await pay(order, method);
      await done("The order is paid.");
    } catch (error) {
      if (!isNotTaken(error)) throw error;
      await refresh();
      sayNotTaken(order, method, error);
    }
  });
}
