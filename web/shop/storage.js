// What the buyer's browser remembers, so that a reload or a trip to the payment page loses nothing.

import { canStore, slot, storage } from "../lib/storage.js";

/** @typedef {{ id: string, token: string }} KnownCart */
/** @typedef {{ token: string, cartId?: string, isPast?: boolean }} KnownOrder */

/**
 * All that an order's page shows.
 * @typedef {object} KeptOrder
 * @property {import("../lib/types.js").Shop} shop
 * @property {{ url: string, token: string }} link
 * @property {import("../lib/types.js").Order} order
 * @property {import("../lib/types.js").Show[]} shows
 * @property {Record<string, string | undefined>} pictures QR codes as data URLs, by the ticket's code.
 * @property {number} readAt
 */

/** @param {string} showId */
export const savedCart = (showId) => slot("localStorage", `cart.${showId}`, /** @type {KnownCart | null} */ (null));

/** @param {string} showId */
export const savedPicks = (showId) => slot("sessionStorage", `picks.${showId}`, /** @type {number[]} */ ([]));

/** @param {string} showId What has been typed as a donation and not yet applied. */
export const savedDonation = (showId) =>
  slot("sessionStorage", `buyer.donation.${showId}`, /** @type {string | null} */ (null));

/** @param {string} attempt What the key is for. */
export const savedKey = (attempt) => slot("sessionStorage", `key.${attempt}`, "");

export const savedBuyer = slot("sessionStorage", "buyer", { name: "", email: "" });

export const savedOrders = slot("localStorage", "orders", /** @type {Record<string, KnownOrder | undefined>} */ ({}));

/** @param {string} orderId */
export const savedTickets = (orderId) =>
  slot("localStorage", `tickets.${orderId}`, /** @type {KeptOrder | null} */ (null));

/** @type {(id: string, facts: KnownOrder) => void} Adds to what is known. */
export function rememberOrder(id, facts) {
  const known = savedOrders.get();
  savedOrders.set({ ...known, [id]: { ...known[id], ...facts } });
}

/**
 * For a link that has stopped working. A newer one of the same order stays.
 * @type {(id: string, token: string) => void}
 */
export function forgetLink(id, token) {
  if (savedOrders.get()[id]?.token === token) savedOrders.set({ ...savedOrders.get(), [id]: undefined });
  if (savedTickets(id).get()?.link.token === token) savedTickets(id).clear();
}

/** Carts go too, as a cart's token opens its order. What staff keep in this browser stays. */
export function forgetBuyer() {
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const keys = Object.keys(canStore ? window[area] : (history.state ?? {}));
    const own = keys.filter((key) => /^boxoffice\.(cart|picks|key|buyer|orders|tickets)\b/.test(key));
    for (const key of own) storage(area).removeItem(key);
  }
}

/** @param {() => void} listener Hears that another tab has called `forgetBuyer`. */
export function onBuyerForgotten(listener) {
  addEventListener("storage", ({ key, newValue }) => key === "boxoffice.orders" && newValue === null && listener());
}
