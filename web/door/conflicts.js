// Tickets that two doors admitted without knowing of each other.

/** @import { Conflict, Show } from "./types.js" */

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, dotted, time } from "../lib/format.js";
import { staffKey } from "../lib/staff-key.js";
import { reveal } from "./reveal.js";

/** @param {Show} show */
export function conflictList(show) {
  const heading = h("h2");
  const details = h("div", { role: "group", tabindex: 0, "aria-label": "Tickets that were admitted twice" });
  const element = h("details", { class: "notice warn flagged conflicts", hidden: true },
    h("summary", {}, heading),
    h("p", { class: "hint" }, "Two doors admitted the same ticket while out of touch."),
    details);
  /** Those that the device knew of before this page opened are no news. */
  let announced = Infinity;
  let listed = 0;

  /** @param {number} total How many the device has heard of. */
  async function draw(total) {
    const isNews = total > announced;
    announced = total;
    element.hidden = total === 0;
    element.open ||= isNews;
    fill(heading, count(total, "conflict"));
    if (total !== listed) await list(total);
    if (isNews) reveal(element);
  }

  /** @param {number} total */
  async function list(total) {
    listed = total;
    try {
      /** @type {{ items: Conflict[], next_cursor: string | null }} */
      const page = await api("GET", `/v1/shows/${show.id}/scans/conflicts`, { credential: staffKey(), retry: false });
      fill(details,
        h("ul", { class: "plain people" }, page.items.sort((a, b) => lastScanned(b) - lastScanned(a)).map(row)),
        page.next_cursor && h("p", { class: "hint" }, `These are ${page.items.length} of them.`));
    } catch {
      listed = 0;
      if (!details.hasChildNodes()) fill(details, h("p", {}, "The details need a connection."));
    }
  }

  /** @param {Conflict} conflict */
  function row({ label, name, reference, scans }) {
    const passages = scans.map(({ direction, scanned_at, door }) =>
      `${direction === "in" ? "In" : "Out"} at ${time(scanned_at, show.time_zone)} (${door})`);
    return h("li", { class: "small" },
      h("strong", {}, label ?? "A ticket that is no longer for this show"),
      h("p", {}, dotted(name, reference)),
      h("p", {}, dotted(...passages)));
  }

  return { element, draw };
}

/** @param {Conflict} conflict */
function lastScanned({ scans }) {
  return Math.max(...scans.map((scan) => Date.parse(scan.scanned_at)));
}
