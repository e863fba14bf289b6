// A package's page: its dates and prices, above the seats that are free on all of them.

import { h } from "../lib/dom.js";
import { dateTime, dotted, money } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { onlyVenue, span } from "./listing.js";
import { addressOf, datesOf, publicPrices } from "./offer.js";
import { description, openBooking, salePage, unknownPage } from "./sale.js";

/** @typedef {import("./offer.js").Product} Product */

/** More are folded away, to keep the seats in sight. */
const DATES_SHOWN = 6;

/** @param {string} id */
export async function packagePage(id) {
  const booking = await openBooking({ package_id: id });
  if (!booking) return unknownPage(say("package-unknown"), say("package-unknown.text"));
  await booking.readCart();
  return salePage(booking, introduction);
}

/** @param {Product} product */
function introduction(product) {
  const run = datesOf(product).map((show) => ({ show }));
  const venue = onlyVenue(run);
  const summary = dotted(say("date-count", { count: run.length }), span(run));
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "eyebrow" }, dotted(say("subscription"), venue)),
    h("h1", {}, product.title),
    h("p", { class: "facts" }, say("package")),
    description(product.description, say("package.about")),
    h(
      "div",
      { class: "season small" },
      h(
        "details",
        { open: run.length <= DATES_SHOWN },
        h("summary", {}, summary),
        h("ul", { class: "plain" }, run.map(({ show }) => dateRow(show, !venue))),
      ),
      h("details", { open: true }, h("summary", {}, say("package.prices")), priceList(product)),
    ),
  );
}

/** @type {(show: Product, withVenue: boolean) => HTMLElement} */
function dateRow(show, withVenue) {
  const start = h("time", { datetime: show.starts_at }, dateTime(show.starts_at, show.time_zone));
  return h(
    "li",
    {},
    h("a", { href: addressOf(show) }, show.title),
    show.status === "cancelled" && h("span", { class: "badge bad" }, say("called-off.badge")),
    h("span", { class: "muted" }, withVenue && `${show.venue}, `, start),
  );
}

/** @param {Product} product */
function priceList(product) {
  const rows = [...groupBy(publicPrices(product), (price) => price.category)].map(([category, prices]) => {
    const amounts = prices.map(({ ticket_type, amount }) => {
      const figure = money(amount, product.currency, { short: true });
      return prices.length > 1 ? `${ticket_type} ${figure}` : figure;
    });
    return h("li", {}, h("span", {}, category), h("span", { class: "muted" }, dotted(...amounts)));
  });
  return h("ul", { class: "plain" }, rows);
}
