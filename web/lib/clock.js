// The server's time, since a device's may be anything.

import { api } from "./api.js";

export const DAY_MS = 86_400_000;

let clockOffset = Date.now() - performance.now();

/** The server's time in milliseconds, once `loadShop` has answered. The device's clock plays no part. */
export function serverNow() {
  return clockOffset + performance.now();
}

/**
 * Reads what the shop offers, and sets `serverNow` by its clock.
 * @returns {Promise<import("./types.js").Shop>}
 */
export async function loadShop() {
  const shop = await api("GET", "/v1/shop");
  clockOffset = Date.parse(shop.now) - performance.now();
  document.addEventListener("visibilitychange", resetClock);
  return shop;
}

/** `performance.now` stands still while some devices sleep. */
function resetClock() {
  if (!document.hidden) loadShop().catch(() => {});
}
