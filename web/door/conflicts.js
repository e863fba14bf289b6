// Tickets that two doors admitted without knowing of each other.

/** @import { Conflict, Show } from "./types.js" */

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, dotted, time } from "../lib/format.js";
import { staffKey } from "../lib/staff-key.js";

/** @param {Show} show */
export function conflictList(show) {
  const element = h("section", { class: "card stack conflicts", hidden: true, style: { "--gap": "0.5rem" } });
  let shown = 0;

  /** @param {number} total How many the device has heard of. */
  async function draw(total) {
    if (total === shown) return;
    const path = `/v1/shows/${show.id}/scans/conflicts`;
    const page = await api("GET", path, { credential: staffKey(), retry: false }).catch(() => null);
    if (page) shown = total;
    element.hidden = total === 0;
    fill(element,
      h("h2", {}, count(total, "conflict")),
      h("p", { class: "hint" }, "Two doors admitted the same ticket while they were out of touch."),
      page ? h("ul", { class: "plain people" }, page.items.map(row)) : h("p", {}, "The details need a connection."),
      page?.next_cursor && h("p", { class: "hint" }, `These are the first ${page.items.length}.`));
  }

  /** @param {Conflict} conflict */
  function row({ label, name, reference, scans }) {
    const lines = scans.map(({ direction, scanned_at, door }) =>
      h("li", {}, `${direction === "in" ? "In" : "Out"} at ${time(scanned_at, show.time_zone)} (${door})`));
    return h("li", {},
      h("strong", {}, label ?? "A ticket that is no longer for this show"),
      h("p", { class: "hint" }, dotted(name, reference)),
      h("ul", { class: "small" }, lines));
  }

  return { element, draw };
}
