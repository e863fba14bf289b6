// The days that a report covers. They follow the shows' clock, so every device gets the same sums.

import { serverNow } from "../../lib/clock.js";
import { field, h } from "../../lib/dom.js";
import { go, refresh, remember } from "../router.js";
import { allShows, houseZone, showSelect } from "../shows/data.js";
import { button, form, invalid, NOTHING_TO_SAVE, submit } from "../ui/form.js";
import { grid } from "../ui/layout.js";
import { addDays, toInstant, toWallClock } from "../zones.js";

/** @typedef {[first: string, last: string]} Days Both count. A blank one is open. */

/** @param {string | undefined} zone */
export const today = (zone) => toWallClock(serverNow(), zone).slice(0, 10);

/** @type {(first: string, last: string, zone: string | undefined) => { from: string, to: string }} */
export const period = (first, last, zone) => ({
  from: first && toInstant(`${first}T00:00`, zone),
  to: last && toInstant(`${addDays(last, 1)}T00:00`, zone),
});

/** @type {(value: string, attributes?: Record<string, unknown>) => HTMLInputElement} */
export const dayInput = (value, attributes) =>
  h("input", { type: "date", min: "1980-01-01", max: "2999-12-31", value, ...attributes });

/** @param {string | undefined} zone */
export const zoneHint = (zone) => zone && `Days as in ${zone}`;

/** @param {string} day Today. */
function presets(day) {
  /** @param {string} last */
  const monthUpTo = (last) => /** @type {Days} */ ([`${last.slice(0, 8)}01`, last]);
  return /** @satisfies {Record<string, Days>} */ ({
    Today: [day, day],
    Yesterday: [addDays(day, -1), addDays(day, -1)],
    "This month": monthUpTo(day),
    "Last month": monthUpTo(addDays(monthUpTo(day)[0], -1)),
    "All time": ["", ""],
  });
}

/**
 * The days and the show that the address names, and a form that changes them.
 * @param {string} path The screen's.
 * @param {URLSearchParams} query
 * @param {object} options
 * @param {keyof ReturnType<typeof presets>} options.usual The days of an address that has no filter.
 * @param {string} options.action What the form's button says.
 * @param {(days: Days, zone: string | undefined) => unknown} [options.work] In place of drawing the screen again.
 * @param {boolean} [options.byShow]
 */
export async function periodFilter(path, query, { usual, action, work = refresh, byShow = false }) {
  const shows = await allShows();
  const zone = houseZone(shows);
  const choices = presets(today(zone));
  const [first, last] = query.size ? [query.get("from") ?? "", query.get("to") ?? ""] : choices[usual];
  const showId = query.get("show") ?? "";

  const [from, to] = [dayInput(first), dayInput(last, { name: "to" })];
  const show = showSelect(shows, { value: showId }, "All shows");
  const apply = () => {
    if (to.value && to.value < from.value) throw invalid("to", "must not be before the first day");
    // With no filter at all, the address would mean the usual days.
    remember({ from: from.value, to: to.value, show: show.value, any: from.value || to.value ? "" : "date" });
    return work([from.value, to.value], zone);
  };
  const shortcuts = Object.entries(choices).map(([label, [from, to]]) =>
    button(label, () => go(`${path}?${new URLSearchParams({ from, to, show: show.value })}`), "quiet small"),
  );
  const fields = grid(field("First day", from, zoneHint(zone)), field("Last day", to), byShow && field("Show", show));
  return {
    filter: { ...period(first, last, zone), show_id: showId },
    element: form(apply, [fields], [submit(action), ...shortcuts], NOTHING_TO_SAVE),
  };
}
