// A production's page: what it is, and its run of dates.

import { api, isProblem, listAll } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { dotted, time } from "../lib/format.js";
import { keepFresh } from "../lib/fresh.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { message, setTitle } from "./frame.js";
import {
  canBook, canEnter, lowestPrice, monthName, monthOf, offer, onlyVenue, span, startOf, stateOf,
} from "./listing.js";
import { poster, runningTime } from "./poster.js";

/** @typedef {import("../lib/types.js").Listing} Listing */
/** @typedef {import("../lib/types.js").Production} Production */

/** A longer description is left to the date's own page. */
const REMARK_CHARS = 60;

/** @param {string} id */
export async function productionPage(id) {
  const element = h("div");
  const read = async () => {
    const lists = listAll("/v1/programme", { query: { production_id: id } });
    const drawn = await Promise.all([api("GET", `/v1/productions/${encodeURIComponent(id)}`), lists]).then(
      ([production, run]) => page(production, run),
      (error) =>
        isProblem(error, 404)
          ? message(say("production-unknown"), say("production-unknown.text"))
          : Promise.reject(error),
    );
    if (!drawn.isEqualNode(element.firstChild)) fill(element, drawn);
  };
  await read();
  keepFresh(read, { everyMs: 60_000 });
  return element;
}

/** @type {(production: Production, run: Listing[]) => HTMLElement} */
function page(production, run) {
  const { title, poster: picture } = production;
  const facts = dotted(onlyVenue(run), runningTime(production));
  setTitle(title, onlyVenue(run));
  return h(
    "article",
    { class: `production ${picture && picture.width > picture.height ? "landscape" : ""}` },
    poster(production, { alt: say("poster-of", { title }) }),
    h(
      "header",
      { class: "stack" },
      run.length > 0 && h("p", { class: "eyebrow" }, span(run)),
      h("h1", {}, title),
      facts && h("p", { class: "muted" }, facts),
      run.some((listing) => canBook(listing) || canEnter(listing)) &&
        h("div", { class: "offer" }, jump("dates", say("choose-date"), "primary"), lowestPrice(run)),
    ),
    description(production),
    h("section", { class: "stack run", id: "dates", tabindex: -1 }, h("h2", {}, say("dates")), dates(production, run)),
  );
}

/**
 * Not a link: that adds a history entry, which lacks the cart where storage is blocked.
 * @type {(id: string, text: string, style: string) => HTMLElement}
 */
function jump(id, text, style) {
  const onclick = () => {
    byId(id).focus({ preventScroll: true });
    byId(id).scrollIntoView();
  };
  return h("button", { class: style, "data-key": id, onclick }, text);
}

/** @param {Production} production */
function description({ description_html }) {
  const prose = h("div", { class: "prose" });
  // eslint-disable-next-line no-restricted-properties -- The server writes it from Markdown, and lets no HTML through.
  prose.innerHTML = description_html;
  for (const link of prose.querySelectorAll("a[href^=http i]")) link.setAttribute("target", "_blank");
  return prose;
}

/** @type {(production: Production, run: Listing[]) => import("../lib/dom.js").Leaf[]} */
function dates(production, run) {
  if (run.length === 0) {
    const onward = h("a", { class: "button", href: "/" }, say("see-whats-on"));
    return [h("p", { class: "notice" }, say("dates.none")), h("p", {}, onward)];
  }
  const months = [...groupBy(run, monthOf)];
  const withVenue = onlyVenue(run) === undefined;
  const jumps = months.map(([id, [first]]) => jump(id, startOf(first, { month: "short", year: "numeric" }), "small"));
  return [
    run.every((listing) => stateOf(listing) === "sold_out") && h("p", { class: "notice warn" }, say("dates.sold-out")),
    months.length > 2 && h("nav", { class: "row", "aria-label": say("dates.months") }, jumps),
    ...months.map(([month, listings]) =>
      h(
        "div",
        { id: month, tabindex: -1 },
        h("h3", { class: "eyebrow" }, monthName(listings[0])),
        h("ul", { class: "plain" }, listings.map((listing) => row(listing, production, withVenue))),
      ),
    ),
  ];
}

/** @type {(listing: Listing, production: Production, withVenue: boolean) => HTMLElement} */
function row(listing, { title }, withVenue) {
  const { show } = listing;
  const day = h("strong", {}, startOf(listing, { weekday: "short", day: "numeric", month: "short" }));
  const start = h("time", { datetime: show.starts_at }, day, " ", time(show.starts_at, show.time_zone));
  // A date's own title or description is how a venue marks a preview or a relaxed performance.
  const remark = show.description.length <= REMARK_CHARS && show.description;
  const note = dotted(show.title !== title && show.title, withVenue && show.venue, remark);
  return h(
    "li",
    { class: "date" },
    h(
      "a",
      { class: "cover", href: `/?show=${show.id}`, "data-key": show.id },
      start,
      note && [" ", h("span", { class: "muted small" }, note)],
    ),
    offer(listing),
  );
}
