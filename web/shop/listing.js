// What the programme says of one date, and of a run of them.

import { serverNow } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { inZone } from "../lib/format.js";
import { locale } from "../lib/language.js";
import { say, sayEach } from "../lib/messages.js";
import { fullPrice, split } from "./cost.js";
import { hasRoom, whyNotOnSale } from "./offer.js";

/** @typedef {import("../lib/types.js").Listing} Listing */

/** @type {Record<string, string | undefined>} */
const TONES = { available: "good", nearly_full: "warn", all_held: "warn", sold_out: "bad" };

/** @param {Listing} listing */
export function stateOf({ show, availability }) {
  if (!whyNotOnSale(show)) return availability;
  return show.sales_start && serverNow() < Date.parse(show.sales_start) ? "not_yet" : "closed";
}

/** @param {Listing} listing */
export const canBook = (listing) => ["available", "nearly_full"].includes(stateOf(listing));

/** @param {Listing} listing Whether its waiting room can be entered for the draw. */
export const canEnter = (listing) => stateOf(listing) === "not_yet" && hasRoom(listing.show);

/** @param {Listing} listing */
export function stateBadge(listing) {
  if (canEnter(listing)) return h("span", { class: "badge good" }, say("room.badge"));
  const state = stateOf(listing);
  return h("span", { class: `badge ${TONES[state] ?? ""}` }, sayEach("date-state")[state]);
}

/** @param {Listing} listing */
function price({ show, price_from, price_from_fee }) {
  if (price_from === null) return null;
  const cost = { amount: price_from - price_from_fee, fee: price_from_fee };
  const amount = fullPrice(cost, show.currency, { short: true });
  const parts = cost.fee > 0 && h("span", { class: "muted split" }, split(cost, show.currency));
  return h("span", { class: "price" }, price_from ? say("price-from", { amount }) : say("price-free"), parts);
}

/**
 * As within one date, a free one counts only when all are free. Currencies cannot be compared, so the first decides.
 * @param {Listing[]} run
 */
export function lowestPrice(run) {
  const priced = (run.some(canBook) ? run.filter(canBook) : run).filter(({ price_from }) => price_from !== null);
  const paid = priced.filter(({ price_from }) => price_from);
  const alike = paid.filter(({ show }) => show.currency === paid[0].show.currency);
  const [lowest = priced[0]] = alike.sort((a, b) => Number(a.price_from) - Number(b.price_from));
  return lowest && price(lowest);
}

/**
 * The end of a date's row. The whole row is the link, so "Book" only looks like one.
 * @param {Listing} listing
 */
export function offer(listing) {
  const state = stateOf(listing);
  const note = state === "all_held" ? say("may-come-back") : state === "not_yet" && whyNotOnSale(listing.show);
  return h(
    "div",
    { class: "offer" },
    stateBadge(listing),
    note && h("span", { class: "muted small" }, note),
    state !== "closed" && price(listing),
    canBook(listing) && h("span", { class: "button primary", "aria-hidden": true }, say("book")),
    canEnter(listing) && h("span", { class: "button primary", "aria-hidden": true }, say("room.invite")),
  );
}

/** @type {(listing: Listing, options: Intl.DateTimeFormatOptions) => string} */
export const startOf = ({ show }, options) => inZone(show.starts_at, show.time_zone, options);

/** @param {Listing} listing "2031-03". The API writes a start on the venue's own clock. */
export const monthOf = ({ show }) => show.starts_at.slice(0, 7);

/** @param {Listing} listing */
export const monthName = (listing) => startOf(listing, { month: "long", year: "numeric" });

/** @param {Pick<Listing, "show">[]} run "12 March – 4 April 2031" */
export function span(run) {
  const days = run.map(({ show }) => show.starts_at.slice(0, 10)).sort();
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "long", timeZone: "UTC" });
  return format.formatRange(new Date(days[0]), new Date(days[days.length - 1]));
}

/** @param {Pick<Listing, "show">[]} listings Undefined if they are at more than one. */
export function onlyVenue(listings) {
  const venues = new Set(listings.map(({ show }) => show.venue));
  return venues.size === 1 ? [...venues][0] : undefined;
}
