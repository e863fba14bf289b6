import { serverNow } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { date, money } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { attention } from "./attention.js";
import { allProductions } from "./productions/data.js";
import { period, today } from "./reports/period.js";
import { byCurrency, sum } from "./reports/sums.js";
import { get, isAdmin, isSeller } from "./session.js";
import { allShows, houseZone, isComing } from "./shows/data.js";
import { showLine } from "./shows/list.js";
import { card, columns, empty, figures, heading, hint, lines, link } from "./ui/layout.js";
import { checklist } from "./venue/checklist.js";
import { methodName } from "./words.js";
import { addDays } from "./zones.js";

/** @typedef {import("./reports/takings.js").Takings} Takings */

/** @type {import("./router.js").Screen} */
export async function overviewScreen() {
  const [all, productions] = await Promise.all([allShows(), allProductions()]);
  const zone = houseZone(all);
  const [shows, day, week, waiting, firstSteps] = await Promise.all([
    Promise.all(all.filter(isComing).slice(0, 8).map((show) => showLine(show, productions))),
    get("/v1/takings", period(today(zone), today(zone), zone)),
    get("/v1/takings", period(addDays(today(zone), -6), today(zone), zone)),
    isSeller() && attention(),
    isAdmin() && checklist(all),
  ]);
  const actions = [
    isAdmin() && link("/shows/new", "New show", "button"),
    isSeller() && !firstSteps && link("/counter", "Sell tickets", "button primary"),
  ];
  const coming = shows.length ? lines(shows) : empty("No shows are coming up.");
  const about = [h("span", {}, date(serverNow(), zone)), !firstSteps && h("a", { href: "/" }, "See the shop")];
  return [
    heading("Overview", { about, actions }),
    firstSteps,
    waiting,
    columns(card("Coming up", coming, link("/shows", "All shows")), [
      card("Takings", takings(day.items, week.items), link("/takings", "All takings")),
      isSeller() && !waiting && h("p", { class: "notice good" }, "Nothing needs attention."),
    ]),
  ];
}

/**
 * @param {Takings[]} day
 * @param {Takings[]} week
 */
function takings(day, week) {
  if (week.length === 0) return hint("No money has come in or gone out in the last 7 days.");
  return byCurrency(week).flatMap(([currency, rows]) => {
    const todays = day.filter((entry) => entry.currency === currency);
    const methods = [...groupBy(todays, (entry) => entry.method)].map(([method, entries]) => [
      h("span", {}, `${methodName(method)} today`),
      h("span", { class: "number" }, money(sum(entries, "net"), currency)),
    ]);
    const totals = figures([
      ["Today", money(sum(todays, "net"), currency)],
      ["Last 7 days", money(sum(rows, "net"), currency)],
    ]);
    return [totals, methods.length > 0 && lines(methods)];
  });
}
