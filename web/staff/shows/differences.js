// How two versions of a show differ, in words.

import { dateTime, money } from "../../lib/format.js";
import { rateName } from "../on-sale/words.js";
import { same } from "../ui/merge.js";
import { statusName, when } from "../words.js";
import { priceName, samePrice } from "./prices.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Price} Price */

/** @type {Record<string, (show: Show) => string | number | null>} */
const VALUES = {
  Status: (show) => statusName(show.status),
  Title: (show) => show.title,
  Starts: when,
  "Time zone": (show) => show.time_zone,
  Venue: (show) => show.venue,
  Currency: (show) => show.currency,
  "Booking fee": (show) => (show.ticket_fee ? money(show.ticket_fee, show.currency) : null),
  "Tax included": (show) => `${show.tax_basis_points / 100}%`,
  "Online sales open": (show) => show.sales_start && dateTime(show.sales_start, show.time_zone),
  "Online sales close": (show) => show.sales_end && dateTime(show.sales_end, show.time_zone),
  "Minutes to choose seats": (show) => (show.hold_seconds / 60).toLocaleString(),
  "Minutes to pay": (show) => (show.payment_seconds / 60).toLocaleString(),
  "Most tickets per order": (show) => show.max_seats_per_cart,
  "Most tickets per buyer": (show) => show.max_seats_per_buyer,
  "Places one address may hold unpaid": (show) => show.max_unpaid_per_address,
  "No single seats": (show) => (show.no_single_seats ? "on" : "off"),
  "Waiting room": (show) => rateName(show.queue_per_minute),
  "Minutes for a turn": (show) => (show.queue_turn_seconds / 60).toLocaleString(),
  "Entries per address": (show) => show.queue_entries_per_address,
  "Waiting list": (show) => (show.waiting_list ? "on" : "off"),
  "Hours to take an offer": (show) => (show.offer_seconds / 3600).toLocaleString(),
};

/** @type {(show: Show, like: Price) => string | undefined} */
function charge(show, like) {
  const price = show.prices.find((other) => samePrice(like, other));
  return price && money(price.amount, show.currency) + (price.staff_only ? " (staff only)" : "");
}

/** @type {(seen: Show, current: Show) => string[]} Never empty. */
export function differences(seen, current) {
  /** @type {(label: string, value: (show: Show) => unknown) => string | false} */
  const compare = (label, value) =>
    value(seen) !== value(current) && `${label}: now ${value(current) || "none"}, was ${value(seen) || "none"}`;
  const prices = [...current.prices, ...seen.prices.filter((price) => !charge(current, price))];
  const repriced = prices.map((price) => compare(`Price for ${priceName(price)}`, (show) => charge(show, price)));
  const found = [
    ...Object.entries(VALUES).map(([label, value]) => compare(label, value)),
    ...repriced,
    !repriced.some(Boolean) && !same(seen.prices, current.prices) && "Its prices are reordered or spelt differently.",
    seen.description !== current.description && "It has a new description.",
    seen.production_id !== current.production_id && "It is no longer in this production.",
    !same(seen.metadata, current.metadata) && "Its metadata has changed.",
  ].filter((text) => text !== false);
  return found.length > 0 ? found : ["It was saved again, and is now as you saw it."];
}
