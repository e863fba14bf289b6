// Money in and out. Days are the device's, since a till is counted where it stands.

import { serverNow } from "../lib/clock.js";
import { field, h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { go, refresh, remember } from "./router.js";
import { get } from "./session.js";
import { allShows, showSelect } from "./shows/data.js";
import { button, form, submit } from "./ui/form.js";
import { card, empty, figures, grid, heading, table, twoLines } from "./ui/layout.js";
import { methodName } from "./words.js";
import { addDays, toInstant, toWallClock } from "./zones.js";

/**
 * @typedef {{ currency: string, method: string, taken_by: string | null, taken: number, refunded: number,
 *   net: number }} Takings
 */

const AMOUNTS = /** @type {const} */ (["taken", "refunded", "net"]);

export const today = () => toWallClock(serverNow()).slice(0, 10);

/** @type {(first: string, last: string) => { from: string, to: string }} Both days count. A blank one is open. */
export const period = (first, last) => ({
  from: first && toInstant(`${first}T00:00`),
  to: last && toInstant(`${addDays(last, 1)}T00:00`),
});

/** @type {(rows: Takings[], amount: typeof AMOUNTS[number]) => number} */
export const sum = (rows, amount) => rows.reduce((total, entry) => total + entry[amount], 0);

/** @type {(rows: Takings[]) => [currency: string, rows: Takings[]][]} */
export const byCurrency = (rows) => [...groupBy(rows, (entry) => entry.currency)];

/** @type {import("./router.js").Screen} */
export async function takingsScreen({ query }) {
  const fallback = query.size ? "" : today();
  const [first, last, showId] = [query.get("from") ?? fallback, query.get("to") ?? fallback, query.get("show") ?? ""];
  const [shows, { items }] = await Promise.all([
    allShows(),
    get("/v1/takings", { ...period(first, last), show_id: showId }),
  ]);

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
    [grid(field("First day", from), field("Last day", to), field("Show", show))],
    [
      submit("Show takings"),
      preset("Today", today(), today()),
      preset("Yesterday", addDays(today(), -1), addDays(today(), -1)),
      preset("This month", `${today().slice(0, 8)}01`, today()),
      preset("All time", "", ""),
    ],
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
