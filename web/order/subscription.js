// The dates of a subscription, which its receipt shows as one thing.

import { h } from "../lib/dom.js";
import { dateTime, day } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
import { mainShows } from "../shop/orders.js";
import { fold } from "./fold.js";

/** @typedef {import("../lib/types.js").Show} Show */

/** More would push the way to pay far down the page. */
const UNFOLDED_DATES = 8;

/** @param {Show} show */
export const calledOffBadge = ({ status }) =>
  status === "cancelled" && h("span", { class: "badge bad" }, sayEach("order-status").called_off);

/** @param {Show[]} shows Earliest first. */
export function dateSpan(shows) {
  const [first, last] = [shows[0], shows[shows.length - 1]].map((show) => day(show.starts_at, show.time_zone));
  return first === last
    ? say("date-span.one-day", { count: shows.length, first })
    : say("date-span", { count: shows.length, first, last });
}

/** @type {(order: import("../lib/types.js").Order, packageId: string, shows: Show[]) => HTMLElement} */
export function subscriptionDates(order, packageId, shows) {
  const dates = shows.map((show) => {
    const start = h("span", { class: "muted" }, dateTime(show.starts_at, show.time_zone));
    return h("li", { class: "row spread" }, h("span", {}, show.title, " ", calledOffBadge(show)), start);
  });
  // Tickets list their own dates.
  const isOpen = order.status !== "paid" && shows.length <= UNFOLDED_DATES;
  const [count, all] = [mainShows(order, shows).length, shows.length];
  const summary = count < all ? say("date-span.left", { count, all }) : dateSpan(shows);
  return fold(packageId, isOpen, summary, h("ul", { class: "plain season" }, dates));
}
