// The shows on sale, and the orders made in this browser.

import { listAll } from "../lib/api.js";
import { DAY_MS, serverNow } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { dateTime, dotted, inZone, money, time } from "../lib/format.js";
import { forgetOffer } from "./frame.js";
import { defaultPrices, salesHaveEnded, whyNotOnSale } from "./offer.js";
import { savedOrders } from "./storage.js";

/** @typedef {import("../lib/types.js").Show} Show */

export async function programme() {
  // A festival may still be selling days after it began.
  const from = new Date(serverNow() - 30 * DAY_MS).toISOString();
  /** @type {Show[]} */
  const listed = await listAll("/v1/shows", { query: { status: "on_sale", from } });
  const shows = listed.filter((show) => !salesHaveEnded(show));
  const venues = new Set(shows.map((show) => show.venue));
  const onlyVenue = venues.size === 1 ? shows[0].venue : "";
  document.title = `What’s on · ${onlyVenue || "Box office"}`;
  return h(
    "div",
    { class: "stack programme" },
    h("header", {}, h("p", { class: "eyebrow" }, onlyVenue), h("h1", {}, "What’s on")),
    shows.length
      ? h(
          "ul",
          { class: "plain" },
          shows.map((show) => listing(show, !onlyVenue)),
        )
      : h("p", { class: "empty" }, "Nothing is on sale at the moment. Please look again soon."),
    ownOrders(),
    Object.keys(savedOrders.get()).length > 0 && forgetOffer(),
  );
}

/** @type {(show: Show, withVenue: boolean) => HTMLElement} */
function listing(show, withVenue) {
  /** @param {Intl.DateTimeFormatOptions} options */
  const part = (options) => inZone(show.starts_at, show.time_zone, options);
  const cheapest = defaultPrices(show).at(-1);
  const closed = whyNotOnSale(show);
  const facts = dotted(part({ weekday: "long" }), time(show.starts_at, show.time_zone), withVenue && show.venue);
  return h(
    "li",
    { class: "listing" },
    h(
      "time",
      { datetime: show.starts_at },
      h("span", { class: "eyebrow" }, part({ month: "short" })),
      h("strong", {}, part({ day: "numeric" })),
      h("span", { class: "muted small" }, part({ year: "numeric" })),
    ),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, h("a", { href: `/?show=${show.id}` }, show.title)),
      h("p", { class: "facts" }, facts),
      show.description && h("p", { class: "muted summary" }, show.description),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "span",
        { class: "muted small" },
        closed ?? (cheapest && `From ${money(cheapest.amount, show.currency, { short: true })}`),
      ),
      !closed && h("span", { class: "button primary", "aria-hidden": true }, "Book"),
    ),
  );
}

function ownOrders() {
  const lines = Object.entries(savedOrders.get()).flatMap(([id, order]) => {
    if (!order?.startsAt || Date.parse(order.startsAt) < serverNow() - DAY_MS) return [];
    const link = h(
      "a",
      { href: `/order?id=${id}` },
      `${order.title}, ${dateTime(order.startsAt, order.timeZone)}`,
    );
    return h("li", {}, link, h("span", { class: "muted small" }, ` ${order.reference}`));
  });
  return (
    lines.length > 0 &&
    h("section", { class: "stack" }, h("h2", {}, "Your orders"), h("ul", { class: "plain stack" }, lines))
  );
}
