// What has just happened to the basket, in plain words.

import { list } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { seatNames } from "../lib/seat-names.js";
import { dateChange, publicPrices } from "./offer.js";

/** @typedef {import("../lib/types.js").Plan} Plan */
/** @typedef {import("../lib/types.js").Show} Show */

/**
 * A seat or a standing place that the buyer wants, by default at its usual price.
 * @typedef {{ seat_id?: number | null, area_id?: number | null, ticket_type?: string }} Wish
 */

/**
 * @typedef {object} News
 * @property {"good" | "warn" | "bad"} tone
 * @property {string[]} lines
 * @property {{ text: string, wishes: Wish[] }} [offer] Places that one tap reserves.
 * @property {Wish[]} [won]
 * @property {boolean} [isAside] Not the outcome of anything that the buyer did, so it leaves the focus alone.
 */

/** @type {(plan: Plan, places: Wish[]) => string} "Stalls, row A, seats 1 and 2; 3 places in Pit" */
function placeNames(plan, places) {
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
 * @param {Wish[]} won
 * @param {Wish[]} [lost]
 * @param {Wish[]} [alternatives]
 * @returns {News}
 */
export function holdNews(plan, won, lost = [], alternatives = []) {
  const places = placeNames(plan, won);
  if (lost.length === 0) return { tone: "good", lines: [say("got-all", { places })], won };
  const lines = won.length ? [say("got-some", { places })] : [];
  for (const { id, name } of plan.areas) {
    const [count, short] = [won, lost].map((some) => some.filter((place) => place.area_id === id).length);
    if (short) lines.push(say("area-short", { area: name, count, wanted: count + short }));
  }
  const seats = placeNames(plan, lost.filter((place) => place.seat_id));
  if (seats) lines.push(say("lost-seats", { seats }));
  if (seats && alternatives.length === 0) lines.push(say("no-alternatives"));
  if (alternatives.length === 0) return { tone: "warn", lines, won };
  const text = say("take-alternatives", { seats: placeNames(plan, alternatives) });
  return { tone: "warn", lines, won, offer: { text, wishes: alternatives } };
}

/** @type {(plan: Plan, wishes: Wish[]) => News["offer"]} */
export function secondTry(plan, wishes) {
  return { text: say("try-again-for", { places: placeNames(plan, wishes) }), wishes };
}

/** @type {(show: Show) => News} */
export const limitNews = (show) => ({ tone: "warn", lines: [say("cart-limit", { count: show.max_seats_per_cart })] });

/** @type {(before: Show, now: Show) => string[]} What a buyer who has read `before` must be told. */
export function showChanges(before, now) {
  const lines = dateChange(before, now);
  const offer = (/** @type {Show} */ show) => JSON.stringify([show.currency, show.ticket_fee, publicPrices(show)]);
  return offer(before) === offer(now) ? lines : [...lines, say("prices-changed")];
}

/** @type {(news: News, lines: string[]) => News} */
export const withWarnings = (news, lines) =>
  lines.length === 0 ? news : { ...news, tone: news.tone === "bad" ? "bad" : "warn", lines: [...news.lines, ...lines] };
