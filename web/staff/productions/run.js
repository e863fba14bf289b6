// A production's dates, and what can be done to several at once.

import { fill, h } from "../../lib/dom.js";
import { count, dotted, money } from "../../lib/format.js";
import { isAdmin } from "../session.js";
import { askToCopy } from "../shows/actions.js";
import { categoriesIn, getSales, isComing } from "../shows/data.js";
import { salesBar } from "../shows/list.js";
import { unpriced } from "../shows/prices.js";
import { button } from "../ui/form.js";
import { card, empty, hint, lines, link, row, twoLines } from "../ui/layout.js";
import { badge, when } from "../words.js";
import { askToReprice } from "./run-prices.js";
import { askToClose, askToSell } from "./run-status.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Production} Production */

/** @param {Show} show */
const canChange = (show) => isComing(show) && show.status !== "cancelled";

/** @param {Show} show */
function priceRange({ prices, currency }) {
  const amounts = prices.map((price) => price.amount);
  const ends = amounts.length > 0 ? [Math.min(...amounts), Math.max(...amounts)] : [];
  return [...new Set(ends)].map((amount) => money(amount, currency)).join(" to ");
}

/** @type {(production: Production, run: Show[]) => Promise<HTMLElement>} */
export async function runCard(production, run) {
  if (run.length === 0) {
    const add = link(`/shows/new?production=${production.id}`, "Add the first date", "button primary");
    const advice = hint("A show that you already have can join too: edit it, and choose this production.");
    return card("Dates", empty("There are no dates yet."), isAdmin() && [row(add), advice]);
  }
  const sales = await Promise.all(run.map((show) => getSales(show.id)));
  const categories = new Map(run.map((show, index) => [show, categoriesIn(sales[index])]));
  /** @param {Show} show */
  const categoriesOf = (show) => categories.get(show) ?? [];
  const open = isAdmin() ? run.filter(canChange) : [];
  const boxes = new Map(open.map((show) => [show, h("input", { type: "checkbox", "aria-label": when(show) })]));

  const items = run.map((show, index) => {
    const lacksPrice = unpriced(show, categoriesOf(show)).length > 0;
    const name = [link(`/shows/${show.id}`, when(show), "title"), " ", badge(show.status)];
    const prices = lacksPrice ? "A price is missing" : priceRange(show);
    const detail = dotted(!isComing(show) && "Past", show.title !== production.title && show.title, show.venue, prices);
    return [
      open.length > 0 && h("label", { class: "tick" }, boxes.get(show)),
      twoLines(name, detail),
      salesBar(show, sales[index]),
    ];
  });
  const list = lines(items, { class: "lines run" });
  if (!isAdmin()) return card("Dates", list);

  const ticked = () => open.filter((show) => boxes.get(show)?.checked);
  const chosen = () => (ticked().length > 0 ? ticked() : open);
  const scope = h("p", { class: "hint", role: "status" });
  const describe = () => {
    const { length } = ticked();
    const all = open.length > 1 ? `all ${open.length} dates to come, unless you tick some` : "the date to come";
    fill(scope, `For ${length > 0 ? `the ${count(length, "ticked date")}` : all}:`);
  };
  list.addEventListener("change", describe);
  describe();
  const actions = row(
    button("Put on sale", () => askToSell(chosen()), open.some((show) => show.status === "draft") ? "primary" : ""),
    button("Close online sales", () => askToClose(chosen())),
    button("Change prices", () => askToReprice(chosen(), categoriesOf)),
  );
  const planned = run.filter((show) => categoriesOf(show).length > 0);
  const model = planned.filter((show) => show.status !== "cancelled").at(-1) ?? planned.at(-1) ?? run[0];
  return card(
    "Dates",
    planned.length === 0 &&
      h(
        "div",
        { class: "notice warn row spread" },
        h("p", {}, "Give the first date its seating plan. Dates that you add then start with a copy of it."),
        link(`/shows/${model.id}/plan`, "Add a plan", "button primary"),
      ),
    list,
    row(button("Add dates", () => askToCopy(model))),
    open.length > 0 && h("div", { class: "run-actions stack" }, scope, actions),
  );
}
