// The dates of an order, and the packages that some of them belong to.

import { serverNow } from "../lib/clock.js";
import { say } from "../lib/messages.js";
import { packageIds, readIfThere } from "../shop/orders.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Package} Package */
/** @typedef {import("../lib/types.js").Show} Show */

/** So many dates are shown unfolded. */
export const FEW_DATES = 3;
/** Nothing records when a show ends, and latecomers need their tickets. */
const OVER_AFTER_MS = 12 * 3600_000;

/** @param {Show} show */
export const isPast = (show) => Date.parse(show.starts_at) + OVER_AFTER_MS < serverNow();

/** @type {(order: Order) => Promise<Package[]>} */
export const readPackages = async (order) =>
  (await Promise.all(packageIds(order).map((id) => readIfThere(`/v1/packages/${id}`)))).filter(Boolean);

/** @type {(packages: Package[], id: string) => string} */
export const packageTitle = (packages, id) => packages.find((it) => it.id === id)?.title ?? say("subscription");

/**
 * What the order is for: its packages, and those of these shows that are in none.
 * @type {(view: import("./kept.js").View, shows: Show[]) => string[]}
 */
export function titlesOf({ order, packages }, shows) {
  const titles = shows.flatMap((show) =>
    order.tickets
      .filter(({ show_id }) => show_id === show.id)
      .map(({ package_id }) => (package_id ? packageTitle(packages, package_id) : show.title)),
  );
  const all = [...new Set(titles)];
  return all.length > FEW_DATES ? [...all.slice(0, FEW_DATES), "…"] : all;
}

/**
 * The lines that took cancelled shows off the total while the order was unpaid.
 * @param {Order} order
 */
export const droppedLines = (order) => order.lines.filter(({ cause }) => cause === "cancellation");

/** @type {(order: Order, shows: Show[]) => string} Where the first of these shows was chosen. */
export function shopPage(order, shows) {
  const show = shows.find(({ status }) => status === "on_sale") ?? shows[0];
  const packageId = order.tickets.find(({ show_id }) => show_id === show.id)?.package_id;
  return packageId ? `/?package=${packageId}` : `/?show=${show.id}`;
}
