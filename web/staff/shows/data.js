// Reading shows, for every screen that names one.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { find, get, getAll } from "../session.js";
import { showName } from "../words.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../reports/sales.js").Sales} Sales */

/** A show that has begun still sells at the counter and admits at the door. */
const RUNNING_MS = 6 * 3_600_000;

export const comingFrom = () => new Date(serverNow() - RUNNING_MS).toISOString();

/** @param {Show} show */
export const isComing = (show) => Date.parse(show.starts_at) >= Date.parse(comingFrom());

/** @param {Show} show */
export const staffCanSell = (show) => show.status === "on_sale" || show.status === "closed";

/** @param {Show[]} shows For what belongs to no show, such as a day: the next show's, or else the last one's. */
export const houseZone = (shows) => (shows.find(isComing) ?? shows.at(-1))?.time_zone;

/** @type {() => Promise<Show[]>} */
export const allShows = () => getAll("/v1/shows");

/** @type {(id: string) => Promise<Show>} */
export const getShow = (id) => get(`/v1/shows/${id}`);

/** @type {(id: string) => Promise<Sales>} */
export const getSales = (id) => get(`/v1/shows/${id}/sales`);

/** @param {Sales} sales Gives those of the show's plan, so none before it has one. */
export const categoriesIn = (sales) => sales.categories.map((entry) => entry.category);

/** @type {(id: string) => Promise<{ orders: number, with_email: number, on_collection: number }>} */
export const getBuyers = (id) => get(`/v1/shows/${id}/buyers`);

/** @type {(id: string) => Promise<import("../../lib/types.js").Plan | null>} Null before the first upload. */
export const getPlan = (id) => find(`/v1/shows/${id}/plan`);

/**
 * Coming shows first, then past ones from the latest.
 * @param {Show[]} shows
 * @param {Record<string, unknown>} attributes
 * @param {string} [none] The label for choosing no show.
 */
export function showSelect(shows, attributes, none) {
  /** @type {(label: string, some: Show[]) => HTMLElement | false} */
  const group = (label, some) =>
    some.length > 0 &&
    h(
      "optgroup",
      { label },
      some.map((show) => h("option", { value: show.id }, showName(show))),
    );
  const past = shows.filter((show) => !isComing(show)).reverse();
  const groups = [group("Coming up", shows.filter(isComing)), group("Past", past)];
  return h("select", attributes, none && h("option", { value: "" }, none), groups);
}
