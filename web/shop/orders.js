// What every page of the shop needs to know about an order.

import { api, isProblem } from "../lib/api.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */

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

/**
 * The shows of an order's tickets. Earlier versions let staff delete a show whose tickets were void and had been
 * moved to it, which can leave only the show that the order was made for.
 * @param {Order} order
 * @returns {Promise<Show[]>}
 */
export async function showsOf(order) {
  const ids = new Set(order.tickets.map((ticket) => ticket.show_id));
  const read = (/** @type {string | null} */ id) => api("GET", `/v1/shows/${id}`);
  const found = [...ids].map((id) => read(id).catch((error) => (isProblem(error, 404) ? [] : Promise.reject(error))));
  const shows = (await Promise.all(found)).flat();
  return shows.length > 0 ? shows : [await read(order.show_id)];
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
