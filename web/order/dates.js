// The dates of an order, and the packages that some of them belong to.

import { api, isProblem } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { say } from "../lib/messages.js";
import { byStart } from "../shop/offer.js";

/** @typedef {import("../lib/api.js").Options} Options */
/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Package} Package */
/** @typedef {import("../lib/types.js").Show} Show */

/** So many dates are read one by one, and shown unfolded. */
export const FEW_DATES = 3;
const LISTED_SHOWS = 200;
/** Nothing records when a show ends, and latecomers need their tickets. */
const OVER_AFTER_MS = 12 * 3600_000;

/** @param {Show} show */
export const isPast = (show) => Date.parse(show.starts_at) + OVER_AFTER_MS < serverNow();

/** @param {Order} order */
const packageIds = (order) => [...new Set(order.tickets.flatMap(({ package_id }) => package_id ?? []))];

/** @type {(path: string, options?: Options) => Promise<any>} Null for what has been deleted, or is a draft again. */
const readIfThere = (path, options) =>
  api("GET", path, options).catch((error) => (isProblem(error, 404) ? null : Promise.reject(error)));

/** @type {(order: Order) => Promise<Package[]>} */
export const readPackages = async (order) =>
  (await Promise.all(packageIds(order).map((id) => readIfThere(`/v1/packages/${id}`)))).filter(Boolean);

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
    if (missing().length <= FEW_DATES) break;
    for (const show of (await readIfThere(path, options))?.items ?? []) found.set(show.id, show);
  }
  const each = await Promise.all(ids.map((id) => found.get(id) ?? readIfThere(`/v1/shows/${id}`, options)));
  const shows = each.filter(Boolean);
  return shows.length > 0 ? shows.sort(byStart) : [await api("GET", `/v1/shows/${order.show_id}`)];
}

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
