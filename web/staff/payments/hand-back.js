// Money that waits at the counter: for a cancelled show, or the deposit of an order that has ended.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dotted, money } from "../../lib/format.js";
import { isToHandBack, orderLink, payee } from "../orders/state.js";
import { refresh } from "../router.js";
import { get, isSeller } from "../session.js";
import { ask, insist } from "../ui/dialog.js";
import { button, submit } from "../ui/form.js";
import { twoLines } from "../ui/layout.js";
import { methodName, paidBy, wayBack } from "../words.js";
import { attempt } from "./attempts.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Refund} Refund */

/** @param {Order} order */
export function handBackLine(order) {
  const owed = order.refunds.filter(isToHandBack);
  const amounts = owed.map(
    ({ amount, method }) => `${money(amount, order.currency)} to hand back (${methodName(method).toLowerCase()})`,
  );
  const action = isSeller() && owed.length > 0 && handBackButton(order, owed[0]);
  return [twoLines(dotted(...amounts), orderLink(order)), action];
}

/** @type {(order: Order, refund: Refund) => void} For a refund that someone else has closed. */
export function sayNotToPay(order, refund) {
  const [amount, by] = [money(refund.amount, order.currency), refund.taken_by];
  if (refund.status === "failed")
    insist("Not to be handed back", `The order has been revived. Keep the ${amount} for it.`);
  else insist("Already handed back", `The ${amount} is recorded as handed back by ${by}. Do not pay it a second time.`);
}

/** @type {(order: Order, refund: Refund) => HTMLElement} */
export function handBackButton(order, refund) {
  const [amount, refundId] = [money(refund.amount, order.currency), refund.id];
  const sayToPay = async () => {
    await refresh();
    insist(`Hand back ${amount}`, `Recorded: ${amount} ${wayBack(refund.method)}. Now pay ${payee(order)}.`);
  };
  const record = async () => {
    try {
      const action = `refunds/${refundId}/confirm`;
      await attempt(order, { kind: "confirmation", action, version: "pending", refundId }, sayToPay);
    } catch (error) {
      if (!isProblem(error, "wrong_state")) throw error;
      /** @type {[Order, unknown]} */
      const [now] = await Promise.all([get(`/v1/orders/${order.id}`), refresh()]);
      sayNotToPay(now, now.refunds.filter(({ id }) => id === refundId)[0]);
    }
  };
  const how = paidBy(refund.method);
  const text = `Confirm first, then pay ${payee(order)} ${how}: you are told if another desk already has.`;
  const confirm = () => ask(`Hand back ${amount}?`, [h("p", {}, text)], submit("Confirm"), record);
  return button("Hand back", confirm, "small", order.reference);
}
