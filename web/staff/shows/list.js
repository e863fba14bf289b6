import { h } from "../../lib/dom.js";
import { dotted, money } from "../../lib/format.js";
import { get, isAdmin } from "../session.js";
import { empty, heading, lines, link, twoLines } from "../ui/layout.js";
import { pagedList } from "../ui/paged.js";
import { badge, when } from "../words.js";
import { allShows, comingFrom, isComing } from "./data.js";

/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {import("../router.js").Screen} */
export async function showsScreen({ query }) {
  const past = query.has("past");
  const actions = [
    past ? link("/shows", "Coming shows", "button") : link("/shows?past", "Past shows", "button"),
    isAdmin() && link("/shows/new", "New show", "button primary"),
  ];
  const list = past ? pastShows() : pagedList("/v1/shows", { from: comingFrom() }, showLine, "No shows are coming up.");
  return [heading(past ? "Past shows" : "Shows", { actions }), await list];
}

async function pastShows() {
  const shows = (await allShows()).filter((show) => !isComing(show)).reverse();
  return shows.length
    ? lines(
        shows.map((show) => showTitle(show)),
        { class: "lines card" },
      )
    : empty("There are none yet.");
}

/**
 * @param {Show} show
 * @param {string} [path]
 */
export function showTitle(show, path = `/shows/${show.id}`) {
  const title = [link(path, show.title, "title"), " ", badge(show.status)];
  return twoLines(title, dotted(when(show), show.venue));
}

/**
 * A show with how it is selling.
 * @param {Show} show
 */
export async function showLine(show) {
  const { sold, capacity, net } = await get(`/v1/shows/${show.id}/sales`);
  const text = capacity ? `${sold.toLocaleString()} of ${capacity.toLocaleString()} sold` : "No plan yet";
  const sales = h(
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
  return [showTitle(show), sales];
}
