// What has been paid on an order, and what has gone back.

import { h } from "../../lib/dom.js";
import { count, dateTime, dotted, list, money } from "../../lib/format.js";
import { capped, donationOf } from "../payments/preview.js";
import { card, figures, hint, lines, twoLines } from "../ui/layout.js";
import { badge, isByHand, methodName, refundReason } from "../words.js";
import { isToHandBack, linesCharged, sumOf } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Refund} Refund */

/** @type {(order: Order, zone: string | undefined) => HTMLElement} */
export function moneyCard(order, zone) {
  /** @param {number} amount */
  const text = (amount) => money(amount, order.currency);
  const events = [...order.payments, ...order.refunds].sort(
    (a, b) => Date.parse(a.created_at) - Date.parse(b.created_at),
  );
  const history = events.map((event) => {
    const refund = "ticket_ids" in event ? event : null;
    if (refund?.amount === 0) {
      const detail = dotted("No money went back", refund.taken_by, dateTime(refund.created_at, zone), refund.reason);
      return twoLines(withoutMoney(order, refund), detail);
    }
    const title = `${refund ? "Refund" : "Payment"} of ${text(event.amount)} `;
    const detail = dotted(methodName(event.method), event.taken_by, dateTime(event.created_at, zone), refund?.reason);
    const why = refund && refundReason(refund);
    return twoLines([title, badge(progressOf(event)), why && h("p", {}, why)], detail);
  });
  // The order's own total and tax ignore refunds, so they would not add up with what is paid.
  const charged = linesCharged(order);
  const fees = capped(order, sumOf(charged.filter(({ kind }) => kind === "fee")));
  const [total, tax] = [sumOf(charged), charged.reduce((sum, line) => sum + line.tax, 0)];
  const included = [
    fees > 0 && `${text(fees)} in booking fees`,
    donationOf(order) > 0 && `a donation of ${text(donationOf(order))}`,
    tax > 0 && `${text(tax)} tax`,
  ].flatMap((part) => part || []);
  const notes = dotted(
    total > 0 && included.length > 0 && `Includes ${list(included)}`,
    order.promo_code && `Promo code ${order.promo_code}`,
  );
  const pending = sumOf(order.refunds.filter(({ status }) => status === "pending"));
  return card(
    "Money",
    figures([
      [total === order.total ? "Total" : "Total now", text(total)],
      ["Paid", text(order.amount_paid)],
      order.balance_due > 0 && ["Due", text(order.balance_due)],
      order.amount_refunded > pending && ["Refunded", text(order.amount_refunded - pending)],
      pending > 0 && ["Yet to go back", text(pending)],
      order.amount_owed > 0 && ["Still owed", text(order.amount_owed)],
    ]),
    notes !== "" && hint(notes),
    history.length > 0 && lines(history),
  );
}

/** @type {(order: Order, refund: Refund) => string} What a refund of nothing has done. */
export function withoutMoney(order, { ticket_ids: tickets, created_at: at }) {
  if (tickets.length > 0) return `${count(tickets.length, "ticket")} taken back`;
  const waived = -sumOf(order.lines.filter((line) => line.created_at === at && line.cause === "refund"));
  return waived > 0 ? `${money(waived, order.currency)} of the balance waived` : "Closed with nothing to return";
}

/** @param {Refund | import("../../lib/types.js").Payment} event */
function progressOf(event) {
  if ("ticket_ids" in event && isToHandBack(event)) return "to_hand_back";
  if (event.status === "failed" && isByHand(event.method)) return "called_off";
  return event.status === "pending" ? "waiting" : event.status;
}
