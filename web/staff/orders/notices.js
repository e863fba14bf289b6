// The money that is open on an order, each with what to do about it.

import { h } from "../../lib/dom.js";
import { dateTime, money } from "../../lib/format.js";
import { handBackButton } from "../payments/hand-back.js";
import { askToRefund } from "../payments/refund.js";
import { askToCloseDispute, askToPayBack, askToWaive } from "../payments/settle.js";
import { isSeller } from "../session.js";
import { button } from "../ui/form.js";
import { row } from "../ui/layout.js";
import { DISPUTE_WARNING, wayBack } from "../words.js";
import { editDeadline } from "./deadline.js";
import { hasDispute, isToHandBack } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/** @type {(tone: string, text: string, ...buttons: HTMLElement[]) => HTMLElement} */
const notice = (tone, text, ...buttons) =>
  h("div", { class: `notice ${tone} row spread` }, h("p", {}, text), isSeller() && buttons.length > 0 && row(buttons));

/** @type {(order: Order, zone: string | undefined) => (HTMLElement | false)[]} */
export function notices(order, zone) {
  const toHandBack = order.refunds.filter(isToHandBack).map((refund) => {
    const text = `There is ${money(refund.amount, order.currency)} ${wayBack(refund.method)}.`;
    return notice("warn", text, handBackButton(order, refund));
  });
  return [order.balance_due > 0 && dueNotice(order, zone), owedNotice(order), ...toHandBack];
}

/** @type {(order: Order, zone: string | undefined) => HTMLElement} */
function dueNotice(order, zone) {
  const due = `${money(order.balance_due, order.currency)} is due`;
  if (order.status !== "pending" || !order.expires_at) {
    const waive = button("Waive", () => askToWaive(order), "small");
    return notice("warn", `${due}, with no deadline. The tickets admit, and the door is shown the balance.`, waive);
  }
  const change = button("Change deadline", () => editDeadline(order, zone), "small");
  return notice("warn", `${due}. The seats are kept until ${dateTime(order.expires_at, zone)}.`, change);
}

/** @param {Order} order */
function owedNotice(order) {
  if (order.amount_owed === 0) return false;
  const owed = money(order.amount_owed, order.currency);
  const otherWay = button("Pay back another way", () => askToPayBack(order), "small");
  if (hasDispute(order)) {
    const close = button("The bank has kept it", () => askToCloseDispute(order), "small");
    return notice("bad", `${owed} shows as owed. ${DISPUTE_WARNING}`, close);
  }
  const label = order.refunds.some(({ status }) => status === "failed") ? "Refund again" : "Refund it";
  const again = button(label, () => askToRefund(order, order.amount_owed), "small");
  return notice("bad", `The buyer is still owed ${owed}.`, again, otherWay);
}
