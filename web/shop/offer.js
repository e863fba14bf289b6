// What a show or a package offers to the public.

import { serverNow } from "../lib/clock.js";
import { dateTime, sameName } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { costOf, priceText } from "./cost.js";

/** @typedef {import("../lib/types.js").Show} Show */

/**
 * What a page sells. To the shop, a package is a show with its own prices, no fee, and `dates`, earliest first.
 * @typedef {Show & { dates?: Show[], show_ids?: string[], closed?: boolean, isGone?: boolean }} Product
 */

const SHORT = { short: true };

/** @type {(product: Product) => Show[]} */
export const datesOf = (product) => product.dates ?? [product];

/** @param {Show} show Whether it is sold through a waiting room. */
export const hasRoom = (show) => typeof show.queue_per_minute === "number";

/** @param {Product} product Whose plan and seat ids it uses. */
export const firstShowId = (product) => product.show_ids?.[0] ?? product.id;

/** @param {Product} product As a request names it. */
export const referenceTo = ({ id, dates }) => (dates ? { package_id: id } : { show_id: id });

/** @param {{ id: string, show_ids?: string[] }} product */
export const addressOf = ({ id, show_ids }) => `/?${show_ids ? "package" : "show"}=${id}`;

/** @type {(a: Show, b: Show) => number} */
export const byStart = (a, b) => Date.parse(a.starts_at) - Date.parse(b.starts_at);

/** @param {Product} product "Hamlet, Thu, 27 Mar 2031, 19:30", or a package's title. */
export const occasion = ({ title, starts_at, time_zone, dates }) =>
  dates || !starts_at ? title : say("title-and-time", { title, time: dateTime(starts_at, time_zone) });

/**
 * A category's first price is its default.
 * @param {Pick<Show, "prices">} show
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
 * @param {Pick<Show, "prices">} show
 */
export function defaultPrices(show) {
  return publicPrices(show)
    .filter((price) => price === publicPrices(show, price.category)[0])
    .sort((a, b) => b.amount - a.amount);
}

/** @param {Show} show */
const hasClosed = (show) => show.status === "closed" || serverNow() >= Date.parse(show.sales_end ?? show.starts_at);

/** @param {Product} product Null unless it is over, or has been called off or closed. */
export function whyClosed(product) {
  const { dates } = product;
  if (!dates) {
    if (product.status === "cancelled") return say("show-cancelled");
    return hasClosed(product) ? say("sales-closed") : null;
  }
  const [cancelled, ended] = [dates.find((show) => show.status === "cancelled"), dates.find(hasClosed)];
  if (cancelled) return say("package-off-sale.cancelled", { occasion: occasion(cancelled) });
  if (ended) return say("package-off-sale.ended", { occasion: occasion(ended) });
  return product.closed ? say("package-off-sale.closed") : null;
}

/** @param {Show[]} dates Null once the sales of all of them have started. */
export function whyNotStarted(dates) {
  const start = Math.max(...dates.map((show) => (show.sales_start ? Date.parse(show.sales_start) : 0)));
  return serverNow() < start ? say("sales-open-on", { time: dateTime(start, dates[0].time_zone) }) : null;
}

/** @param {Product} product Null if anybody can buy it now. */
export const whyNotOnSale = (product) => whyClosed(product) ?? whyNotStarted(datesOf(product));

/** @type {(before: Show, now: Show) => string[]} A sentence if the performance has been moved. */
export function dateChange(before, now) {
  const isSame = Date.parse(before.starts_at) === Date.parse(now.starts_at);
  return isSame ? [] : [say("date-changed", { time: dateTime(now.starts_at, now.time_zone) })];
}
