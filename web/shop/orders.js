// What every page of the shop needs to know about an order.

import { api, isProblem } from "../lib/api.js";
import { byStart } from "./offer.js";

/** @typedef {import("../lib/api.js").Options} Options */
/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */

const READ_SINGLY = 3;
const LISTED_SHOWS = 200;

/**
 * The buyer has been sent to the payment page, and nothing has been heard since.
 * @param {Order} order
 */
export const mayHavePaid = (order) =>
  order.payments.some((payment) => payment.status === "pending" && payment.redirect_url);

/** @param {Order} order */
export const isPartPaid = (order) => order.status === "pending" && order.balance_due < order.total;

/**
 * Its status, unless there is more to say of its money.
 * @param {Order} order
 */
export function stateOf(order) {
  if (order.status === "paid") return order.balance_due > 0 ? "balance_due" : "paid";
  if (mayHavePaid(order)) return "unsettled";
  return isPartPaid(order) ? "part_paid" : order.status;
}

/**
 * Whether it can become a cart again.
 * @param {Order} order
 */
export const canReopen = (order) => order.status === "pending" && !order.on_collection && !isPartPaid(order);

/** @param {Order} order */
export const packageIds = (order) => [...new Set(order.tickets.flatMap(({ package_id }) => package_id ?? []))];

/** @type {(path: string, options?: Options) => Promise<any>} Null for what has been deleted, or is a draft again. */
export const readIfThere = (path, options) =>
  api("GET", path, options).catch((error) => (isProblem(error, 404) ? null : Promise.reject(error)));

/**
 * The shows of an order's tickets, earliest first. Many come from their packages, or else from the programme.
 * Earlier versions let staff delete a show that had only void tickets, which can leave just the order's own.
 * @type {(order: Order, options?: Options) => Promise<Show[]>}
 */
export async function readShows(order, options) {
  const ids = [...new Set(order.tickets.map(({ show_id }) => show_id))];
  /** @type {Map<string, Show>} */
  const found = new Map();
  const missing = () => ids.filter((id) => !found.has(id));
  const lists = packageIds(order).map((id) => `/v1/packages/${id}/shows`);
  lists.push(`/v1/shows?${new URLSearchParams({ from: order.created_at, limit: String(LISTED_SHOWS) })}`);
  for (const path of lists) {
    if (missing().length <= READ_SINGLY) break;
    for (const show of (await readIfThere(path, options))?.items ?? []) found.set(show.id, show);
  }
  const each = await Promise.all(ids.map((id) => found.get(id) ?? readIfThere(`/v1/shows/${id}`, options)));
  const shows = each.filter(Boolean);
  return shows.length > 0 ? shows.sort(byStart) : [await api("GET", `/v1/shows/${order.show_id}`)];
}

/**
 * Those of an order's shows that the buyer is still coming to, or all of them if there are none.
 * @type {(order: Order, shows: Show[]) => Show[]}
 */
export function mainShows({ tickets }, shows) {
  const ahead = shows.filter(({ id }) => tickets.some(({ show_id, status }) => show_id === id && status !== "void"));
  return ahead.length > 0 ? ahead : shows;
}

/**
 * Null if the token no longer opens it.
 * @type {(id: string, credential: string) => Promise<Order | null>}
 */
export const readOrder = (id, credential) =>
  api("GET", `/v1/orders/${id}`, { credential }).catch((error) =>
    isProblem(error, 401, 404) ? null : Promise.reject(error),
  );

/**
 * The show is cancelled, and no ticket has moved from it to one that goes ahead.
 * @param {Show[]} shows
 */
export const isCalledOff = (shows) => shows.every((show) => show.status === "cancelled");
