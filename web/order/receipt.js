// What an order cost, and what has been paid and returned.

import { h } from "../lib/dom.js";
import { dateTime, dotted, money } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { say, sayEach } from "../lib/messages.js";
import { placeLabel } from "../lib/seat-names.js";
import { stackedPrice, sum } from "../shop/cost.js";
import { when } from "../shop/frame.js";
import { isPartPaid } from "../shop/orders.js";
import { FEW_DATES, droppedLines, packageTitle } from "./dates.js";
import { calledOffBadge, subscriptionDates } from "./subscription.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/types.js").Ticket} Ticket */
/** @typedef {import("./kept.js").View} View */

/** @param {View} view */
export function receipt(view) {
  const { order, shows } = view;
  const byPackage = groupBy(order.tickets, ({ package_id }) => package_id ?? "");
  const byShow = groupBy(byPackage.get("") ?? [], (ticket) => shows.find(({ id }) => id === ticket.show_id));
  const { name, email, phone } = order.buyer;
  const buyer = [name, email, phone?.replaceAll(" ", "\u00a0")].filter(Boolean).join(", ");
  return h(
    "section",
    { class: `card stack receipt${byShow.size > FEW_DATES ? " long" : ""}` },
    h(
      "table",
      {},
      [...byPackage].map(([id, tickets]) => id !== "" && subscriptionRows(view, id, tickets)),
      [...shows, undefined].map((show) => byShow.has(show) && showRows(view, show, byShow.get(show) ?? [])),
      order.donation > 0 && h("tbody", {}, row(say("donation"), money(order.donation, order.currency))),
      h("tfoot", {}, row(say("total"), money(order.total, order.currency), "total"), moneyRows(order, shows[0])),
    ),
    buyer && h("p", { class: "muted small" }, say("in-the-name-of", { buyer })),
  );
}

/** @type {(name: Child, amount: Child, style?: string) => HTMLElement} */
const row = (name, amount, style) =>
  h("tr", { class: style }, h("th", { scope: "row" }, name), h("td", { class: "number" }, amount));

/** @param {Child} facts */
const headRow = (facts) => h("tr", { class: "occasion" }, h("td", { colspan: 2 }, facts));

/** @type {(view: View, show: Show | undefined, tickets: Ticket[]) => HTMLElement} */
function showRows(view, show, tickets) {
  const isRepeated = view.shows.length > FEW_DATES && view.shows.every(({ venue }) => venue === view.shows[0].venue);
  const venue = show && (!isRepeated || show === view.shows[0]) && h("p", { class: "muted" }, show.venue);
  const facts = show && [h("h2", {}, show.title), h("p", {}, when(show)), venue];
  const head = show && headRow([facts, calledOffBadge(show)]);
  return h("tbody", {}, head, tickets.map((it) => ticketRow(view.order, it)), droppedRows(view, tickets));
}

/** @type {(view: View, packageId: string, tickets: Ticket[]) => HTMLElement} A row for each seat, on all its dates. */
function subscriptionRows(view, packageId, tickets) {
  const { order, packages } = view;
  const shows = view.shows.filter(({ id }) => tickets.some(({ show_id }) => show_id === id));
  const dates = shows.length > 0 && subscriptionDates(order, packageId, shows);
  const seats = [...groupBy(tickets, ({ package_seat }) => package_seat ?? "")].map(([label, shares]) => {
    const count = order.status === "paid" ? shares.filter(({ status }) => status === "void").length : 0;
    const kinds = new Set(shares.flatMap(({ category, ticket_type }) => [category, ticket_type]));
    const wheelchair = shares.some(({ accessible }) => accessible) && say("wheelchair-place");
    const detail = dotted(wheelchair, ...kinds, count > 0 && say("subscription.void", { count }));
    const cost = { amount: sum(shares, ({ amount }) => amount), fee: sum(shares, ({ fee }) => fee) };
    return row([placeLabel({ label }), h("span", { class: "hint" }, detail)], stackedPrice(cost, order.currency));
  });
  const head = headRow([h("h2", {}, packageTitle(packages, packageId)), dates]);
  return h("tbody", {}, head, seats, droppedRows(view, tickets));
}

/** @type {(view: View, tickets: Ticket[]) => HTMLElement[]} What cancelled shows took off these tickets' price. */
function droppedRows({ order, shows }, tickets) {
  const lines = droppedLines(order).filter(({ ticket_id }) => tickets.some(({ id }) => id === ticket_id));
  return [...groupBy(lines, ({ show_id }) => shows.find(({ id }) => id === show_id))].map(([show, own]) => {
    const which = show && h("span", { class: "hint" }, dotted(show.title, dateTime(show.starts_at, show.time_zone)));
    return row([say("date-lost.row"), which], money(net(own), order.currency));
  });
}

/** @type {(order: Order, ticket: Ticket) => HTMLElement} */
function ticketRow({ currency, status }, ticket) {
  const saving = ticket.discount > 0 && say("discount", { amount: money(ticket.discount, currency) });
  const voided = ticket.status === "void" && status === "paid" && say("ticket-void");
  const wheelchair = ticket.accessible && say("wheelchair-place");
  const detail = dotted(wheelchair, ...new Set([ticket.category, ticket.ticket_type]), saving, voided);
  return row([placeLabel(ticket), h("span", { class: "hint" }, detail)], stackedPrice(ticket, currency));
}

/** @type {(order: Order, show: Show) => (HTMLElement | false)[]} */
function moneyRows(order, { time_zone }) {
  /** @type {(name: Child, amount: number, style?: string) => HTMLElement | false} */
  const ifAny = (name, amount, style = "aside") => amount > 0 && row(name, money(amount, order.currency), style);
  /** @type {(name: string, entry: { method: string, amount: number }, time: string) => HTMLElement | false} */
  const entryRow = (name, { method, amount }, time) =>
    ifAny([name, h("span", { class: "hint" }, dotted(sayEach("method")[method], time))], amount);
  /** @param {{ created_at: string }} entry */
  const madeAt = ({ created_at }) => dateTime(created_at, time_zone);
  const payments = order.payments.filter(({ status }) => status === "succeeded");
  // A failed refund is either still owed, which the page says above, or has been made good since.
  const refunds = order.refunds.filter(({ status }) => status !== "failed");
  const droppedFees = net(droppedLines(order).filter(({ kind }) => kind === "fee"));
  return [
    ifAny(say("includes-fees"), sum(order.tickets, ({ fee }) => fee) + droppedFees),
    ifAny(say("includes-tax"), order.tax),
    ...payments.map((payment) => entryRow(say("amount-paid"), payment, madeAt(payment))),
    ...refunds.map((refund) => entryRow(refundState(refund), refund, say("refund.issued", { time: madeAt(refund) }))),
    ifAny(say("kept.fees"), keptFees(order)),
    order.status === "refunded" && ifAny(say("kept.donation"), net(order.lines.filter(({ show_id }) => !show_id))),
    (order.status === "paid" || isPartPaid(order)) && ifAny(say("balance-due"), order.balance_due, "total"),
  ];
}

/** @param {import("../lib/types.js").Refund} refund */
function refundState({ status, method }) {
  if (status === "succeeded") return say("refund.made");
  if (method === "stripe") return say("refund.on-its-way");
  return method === "transfer" ? say("refund.to-transfer") : say("refund.to-collect");
}

/**
 * Of void tickets. A later refund of an amount may have returned them.
 * @param {Order} order
 */
function keptFees({ lines, tickets, paid_at }) {
  const voided = new Set(tickets.filter(({ status }) => status === "void").map(({ id }) => id));
  const fees = net(lines.filter(({ kind, ticket_id }) => kind === "fee" && voided.has(ticket_id ?? "")));
  return paid_at ? Math.min(fees, net(lines.filter(({ show_id }) => show_id))) : 0;
}

/** @param {Order["lines"]} lines */
const net = (lines) => sum(lines, ({ amount }) => amount);
