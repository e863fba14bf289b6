// What the browser remembers, so that a reload or a trip to the payment page loses nothing.

/** @typedef {{ token: string, reference?: string, title?: string, startsAt?: string, timeZone?: string }} KnownOrder */

/**
 * @template T
 * @param {Storage} storage
 * @param {string} name
 * @param {T} initial
 */
function slot(storage, name, initial) {
  const key = `boxoffice.${name}`;
  return {
    /** @returns {T} */
    get: () => JSON.parse(storage.getItem(key) ?? "null") ?? initial,
    /** @param {T} value */
    set: (value) => storage.setItem(key, JSON.stringify(value)),
    clear: () => storage.removeItem(key),
  };
}

/** @param {string} showId */
export const savedCart = (showId) =>
  slot(localStorage, `cart.${showId}`, /** @type {{ id: string, token: string } | null} */ (null));

/** @param {string} showId */
export const savedPicks = (showId) => slot(sessionStorage, `picks.${showId}`, /** @type {number[]} */ ([]));

/** @param {string} attempt What the key is for. */
export const savedKey = (attempt) => slot(sessionStorage, `key.${attempt}`, "");

export const savedBuyer = slot(sessionStorage, "buyer", { name: "", email: "" });

export const savedOrders = slot(
  localStorage,
  "orders",
  /** @type {Record<string, KnownOrder | undefined>} */ ({}),
);

/** @type {(id: string, order: KnownOrder) => void} */
export function rememberOrder(id, order) {
  savedOrders.set({ ...savedOrders.get(), [id]: order });
}

/** Carts go too, as a cart's token opens its order. What staff keep in this browser stays. */
export function forgetBuyer() {
  for (const storage of [localStorage, sessionStorage]) {
    const own = Object.keys(storage).filter((key) => /^boxoffice\.(cart|picks|key|buyer|orders)\b/.test(key));
    for (const key of own) storage.removeItem(key);
  }
}
