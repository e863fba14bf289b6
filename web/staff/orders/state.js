// How an order stands, for every screen that shows one.

import { dotted } from "../../lib/format.js";
import { link } from "../ui/layout.js";
import { badge, isByHand, isDisputed } from "../words.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Refund} Refund */
/** @typedef {import("../../lib/types.js").Show} Show */

/** @param {{ amount: number }[]} entries */
export const sumOf = (entries) => entries.reduce((sum, { amount }) => sum + amount, 0);

/** @param {Order} order */
export const validTickets = (order) => order.tickets.filter((ticket) => ticket.status === "valid");

/** @param {Order} order Those of a show that was cancelled before it was paid. They are void, but no refund. */
export function droppedTickets(order) {
  const ids = new Set(order.lines.filter(({ cause }) => cause === "cancellation").map((line) => line.ticket_id));
  return order.tickets.filter(({ id }) => ids.has(id));
}

/** @param {Order} order What has been paid, less what has gone back or is on its way. */
export const moneyHeld = (order) => order.amount_paid - order.amount_refunded;

/** @param {Order} order */
export const paymentsMade = (order) => order.payments.filter((payment) => payment.status === "succeeded");

/** @param {Refund} refund Whether it waits for staff to hand the money over. */
export const isToHandBack = (refund) => refund.status === "pending" && isByHand(refund.method);

/** @type {(order: Order, first: Refund) => Refund[]} The answer is one refund, though each payment has its own. */
export const refundsWith = (order, first) => order.refunds.filter((refund) => refund.created_at === first.created_at);

/** @param {Order} order One that ended unpaid keeps its lines, but is charged none of them. */
export const linesCharged = (order) => (["cancelled", "expired"].includes(order.status) ? [] : order.lines);

/** @param {Order} order */
export const payee = (order) => `${order.buyer.name ?? "the buyer"} (order ${order.reference})`;

/** @param {Order} order */
export const hasDispute = (order) => order.refunds.some(isDisputed);

/** @type {(order: Order, shows: Show[]) => Show[]} Soonest first. Void tickets count only if there are no others. */
export function showsOf(order, shows) {
  const live = order.tickets.filter((ticket) => ticket.status !== "void");
  const dropped = new Set(droppedTickets(order));
  const others = order.tickets.filter((ticket) => !dropped.has(ticket));
  const ids = new Set([live, others, order.tickets].find(({ length }) => length > 0)?.map((ticket) => ticket.show_id));
  return shows.filter(({ id }) => ids.has(id)).sort((a, b) => Date.parse(a.starts_at) - Date.parse(b.starts_at));
}

/** @param {Order} order */
export const orderLink = (order) => link(`/orders/${order.id}`, dotted(order.reference, order.buyer.name));

/** @param {Order} order */
export const buyerLink = (order) =>
  link(`/orders/${order.id}`, order.buyer.name ?? order.buyer.email ?? "No name", "title");

/** @param {import("../../lib/types.js").Buyer} buyer */
export const ordersOfPath = ({ name, email, phone }) =>
  `/orders?${new URLSearchParams({ q: email ?? [name, phone].join(" ").trim() })}`;

/** @param {Order} order Its status, unless the buyer has yet to get money that it calls refunded. */
export function orderBadges(order) {
  const { refunds } = order;
  const status = order.status === "pending" && moneyHeld(order) > 0 ? "part_paid" : order.status;
  const unsettled = [
    status === "paid" && order.balance_due > 0 && "balance_due",
    order.amount_owed > 0 && (hasDispute(order) ? "disputed" : "owed"),
    refunds.some(isToHandBack) && "to_hand_back",
    refunds.some((refund) => refund.status === "pending" && !isToHandBack(refund)) && "refund_waiting",
  ].flatMap((name) => name || []);
  return (status === "refunded" && unsettled.length > 0 ? unsettled : [status, ...unsettled]).map(badge);
}
