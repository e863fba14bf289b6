// What staff must know of an order first: the money that is open, with what to do about it, and how it came about.

import { h } from "../../lib/dom.js";
import { count, dateTime, list, money } from "../../lib/format.js";
import { invoiceDay, invoiceName, unpaidInvoice } from "../invoices/state.js";
import { handBackButton } from "../payments/hand-back.js";
import { askToRefund } from "../payments/refund.js";
import { askToCloseDispute, askToPayBack, askToWaive } from "../payments/settle.js";
import { isSeller } from "../session.js";
import { button } from "../ui/form.js";
import { link, row } from "../ui/layout.js";
import { DISPUTE_WARNING, wayBack } from "../words.js";
import { byDate, firstOf } from "./dates.js";
import { editDeadline } from "./deadline.js";
import { droppedTickets, hasDispute, isToHandBack, sumOf } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../payments/ticket-choice.js").Booked} Booked */

/** @type {(tone: string, text: string, ...buttons: HTMLElement[]) => HTMLElement} */
const notice = (tone, text, ...buttons) =>
  h("div", { class: `notice ${tone} row spread` }, h("p", {}, text), isSeller() && buttons.length > 0 && row(buttons));

/** @type {(order: Order, booked: Booked, zone: string | undefined) => (HTMLElement | false)[]} */
export function notices(order, booked, zone) {
  const toHandBack = order.refunds.filter(isToHandBack).map((refund) => {
    const text = `There is ${money(refund.amount, order.currency)} ${wayBack(refund.method)}.`;
    return notice("warn", text, handBackButton(order, refund));
  });
  const due = order.balance_due > 0 && dueNotice(order, zone);
  return [due, owedNotice(order, booked), ...toHandBack, droppedNotice(order, booked), ...renewalNotices(order)];
}

/** @type {(order: Order, booked: Booked) => HTMLElement | false} */
function droppedNotice(order, { shows }) {
  const tickets = droppedTickets(order);
  if (tickets.length === 0) return false;
  const names = byDate(tickets, shows).map((date) => date.name);
  const fall = money(-sumOf(order.lines.filter(({ cause }) => cause === "cancellation")), order.currency);
  const what = `${list(firstOf(names, 3))} ${names.length > 1 ? "were" : "was"} cancelled before this order was paid.`;
  return notice("", `${what} That took ${count(tickets.length, "ticket")} and ${fall} off it.`);
}

/** @param {Order} order */
function renewalNotices({ renewal_of: previous, paid_at: paidAt, seats_not_renewed: lost }) {
  if (previous === null) return [];
  const text = paidAt ? "This renews a subscription. " : "This is a renewal offer. ";
  return [
    h("p", { class: "notice" }, text, link(`/orders/${previous}`, "Last season's order")),
    lost.length > 0 && notice("warn", `${count(lost.length, "seat")} could not be offered again: ${lost.join("; ")}.`),
  ];
}

/** @type {(order: Order, zone: string | undefined) => HTMLElement} */
function dueNotice(order, zone) {
  const due = `${money(order.balance_due, order.currency)} is due`;
  const invoice = unpaidInvoice(order);
  if (order.status !== "pending" || !order.expires_at) {
    const waive = button("Waive", () => askToWaive(order), "small");
    const by = invoice?.due_at ? ` by ${invoiceDay(invoice.due_at, zone)}` : ", with no deadline";
    return notice("warn", `${due}${by}. The tickets admit, and the door is shown the balance.`, waive);
  }
  const change = button("Change deadline", () => editDeadline(order, zone), "small");
  const lapse = invoice ? ` If it is unpaid then, a credit note cancels ${invoiceName(invoice).toLowerCase()}.` : "";
  return notice("warn", `${due}. The seats are kept until ${dateTime(order.expires_at, zone)}.${lapse}`, change);
}

/** @type {(order: Order, booked: Booked) => HTMLElement | false} */
function owedNotice(order, booked) {
  if (order.amount_owed === 0) return false;
  const owed = money(order.amount_owed, order.currency);
  const otherWay = button("Pay back another way", () => askToPayBack(order), "small");
  if (hasDispute(order)) {
    const close = button("The bank has kept it", () => askToCloseDispute(order), "small");
    return notice("bad", `${owed} shows as owed. ${DISPUTE_WARNING}`, close);
  }
  const label = order.refunds.some(({ status }) => status === "failed") ? "Refund again" : "Refund it";
  const again = button(label, () => askToRefund(order, booked, order.amount_owed), "small");
  return notice("bad", `The buyer is still owed ${owed}.`, again, otherWay);
}
