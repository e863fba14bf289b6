// The shows on sale.

import { listAll } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { dotted, inZone, time } from "../lib/format.js";
import { keepFresh } from "../lib/fresh.js";
import { say } from "../lib/messages.js";
import { fullPrice, split } from "./cost.js";
import { whyNotOnSale } from "./offer.js";
import { ownOrders } from "./own-orders.js";

/** @typedef {import("../lib/types.js").Listing} Listing */

export async function programme() {
  const [venue, shows] = [h("p", { class: "eyebrow" }), h("div")];
  const read = async () => {
    /** @type {Listing[]} */
    const listings = await listAll("/v1/programme");
    const venues = new Set(listings.map(({ show }) => show.venue));
    const [onlyVenue] = venues.size === 1 ? venues : [];
    document.title = dotted(say("whats-on"), onlyVenue || say("box-office"));
    fill(venue, onlyVenue);
    const rows = listings.map((listing) => row(listing, !onlyVenue));
    const list = rows.length ? h("ul", { class: "plain" }, rows) : h("p", { class: "empty" }, say("nothing-on"));
    if (!list.isEqualNode(shows.firstChild)) fill(shows, list);
  };
  await read();
  keepFresh(read, { everyMs: 60_000 });
  const header = h("header", {}, venue, h("h1", {}, say("whats-on")));
  return h("div", { class: "stack programme" }, header, shows, ownOrders());
}

/** @param {Listing} listing */
function offer({ show, held, price_from, price_from_fee }) {
  const closed = whyNotOnSale(show);
  if (closed) return h("span", { class: "muted small" }, closed);
  if (price_from === null) return h("span", { class: "badge warn" }, held ? say("all-on-hold") : say("sold-out"));
  const cost = { amount: price_from - price_from_fee, fee: price_from_fee };
  const amount = fullPrice(cost, show.currency, { short: true });
  const parts = cost.fee > 0 && h("span", { class: "split" }, split(cost, show.currency));
  return [
    h("span", { class: "muted small" }, price_from ? say("price-from", { amount }) : say("price-free"), parts),
    h("span", { class: "button primary", "aria-hidden": true }, say("book")),
  ];
}

/** @type {(listing: Listing, withVenue: boolean) => HTMLElement} */
function row(listing, withVenue) {
  const { show } = listing;
  /** @param {Intl.DateTimeFormatOptions} options */
  const part = (options) => inZone(show.starts_at, show.time_zone, options);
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
      h("h2", {}, h("a", { href: `/?show=${show.id}`, "data-key": show.id }, show.title)),
      h("p", { class: "facts" }, facts),
      show.description && h("p", { class: "muted summary" }, show.description),
    ),
    h("div", { class: "row" }, offer(listing)),
  );
}
