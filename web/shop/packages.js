// The packages that are on sale, on the programme and on the pages of their shows.

import { listAll } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dotted, money } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { span } from "./listing.js";
import { addressOf, defaultPrices, whyNotStarted } from "./offer.js";

/** @typedef {import("../lib/types.js").Package} Package */
/** @typedef {import("../lib/types.js").Listing} Listing */

/** @type {(show_id?: string) => Promise<Package[]>} */
export const packagesOnSale = (show_id) => listAll("/v1/packages", { query: { on_sale: true, show_id }, retry: false });

/** @param {Package[]} packages Those that a show is in. */
export function packageLinks(packages) {
  const links = packages.map((it) => h("a", { href: addressOf(it) }, dotted(it.title, dateCount(it))));
  const lead = h("span", { class: "muted" }, say("package.includes-show"));
  return links.length > 0 && h("p", { class: "row small in-packages" }, lead, links);
}

/** @type {(packages: Package[], listings: Listing[]) => HTMLElement} */
export function packageCards(packages, listings) {
  const cards = packages.map((it) => card(it, listings.filter(({ show }) => it.show_ids.includes(show.id))));
  return h("ul", { class: "plain packages", "aria-label": say("subscriptions"), hidden: !cards.length }, cards);
}

/** @param {Package} it */
const dateCount = (it) => say("date-count", { count: it.show_ids.length });

/** @type {(it: Package, run: Listing[]) => HTMLElement} */
function card(it, run) {
  const lowest = defaultPrices(it).findLast((price) => price.amount > 0);
  const amount = money(lowest?.amount ?? 0, it.currency, { short: true });
  const early = whyNotStarted(run.map(({ show }) => show));
  return h(
    "li",
    { class: "card stack" },
    h("p", { class: "eyebrow" }, dotted(say("subscription"), dateCount(it))),
    h("h2", {}, h("a", { class: "cover", href: addressOf(it), "data-key": it.id }, it.title)),
    h("p", { class: "muted small" }, span(run)),
    h(
      "div",
      { class: "offer" },
      lowest && h("span", { class: "price" }, say("price-from", { amount })),
      early
        ? h("span", { class: "muted small" }, early)
        : h("span", { class: "button", "aria-hidden": true }, say("package.choose")),
    ),
  );
}
