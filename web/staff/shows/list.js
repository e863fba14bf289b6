import { h } from "../../lib/dom.js";
import { dotted, money } from "../../lib/format.js";
import { allProductions } from "../productions/data.js";
import { isAdmin } from "../session.js";
import { empty, heading, lines, link, twoLines } from "../ui/layout.js";
import { pagedList } from "../ui/paged.js";
import { badge, when } from "../words.js";
import { allShows, comingFrom, getSales, isComing } from "./data.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Production} Production */

/** @type {import("../router.js").Screen} */
export async function showsScreen({ query }) {
  const past = query.has("past");
  const actions = [
    past ? link("/shows", "Coming shows", "button") : link("/shows?past", "Past shows", "button"),
    isAdmin() && link("/shows/new", "New show", "button primary"),
  ];
  const productions = await allProductions();
  const list = past
    ? pastShows(productions)
    : pagedList("/v1/shows", { from: comingFrom() }, (show) => showLine(show, productions), "No shows are coming up.");
  return [heading(past ? "Past shows" : "Shows", { actions }), await list];
}

/** @param {Production[]} productions */
async function pastShows(productions) {
  const shows = (await allShows()).filter((show) => !isComing(show)).reverse();
  return shows.length
    ? lines(
        shows.map((show) => showTitle(show, undefined, productions)),
        { class: "lines card" },
      )
    : empty("There are none yet.");
}

/**
 * @param {Show} show
 * @param {string} [path]
 * @param {Production[]} [productions] Its own is named, if it is among them.
 */
export function showTitle(show, path = `/shows/${show.id}`, productions = []) {
  const production = productions.find(({ id }) => id === show.production_id);
  const title = [link(path, show.title, "title"), " ", badge(show.status)];
  return twoLines(title, [dotted(when(show), show.venue), production && " · ", production && partOf(production)]);
}

/** @param {Production} production */
export const partOf = ({ id, title }) => h("span", {}, "Part of ", link(`/productions/${id}`, title));

/** @type {(show: Show, productions: Production[]) => Promise<HTMLElement[]>} A show with how it is selling. */
export const showLine = async (show, productions) => [
  showTitle(show, undefined, productions),
  salesBar(show, await getSales(show.id)),
];

/** @type {(show: Show, sales: import("../reports/sales.js").Sales) => HTMLElement} */
export function salesBar(show, { sold, capacity, net }) {
  const text = capacity ? `${sold.toLocaleString()} of ${capacity.toLocaleString()} sold` : "No plan yet";
  return h(
    "div",
    { class: "sales small" },
    h(
      "div",
      { class: "row spread" },
      h("span", {}, text),
      h("span", {}, "Net sales ", h("strong", { class: "number" }, money(net, show.currency))),
    ),
    h("progress", { value: sold, max: capacity || 1, "aria-hidden": true }),
  );
}
