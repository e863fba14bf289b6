// What a show offers to the public.

import { serverNow } from "../lib/clock.js";
import { dateTime, sameName } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { costOf, priceText } from "./cost.js";

/** @typedef {import("../lib/types.js").Show} Show */

const SHORT = { short: true };

/**
 * A category's first price is its default.
 * @param {Show} show
 * @param {string} [category]
 */
export function publicPrices(show, category) {
  return show.prices.filter(
    (price) => !price.staff_only && (category === undefined || sameName(price.category, category)),
  );
}

/** @type {(show: Show, category: string) => string} */
export function priceLabel(show, category) {
  const [price] = publicPrices(show, category);
  return price ? priceText(costOf(price.amount, show.ticket_fee), show.currency, SHORT) : say("price-for-staff");
}

/**
 * Each category's default price, dearest first.
 * @param {Show} show
 */
export function defaultPrices(show) {
  return publicPrices(show)
    .filter((price) => price === publicPrices(show, price.category)[0])
    .sort((a, b) => b.amount - a.amount);
}

/**
 * Null if tickets can be bought now.
 * @param {Show} show
 */
export function whyNotOnSale(show) {
  if (show.status === "cancelled") return say("show-cancelled");
  if (show.status === "closed" || serverNow() >= Date.parse(show.sales_end ?? show.starts_at)) {
    return say("sales-closed");
  }
  if (show.sales_start && serverNow() < Date.parse(show.sales_start)) {
    return say("sales-open-on", { time: dateTime(show.sales_start, show.time_zone) });
  }
  return null;
}

/** @type {(before: Show, now: Show) => string[]} A sentence if the performance has been moved. */
export function dateChange(before, now) {
  const isSame = Date.parse(before.starts_at) === Date.parse(now.starts_at);
  return isSame ? [] : [say("date-changed", { time: dateTime(now.starts_at, now.time_zone) })];
}
