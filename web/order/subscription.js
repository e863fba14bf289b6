// The dates of a subscription, which its receipt shows as one thing.

import { h } from "../lib/dom.js";
import { dateTime, day } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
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

/** @type {(packageId: string, shows: Show[], hasTickets: boolean) => HTMLElement} Tickets list their own dates. */
export function subscriptionDates(packageId, shows, hasTickets) {
  const dates = shows.map((show) => {
    const start = h("span", { class: "muted" }, dateTime(show.starts_at, show.time_zone));
    return h("li", { class: "row spread" }, h("span", {}, show.title, " ", calledOffBadge(show)), start);
  });
  const isOpen = !hasTickets && shows.length <= UNFOLDED_DATES;
  return fold(packageId, isOpen, dateSpan(shows), h("ul", { class: "plain season" }, dates));
}
