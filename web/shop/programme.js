// What is on: productions, and shows that belong to none, in the order of their next dates.

import { listAll } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { dotted, time } from "../lib/format.js";
import { keepFresh } from "../lib/fresh.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { Filter } from "./filter.js";
import { setTitle } from "./frame.js";
import { lowestPrice, offer, onlyVenue, span, startOf, stateBadge } from "./listing.js";
import { ownOrders } from "./own-orders.js";
import { packageCards, packagesOnSale } from "./packages.js";
import { poster, runningTime } from "./poster.js";
import { profile } from "./profile.js";

/** @typedef {import("../lib/types.js").Listing} Listing */
/** @typedef {import("../lib/types.js").Production} Production */

/** The rest are on the production's own page. */
const DATES_SHOWN = 6;

export async function programme() {
  const [eyebrow, seasons, shows] = [h("p", { class: "eyebrow" }), h("div"), h("div")];
  /** @type {import("../lib/types.js").Package[]} */
  let packages = [];
  /** @type {Listing[]} */
  let listings = [];
  /** @type {Map<string | null, Production>} */
  let productions = new Map();
  /** @type {WeakMap<Listing, HTMLElement>} Typing in the filter need not write hundreds of dates again. */
  const rows = new WeakMap();
  const productionOf = (/** @type {Listing} */ { show }) => productions.get(show.production_id);
  /** @param {Listing} listing */
  const textOf = (listing) => {
    const [{ title, venue, description }, production] = [listing.show, productionOf(listing)];
    const inPackages = packages.filter((it) => it.show_ids.includes(listing.show.id)).map((it) => it.title);
    return dotted(title, venue, description, production?.title, production?.summary, ...inPackages);
  };

  const draw = () => {
    const venue = onlyVenue(listings);
    fill(eyebrow, venue !== profile.name && venue);
    setTitle(say("whats-on"), venue);
    const found = filter.apply(listings, textOf);
    const foundIds = new Set(found.map(({ show }) => show.id));
    const cards = packageCards(packages.filter((it) => it.show_ids.some((id) => foundIds.has(id))), listings);
    if (!cards.isEqualNode(seasons.firstChild)) fill(seasons, cards);
    seasons.hidden = cards.hidden;
    const runs = groupBy(found, (listing) => productionOf(listing) ?? listing);
    const wholeRuns = groupBy(listings, productionOf);
    const entries = [...runs].map(([key, run]) => {
      if (!("show" in key)) return feature(key, run, wholeRuns.get(key)?.length ?? 0, !venue);
      if (!rows.has(key)) rows.set(key, row(key, !venue));
      return rows.get(key)?.cloneNode(true);
    });
    const list = listings.length ? h("ul", { class: "plain" }, entries) : h("p", { class: "empty" }, say("nothing-on"));
    if (!list.isEqualNode(shows.firstChild)) fill(shows, list);
  };
  const filter = new Filter(draw);
  const read = async () => {
    const [dates, all, onSale] = await Promise.all([
      listAll("/v1/programme"),
      listAll("/v1/productions", { query: { on_sale: true } }),
      packagesOnSale().catch(() => packages),
    ]);
    [listings, productions, packages] = [dates, new Map(all.map((production) => [production.id, production])), onSale];
    draw();
  };
  await read();
  keepFresh(read, { everyMs: 60_000 });
  const header = h("header", {}, h("div", {}, eyebrow, h("h1", {}, say("whats-on"))), filter.element);
  return h("div", { class: "stack programme" }, header, seasons, shows, ownOrders());
}

/**
 * `run` has the dates that the filter lets through, of `count` in all.
 * @type {(production: Production, run: Listing[], count: number, withVenue: boolean) => HTMLElement}
 */
function feature(production, run, count, withVenue) {
  const { id, title, summary } = production;
  const href = `/?production=${id}`;
  const shown = run.slice(0, DATES_SHOWN);
  const onward = count > shown.length ? say("all-dates", { count }) : say("to-production");
  const facts = dotted(withVenue && onlyVenue(run), runningTime(production));
  return h(
    "li",
    { class: "feature" },
    h("a", { href, tabindex: -1, "aria-hidden": true }, poster(production, { loading: "lazy" })),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "eyebrow" }, span(run)),
      h("h2", {}, h("a", { href, "data-key": id }, title)),
      facts && h("p", { class: "muted small" }, facts),
      summary && h("p", { class: "summary" }, summary),
    ),
    h("ul", { class: "plain stubs", "aria-label": say("dates-of", { title }) }, shown.map(stub)),
    h(
      "div",
      { class: "offer" },
      lowestPrice(run),
      h("a", { class: "button primary", href, "data-key": `all ${id}` }, onward),
    ),
  );
}

/** @param {Listing} listing */
function stub(listing) {
  const { id, starts_at, time_zone } = listing.show;
  const day = h("strong", {}, startOf(listing, { weekday: "short", day: "numeric", month: "short" }));
  const start = h("time", { datetime: starts_at }, day, " ", time(starts_at, time_zone));
  return h("li", {}, h("a", { href: `/?show=${id}`, "data-key": id }, start, " ", stateBadge(listing)));
}

/** @type {(listing: Listing, withVenue: boolean) => HTMLElement} */
function row(listing, withVenue) {
  const { show } = listing;
  const hour = time(show.starts_at, show.time_zone);
  return h(
    "li",
    { class: "listing" },
    h(
      "time",
      { datetime: show.starts_at },
      h("span", { class: "eyebrow" }, startOf(listing, { month: "short" })),
      h("strong", {}, startOf(listing, { day: "numeric" })),
      h("span", { class: "muted small" }, startOf(listing, { year: "numeric" })),
    ),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, h("a", { class: "cover", href: `/?show=${show.id}`, "data-key": show.id }, show.title)),
      h("p", { class: "facts" }, dotted(startOf(listing, { weekday: "long" }), hour, withVenue && show.venue)),
      show.description && h("p", { class: "muted summary" }, show.description),
    ),
    offer(listing),
  );
}
