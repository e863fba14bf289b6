// An order's tickets, date by date.

import { h } from "../../lib/dom.js";
import { count, dotted, money } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { isSeller } from "../session.js";
import { staffCanSell } from "../shows/data.js";
import { pricesOf } from "../shows/prices.js";
import { button } from "../ui/form.js";
import { card, hint, lines, link, row, stack, twoLines } from "../ui/layout.js";
import { badge, when } from "../words.js";
import { byDate, dateCount, FEW_DATES, firstOf, packageName, ticketCount } from "./dates.js";
import { askToChangeType } from "./exchange.js";
import { droppedTickets, sumOf } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Package} Package */
/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Ticket} Ticket */

/** @type {Set<string>} The dates that staff have unfolded, which stay so when the screen is drawn again. */
const unfolded = new Set();

/** @type {(order: Order, shows: Show[], packages: Package[]) => HTMLElement} */
export function ticketsCard(order, shows, packages) {
  const dates = byDate(order.tickets, shows);
  const dropped = new Set(droppedTickets(order));
  /** @param {import("./dates.js").DateOfOrder} date */
  const listOf = ({ tickets, show }) => {
    const items = tickets.map((ticket) => ticketLine(order, ticket, show, packages, dropped.has(ticket)));
    return lines(items, { class: "lines tickets" });
  };
  /** @param {import("./dates.js").DateOfOrder} date */
  const open = (date) => [h("p", {}, date.show ? link(`/shows/${date.id}`, date.name) : date.name), listOf(date)];
  const groups =
    dates.length > FEW_DATES
      ? [hint(ticketCount(order.tickets)), lines(dates.map((date) => folded(order, date, listOf(date))))]
      : dates.flatMap(open);
  return card("Tickets", subscriptions(order, packages), groups);
}

/** @type {(order: Order, date: import("./dates.js").DateOfOrder, list: HTMLElement) => HTMLElement} */
function folded(order, { id, show, name, tickets }, list) {
  const key = `${order.id} ${id}`;
  const voided = tickets.filter(({ status }) => status === "void").length;
  const detail = dotted(...firstOf(tickets.map((ticket) => ticket.label), 2), voided > 0 && `${voided} void`);
  const title = [name, show?.status === "cancelled" && " ", show?.status === "cancelled" && badge("cancelled")];
  const ontoggle = () => (element.open ? unfolded.add(key) : unfolded.delete(key));
  const element = h(
    "details",
    { class: "order-date", open: unfolded.has(key), ontoggle },
    h("summary", { "data-key": key }, title, h("span", { class: "small muted" }, detail)),
    stack(list, show && h("p", { class: "small" }, link(`/shows/${id}`, "Open the show"))),
  );
  return element;
}

/** @type {(order: Order, packages: Package[]) => HTMLElement[]} A line for each package, with what is left of it. */
function subscriptions(order, packages) {
  const live = order.tickets.filter((ticket) => ticket.package_id && ticket.status !== "void");
  return [...groupBy(live, (ticket) => ticket.package_id).values()].map((tickets) => {
    const seats = count(new Set(tickets.map((ticket) => ticket.package_seat)).size, "subscription");
    const facts = dotted(seats, count(dateCount(tickets), "date"), money(sumOf(tickets), order.currency));
    return h("p", { class: "notice" }, h("strong", {}, packageName(tickets[0], packages)), `: ${facts}`);
  });
}

/**
 * @param {Order} order
 * @param {Ticket} ticket
 * @param {Show | undefined} show
 * @param {Package[]} packages
 * @param {boolean} isDropped
 */
function ticketLine(order, ticket, show, packages, isDropped) {
  const [price, discount, fee] = [ticket.amount, ticket.discount, ticket.fee].map((sum) => money(sum, order.currency));
  const paid = isDropped ? "Not charged" : ticket.fee > 0 ? `${price} + ${fee} fee` : price;
  const detail = dotted(ticket.category, ticket.ticket_type, paid, ticket.discount > 0 && `${discount} off`);
  const state = isDropped ? h("span", { class: "badge" }, "Show cancelled") : badge(ticket.status);
  const mark = ticket.package_id && h("span", { class: "badge package" }, packageName(ticket, packages));
  const move = link(`/orders/${order.id}/move?ticket=${ticket.id}`, "Move", "button small");
  // A subscriber has the same seat on every date.
  const about = dotted(ticket.label, ticket.package_id && show && when(show));
  move.ariaLabel = `Move: ${about}`;
  const hasTypes = show && staffCanSell(show) && pricesOf(show, ticket.category).length > 1;
  const retype = hasTypes && button("Change type", () => askToChangeType(order, ticket, show), "small", about);
  return [
    twoLines([h("strong", {}, ticket.label), " ", state, mark], detail),
    isSeller() && ticket.status === "valid" && row(retype, move),
  ];
}
