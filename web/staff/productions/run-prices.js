// New prices for several dates. A date with prices of its own keeps them unless it is ticked.

import { h } from "../../lib/dom.js";
import { count, sameName } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { describePrice, pricesField, samePrice, unpriced } from "../shows/prices.js";
import { ask } from "../ui/dialog.js";
import { suggestions } from "../ui/fields.js";
import { invalid, submit } from "../ui/form.js";
import { check, hint, twoLines } from "../ui/layout.js";
import { when } from "../words.js";
import { changeDates } from "./run-change.js";
import { showReport } from "./run-report.js";
import { span } from "./run-status.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Price} Price */
/** @typedef {import("./run-change.js").Outcome} Outcome */

/** @param {Pick<Show, "currency" | "prices">} show Equal for shows that charge alike. Order sets the default. */
const tariff = ({ currency, prices }) =>
  JSON.stringify([currency, prices.map((it) => [it.category, it.ticket_type, it.amount, it.staff_only])]);

/** @param {Show[]} dates Gives one with the prices that most of them have. */
function usualDate(dates) {
  const priced = dates.filter((show) => show.prices.length > 0);
  const groups = [...groupBy(priced.length > 0 ? priced : dates, tariff).values()];
  return groups.sort((a, b) => b.length - a.length)[0][0];
}

/** @type {(prices: Price[], currency: string) => import("./run-change.js").Change} */
const repricing = (prices, currency) => ({
  done: "at these prices",
  body: { prices },
  isSo: (show) => tariff(show) === tariff({ currency, prices }),
  obstacle: (show) => show.currency !== currency && `It sells in ${show.currency}, not in ${currency}.`,
  loss: (seen, current) => tariff(seen) !== tariff(current) && "Applying replaces all of its prices with yours.",
});

/** @param {Price[]} prices The server would say so too, but once for each date and after the form has gone. */
function refuseRepeats(prices) {
  const repeat = prices.findIndex((price, index) => prices.slice(0, index).some((other) => samePrice(price, other)));
  if (repeat >= 0) throw invalid(`prices/${repeat}`, "repeats the category and ticket type of an earlier price");
}

/** @type {(dates: Show[], categoriesOf: (show: Show) => string[]) => void} */
export function askToReprice(dates, categoriesOf) {
  const usual = usualDate(dates);
  const { currency } = usual;
  const foreign = dates.filter((show) => show.currency !== currency);
  const home = dates.filter((show) => show.currency === currency);
  const special = home.filter((show) => show.prices.length > 0 && tariff(show) !== tariff(usual));
  const alike = home.filter((show) => !special.includes(show));
  const boxes = new Map(special.map((show) => [show, h("input", { type: "checkbox" })]));
  const categories = alike
    .flatMap(categoriesOf)
    .filter((name, index, all) => all.findIndex((other) => sameName(name, other)) === index);
  const prices = pricesField(() => currency, usual, categories);
  const blanks = unpriced(usual, categories).map((category) => ({ category, ticket_type: "Standard" }));
  prices.set([...usual.prices, ...blanks]);

  const offers = [...boxes].map(([show, box]) =>
    check(twoLines(when(show), show.prices.map((price) => describePrice(price, currency)).join(" · ")), box),
  );
  const abroad = foreign.map((show) => h("p", {}, `${when(show)} sells in ${show.currency}, so it is left alone.`));
  const progress = h("progress", { hidden: true, "aria-label": "Dates done" });
  const content = [
    hint(`In ${currency}, for ${count(alike.length, "date")}. ${span(alike)} Tickets already sold keep their price.`),
    prices.element,
    offers.length > 0 &&
      h(
        "fieldset",
        { class: "notice warn stack own-prices" },
        h("legend", {}, "These dates have prices of their own. Tick any that should get the new ones instead."),
        offers,
      ),
    abroad.length > 0 && h("div", { class: "notice stack" }, abroad),
    suggestions("categories", categories),
    progress,
  ];
  ask("Change prices", content, submit("Save prices"), async () => {
    refuseRepeats(prices.get());
    const change = repricing(prices.get(), currency);
    const targets = home.filter((show) => boxes.get(show)?.checked ?? true);
    /** @type {Outcome[]} */
    const left = dates
      .filter((show) => !targets.includes(show))
      .map((seen) => ({ kind: "left", seen, reason: change.obstacle?.(seen) || "It keeps its own prices." }));
    const sent = targets.map((seen) => ({ seen }));
    showReport([...(await changeDates(sent, change, progress)), ...left], change);
  });
}
