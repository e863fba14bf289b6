// An order's dates and packages: reading them, and naming them briefly however many there are.

import { count } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { find } from "../session.js";
import { allShows } from "../shows/data.js";
import { showName } from "../words.js";
import { showsOf } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Package} Package */
/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Ticket} Ticket */
/** @typedef {{ id: string, show?: Show, name: string, tickets: Ticket[] }} DateOfOrder */

/** More dates than this are summed up or folded away. */
export const FEW_DATES = 3;

/** @type {(kind: string, ids: Set<string>) => Promise<any[]>} Leaves out what has been deleted. */
const findEach = async (kind, ids) =>
  (await Promise.all([...ids].map((id) => find(`/v1/${kind}/${id}`)))).filter(Boolean);

/** @type {(order: Order) => Promise<Show[]>} Also those that its tickets have left. */
export async function readShows(order) {
  const ids = new Set([...order.tickets, ...order.lines].flatMap((entry) => entry.show_id ?? []));
  return ids.size > FEW_DATES ? (await allShows()).filter(({ id }) => ids.has(id)) : findEach("shows", ids);
}

/** @type {(order: Order) => Promise<Package[]>} */
export const readPackages = (order) =>
  findEach("packages", new Set(order.tickets.flatMap((ticket) => ticket.package_id ?? [])));

/** @type {(ticket: Ticket, packages: Package[]) => string | null} */
export const packageName = ({ package_id: id }, packages) =>
  id && (packages.find((other) => other.id === id)?.title ?? "Subscription");

/** @type {(tickets: Ticket[], shows: Show[]) => DateOfOrder[]} Soonest first. */
export function byDate(tickets, shows) {
  const dates = [...groupBy(tickets, (ticket) => ticket.show_id)].map(([id, alike]) => {
    const show = shows.find((other) => other.id === id);
    return { id, show, name: show ? showName(show) : "A deleted show", tickets: alike };
  });
  const start = (/** @type {DateOfOrder} */ { show }) => (show ? Date.parse(show.starts_at) : 0);
  return dates.sort((a, b) => start(a) - start(b));
}

/** @param {{ show_id: string | null }[]} entries Tickets or lines. */
export const dateCount = (entries) => new Set(entries.flatMap((entry) => entry.show_id ?? [])).size;

/** @param {{ show_id: string | null }[]} tickets "2 tickets", or "6 tickets on 3 dates". */
export const ticketCount = (tickets) =>
  count(tickets.length, "ticket") + (dateCount(tickets) > 1 ? ` on ${count(dateCount(tickets), "date")}` : "");

/** @type {(names: string[], most: number) => string[]} The first of them, and how many follow. */
export const firstOf = (names, most) =>
  names.length > most + 1 ? [...names.slice(0, most), `${(names.length - most).toLocaleString()} more`] : names;

/** @type {(order: Order, shows: Show[]) => string[]} What it is for, as a line in a list says it. */
export function bookingWords(order, shows) {
  const booked = showsOf(order, shows).map(showName);
  const kind = order.renewal_of ? "Renewal" : order.tickets.some((ticket) => ticket.package_id) && "Subscription";
  const dates = booked.length > 2 ? [`${count(booked.length, "date")}, from ${booked[0]}`] : booked;
  return [...(kind ? [kind] : []), ...dates];
}
