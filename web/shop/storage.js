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

/** @param {string} name */
const cartSlot = (name) => slot("localStorage", name, /** @type {KnownCart | null} */ (null));

/** @param {import("../lib/storage.js").Area} area */
const keysIn = (area) => Object.keys(canStore ? window[area] : (history.state ?? {}));

/** @param {string} [showId] Whose own cart stands in, if an earlier release saved one and there is no other. */
export function savedCart(showId) {
  const saved = cartSlot("cart");
  return showId && !saved.get() ? cartSlot(`cart.${showId}`) : saved;
}

/** @param {string} [showId] Earlier releases saved a cart for each show. This show's comes first, then the newest. */
export function earlierCarts(showId) {
  const names = keysIn("localStorage").flatMap((key) => key.match(/^boxoffice\.(cart\..+)/)?.[1] ?? []);
  const rank = (/** @type {string} */ name) => `${Number(name === `cart.${showId}`)} ${cartSlot(name).get()?.id}`;
  return names.sort((a, b) => (rank(a) < rank(b) ? 1 : -1)).map(cartSlot).filter((saved) => saved.get());
}

/** @param {string} token Of an entry in a waiting list, whose offer is bought on its own page. */
export const savedOffer = (token) => cartSlot(`buyer.offer.${token}`);

/** @param {string | undefined} cartId Gives that page, if the cart is such an offer. */
export function offerPageOf(cartId) {
  const tokens = keysIn("localStorage").flatMap((key) => key.match(/^boxoffice\.buyer\.offer\.(.+)/)?.[1] ?? []);
  const token = cartId && tokens.find((it) => savedOffer(it).get()?.id === cartId);
  return token ? `/?waiting#${token}` : undefined;
}

/** @typedef {{ title: string, starts_at: string, time_zone: string }} Title */

/** Of the shows and packages in the basket, by id. */
export const savedTitles = slot("localStorage", "buyer.titles", /** @type {Record<string, Title | undefined>} */ ({}));

/** @param {string} productId */
export const savedPicks = (productId) => slot("sessionStorage", `picks.${productId}`, /** @type {number[]} */ ([]));

/** @param {string} productId Its access code, and from when that works. */
export const savedAccess = (productId) =>
  slot("localStorage", `buyer.access.${productId}`, /** @type {{ code: string, opensAt: number } | null} */ (null));

/**
 * An entry in a waiting room. `isUsed`: a cart has had its pass. `isRefused`: no cart will take it any more.
 * `page`: where it was made, which may be a package's.
 * @typedef {{ number: number, pass: string, seed_hash: string, position?: number | null, turnEndsAt?: string,
 *   isUsed?: boolean, isRefused?: boolean, page?: string }} Entry
 */

/** @param {string} showId */
export const savedEntry = (showId) => slot("localStorage", `buyer.queue.${showId}`, /** @type {Entry | null} */ (null));

export const enteredShows = () =>
  keysIn("localStorage").flatMap((key) => key.match(/^boxoffice\.buyer\.queue\.(.+)/)?.[1] ?? []);

/** What has been typed as a donation and not yet applied. */
export const savedDonation = slot("sessionStorage", "buyer.donation", /** @type {string | null} */ (null));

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
    const own = keysIn(area).filter((key) => /^boxoffice\.(cart|picks|key|buyer|orders|tickets)\b/.test(key));
    for (const key of own) storage(area).removeItem(key);
  }
}

/** @param {() => void} listener Hears that another tab has called `forgetBuyer`. */
export function onBuyerForgotten(listener) {
  addEventListener("storage", ({ key, newValue }) => key === "boxoffice.orders" && newValue === null && listener());
}
