// What a refund will do, worked out as the server will, and what one has done.

import { list, money } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { moneyHeld, paymentsMade, sumOf, validTickets } from "../orders/state.js";
import { isByHand, wayBack } from "../words.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Ticket} Ticket */
/** @typedef {{ method: string, amount: number }} Share Money that goes back one way. */
/** @typedef {{ waived: number, shares: Share[] }} Outcome `waived` comes off the balance that was due. */

/** @param {Order} order What is left of it, as refunds may have taken some or all. */
export const donationOf = (order) => sumOf(order.lines.filter((line) => line.show_id === null));

/** @type {(order: Order, amount: number) => number} Tickets return no more than refunds of amounts have left. */
export const capped = (order, amount) => Math.min(amount, sumOf(order.lines) - donationOf(order));

/** @param {Ticket[]} tickets */
export const feesOf = (tickets) => tickets.reduce((sum, { fee }) => sum + fee, 0);

/** @param {Order} order The largest amount that can be refunded, part of which may only cancel a balance. */
export const mostToRefund = (order) => moneyHeld(order) + (order.status === "pending" ? 0 : order.balance_due);

/** @type {(order: Order, amount: number) => Share[]} From the newest payment to the oldest. */
export function sharesOf(order, amount) {
  const standing = order.refunds.filter((refund) => refund.status !== "failed");
  return paymentsMade(order)
    .reverse()
    .map(({ id, method, amount: paid }) => {
      const share = Math.min(amount, paid - sumOf(standing.filter((refund) => refund.payment_id === id)));
      amount -= share;
      return { method, amount: share };
    })
    .filter((share) => share.amount > 0);
}

/** @type {(order: Order, worth: number) => Outcome} */
export function outcomeOf(order, worth) {
  const waived = order.status === "pending" ? 0 : Math.min(worth, order.balance_due);
  return { waived, shares: sharesOf(order, worth - waived) };
}

/** @type {(order: Order, tickets: Ticket[], keepFees: boolean, extra?: number) => Outcome} */
export function outcomeOfTickets(order, tickets, keepFees, extra = 0) {
  const outcome = outcomeOf(order, capped(order, sumOf(tickets) + (keepFees ? 0 : feesOf(tickets))) + extra);
  // Nothing stays due once the last ticket has gone.
  return tickets.length === validTickets(order).length ? { ...outcome, waived: order.balance_due } : outcome;
}

/** @type {(order: Order, keepFees: boolean) => Outcome} */
export const outcomeOfAll = (order, keepFees) =>
  keepFees
    ? outcomeOfTickets(order, validTickets(order), true, donationOf(order) + order.amount_owed)
    : outcomeOf(order, mostToRefund(order));

/** @param {Share[]} shares */
export const needsHands = (shares) => shares.some(({ method, amount }) => amount > 0 && isByHand(method));

/** @type {(outcome: Outcome, currency: string) => string} As in "€5.00 to hand back in cash". */
export function outcomeText({ waived, shares }, currency) {
  const paid = shares.filter(({ amount }) => amount > 0);
  const ways = [...groupBy(paid, (share) => wayBack(share.method))];
  const parts = ways.map(([way, alike]) => `${money(sumOf(alike), currency)} ${way}`);
  if (waived > 0) parts.unshift(`${money(waived, currency)} off the balance due`);
  return parts.length > 0 ? list(parts) : "No money goes back";
}
