// Money in and out. Days follow the shows' clock, so every device gets the same sums.

import { serverNow } from "../lib/clock.js";
import { field, h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { go, refresh, remember } from "./router.js";
import { get } from "./session.js";
import { allShows, houseZone, showSelect } from "./shows/data.js";
import { button, form, NOTHING_TO_SAVE, submit } from "./ui/form.js";
import { card, empty, figures, grid, heading, table, twoLines } from "./ui/layout.js";
import { methodName } from "./words.js";
import { addDays, toInstant, toWallClock } from "./zones.js";

/**
 * @typedef {{ currency: string, method: string, taken_by: string | null, taken: number, refunded: number,
 *   net: number }} Takings
 */

const AMOUNTS = /** @type {const} */ (["taken", "refunded", "net"]);

/** @param {string | undefined} zone */
export const today = (zone) => toWallClock(serverNow(), zone).slice(0, 10);

/**
 * Both days count. A blank one is open.
 * @type {(first: string, last: string, zone: string | undefined) => { from: string, to: string }}
 */
export const period = (first, last, zone) => ({
  from: first && toInstant(`${first}T00:00`, zone),
  to: last && toInstant(`${addDays(last, 1)}T00:00`, zone),
});

/** @type {(rows: Takings[], amount: typeof AMOUNTS[number]) => number} */
export const sum = (rows, amount) => rows.reduce((total, entry) => total + entry[amount], 0);

/** @type {(rows: Takings[]) => [currency: string, rows: Takings[]][]} */
export const byCurrency = (rows) => [...groupBy(rows, (entry) => entry.currency)];

/** @type {import("./router.js").Screen} */
export async function takingsScreen({ query }) {
  const shows = await allShows();
  const zone = houseZone(shows);
  const day = today(zone);
  const fallback = query.size ? "" : day;
  const [first, last, showId] = [query.get("from") ?? fallback, query.get("to") ?? fallback, query.get("show") ?? ""];
  const { items } = await get("/v1/takings", { ...period(first, last, zone), show_id: showId });

  const [from, to] = [first, last].map((value) =>
    h("input", { type: "date", min: "1980-01-01", max: "2999-12-31", value }),
  );
  const show = showSelect(shows, { value: showId }, "All shows");
  const apply = () => {
    // With no filter at all, the address would mean today.
    remember({ from: from.value, to: to.value, show: show.value, any: from.value || to.value ? "" : "date" });
    return refresh();
  };
  /** @type {(label: string, first: string, last: string) => HTMLElement} */
  const preset = (label, first, last) =>
    button(
      label,
      () => go(`/takings?${new URLSearchParams({ from: first, to: last, show: show.value })}`),
      "quiet small",
    );
  const filters = form(
    apply,
    [grid(field("First day", from, zone && `Days as in ${zone}`), field("Last day", to), field("Show", show))],
    [
      submit("Show takings"),
      preset("Today", day, day),
      preset("Yesterday", addDays(day, -1), addDays(day, -1)),
      preset("This month", `${day.slice(0, 8)}01`, day),
      preset("All time", "", ""),
    ],
    NOTHING_TO_SAVE,
  );
  return [
    heading("Takings", { about: "Payments and refunds that went through, by method and by who took them." }),
    filters,
    ...(items.length ? byCurrency(items).map(report) : [empty("No money came in or went out.")]),
  ];
}

/** @param {[string, Takings[]]} group */
function report([currency, rows]) {
  /** @param {Takings[]} some */
  const amounts = (some) => AMOUNTS.map((amount) => money(sum(some, amount), currency));
  const [taken, refunded, net] = amounts(rows);
  const body = rows.map((entry) => [
    twoLines(methodName(entry.method), entry.taken_by ?? "Online"),
    ...amounts([entry]),
  ]);
  return card(
    `In ${currency}`,
    figures([
      ["Taken", taken],
      ["Refunded", refunded],
      ["Net", net],
    ]),
    table(`Takings in ${currency}`, ["Method", "Taken", "Refunded", "Net"], body),
  );
}
