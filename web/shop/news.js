// What has just happened to the basket, in plain words.

import { dateTime, list } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { seatNames } from "../lib/seat-names.js";
import { dateChange, publicPrices } from "./offer.js";

/** @typedef {import("../lib/types.js").Plan} Plan */
/** @typedef {import("./offer.js").Product} Product */

/**
 * A seat or a standing place that the buyer wants, by default at its usual price.
 * @typedef {{ seat_id?: number | null, area_id?: number | null, ticket_type?: string }} Place
 */

/** @typedef {Place & { productId: string, package_id?: string | null }} Wish */

/**
 * @typedef {object} News
 * @property {"good" | "warn" | "bad"} tone
 * @property {string[]} lines
 * @property {{ text: string, wishes: Wish[], lapsed?: number, replaces?: Place[] }} [offer] Places that one tap
 *   reserves, with the total of the basket that they were in, or the picks that they stand in for.
 * @property {Place[]} [refused] Of what the page sells: free, but they would leave a single seat.
 * @property {import("./list/join.js").Party} [unmet] What could not be found, and can be waited for.
 * @property {Place[]} [won] Of what the page sells.
 * @property {Product} [spent] Its places need another access code, or must go.
 * @property {string} [accessRefusal] For the access code's field, should the basket be out of sight.
 * @property {boolean} [isAside] Not the outcome of anything that the buyer did, so it leaves the focus alone.
 */

/** @type {(plan: Plan, places: Place[]) => string} "Stalls, row A, seats 1 and 2; 3 places in Pit" */
export function placeNames(plan, places) {
  const ids = new Set(places.map((place) => place.seat_id));
  const byArea = groupBy(places, (place) => place.area_id);
  const standing = plan.areas.flatMap(({ id, name }) => {
    const count = byArea.get(id)?.length;
    return count ? say("places-in-area", { count, area: name }) : [];
  });
  const seats = seatNames(plan.seats.filter((seat) => ids.has(seat.id)));
  return [seats, list(standing)].filter(Boolean).join("; ");
}

/**
 * @param {Plan} plan
 * @param {Place[]} won
 * @param {Place[]} [lost]
 * @param {Place[]} [alternatives]
 * @param {(places: string) => string} [located] Adds which show they are in.
 * @returns {News}
 */
export function holdNews(plan, won, lost = [], alternatives = [], located = (places) => places) {
  const places = located(placeNames(plan, won));
  if (lost.length === 0) return { tone: "good", lines: [say("got-all", { places })], won };
  const lines = won.length ? [say("got-some", { places })] : [];
  for (const { id, name } of plan.areas) {
    const [count, short] = [won, lost].map((some) => some.filter((place) => place.area_id === id).length);
    if (short) lines.push(say("area-short", { area: located(name), count, wanted: count + short }));
  }
  const seats = placeNames(plan, lost.filter((place) => place.seat_id));
  if (seats) lines.push(say("lost-seats", { seats: located(seats) }));
  if (seats && alternatives.length === 0) lines.push(say("no-alternatives"));
  return { tone: "warn", lines, won };
}

/**
 * A sentence for each show that has been moved. The page's `own` needs no name.
 * @type {(before: Map<string, Product>, now: Map<string, Product>, own: Product | null) => string[]}
 */
export const moves = (before, now, own) =>
  [...now.values()].flatMap((show) => {
    const seen = before.get(show.id);
    const change = seen && !show.dates && !show.isGone ? dateChange(seen, show) : [];
    if (change.length === 0 || show.id === own?.id) return change;
    return say("basket.moved", { title: show.title, time: dateTime(show.starts_at, show.time_zone) });
  });

/** @type {(before: Product | undefined, now: Product) => string[]} */
export function priceChange(before, now) {
  const offer = (/** @type {Product} */ it) => JSON.stringify([it.currency, it.ticket_fee, publicPrices(it)]);
  return !before || offer(before) === offer(now) ? [] : [say("prices-changed")];
}

/** @type {(news: News, lines: string[]) => News} */
export const withWarnings = (news, lines) =>
  lines.length === 0 ? news : { ...news, tone: news.tone === "bad" ? "bad" : "warn", lines: [...news.lines, ...lines] };
