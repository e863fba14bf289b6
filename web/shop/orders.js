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

/**
 * Its status, unless a payment that nobody has heard of could yet change that.
 * @param {Order} order
 */
export const stateOf = (order) => (order.status !== "paid" && mayHavePaid(order) ? "unsettled" : order.status);

/**
 * Whether it can become a cart again.
 * @param {Order} order
 */
export const canReopen = (order) => order.status === "pending" && !order.on_collection;

/**
 * The shows of an order's tickets, its main one first. Staff can move a ticket to another date, and
 * delete that show once the ticket is void.
 * @param {Order} order
 * @returns {Promise<Show[]>}
 */
export function showsOf(order) {
  const standing = order.tickets.filter((ticket) => ticket.status !== "void").map((ticket) => ticket.show_id);
  const own = order.show_id ?? "";
  const ids = new Set(standing.length === 0 || standing.includes(own) ? [own, ...standing] : standing);
  return Promise.all([...ids].map((id) => api("GET", `/v1/shows/${id}`)));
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
