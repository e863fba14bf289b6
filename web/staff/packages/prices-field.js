// A package's prices: one for each price of its first date, beside what the dates cost one by one.

import { field, fill, h } from "../../lib/dom.js";
import { money, moneyInput } from "../../lib/format.js";
import { describePrice, priceName, pricesOf, samePrice } from "../shows/prices.js";
import { readMoney } from "../ui/fields.js";
import { invalid } from "../ui/form.js";
import { grid, hint } from "../ui/layout.js";

/** @typedef {import("../../lib/types.js").Price} Price */
/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {(price: Price, dates: Show[]) => number | null} A date without the ticket type counts at its usual price. */
export function singlePrices(price, dates) {
  let sum = 0;
  for (const show of dates) {
    const own = pricesOf(show, price.category);
    const single = own.find((it) => samePrice(it, price)) ?? own.find((it) => !it.staff_only) ?? own[0];
    if (!single || show.currency !== dates[0].currency) return null;
    sum += single.amount;
  }
  return sum;
}

/**
 * Its value is undefined while it is empty.
 * @param {Price} kind
 * @param {() => string} currency
 */
function priceRow(kind, currency) {
  const input = h("input", { inputmode: "decimal", autocomplete: "off" });
  const element = field("", input);
  const guide = element.appendChild(h("span", { class: "hint" }));
  const isEmpty = () => input.value.trim() === "";
  return {
    name: "prices",
    label: priceName(kind),
    element,
    input,
    isEmpty,
    /** @param {Price} price */
    isFor: (price) => samePrice(price, kind),
    get: () => (isEmpty() ? undefined : { ...kind, amount: readMoney(input, currency()) }),
    /** @param {Price | undefined} price */
    set: (price) => {
      kind = price ?? kind;
      input.value = price ? moneyInput(price.amount, currency()) : "";
    },
    /** @param {Price} price */
    describe: (price) => describePrice(price, currency()),
    /** @param {Show[]} dates */
    explain: (dates) => {
      const sum = singlePrices(kind, dates);
      fill(element.children[0], `${priceName(kind)} (${currency()}${kind.staff_only ? ", staff only" : ""})`);
      fill(guide, sum === null ? "Not every date has such a price." : `Bought singly: ${money(sum, currency())}`);
    },
  };
}

/** @returns {import("../ui/fields.js").Field & { setDates: (dates: Show[]) => void }} */
export function packagePricesField() {
  /** @type {Show[]} */
  let dates = [];
  /** @type {ReturnType<typeof priceRow>[]} */
  let rows = [];
  /** What is typed keeps its currency while no date is chosen. */
  let currency = "";
  const [list, about] = [grid(), hint()];

  /** @param {Price} price */
  const rowFor = (price) => {
    if (!rows.some((row) => row.isFor(price))) rows.push(priceRow(price, () => currency));
    return rows[rows.findIndex((row) => row.isFor(price))];
  };
  /** @param {Price[]} [kept] Have a row even if it is empty and the first date lacks them. */
  const draw = (kept = []) => {
    const [usual, own] = [(dates[0]?.prices ?? []).map(rowFor), kept.map(rowFor)];
    // A category's first price is its default, and one that only the package has is meant to be that.
    rows = [...rows.filter((row) => !usual.includes(row) && (own.includes(row) || !row.isEmpty())), ...usual];
    for (const row of rows) row.explain(dates);
    list.replaceChildren(...rows.map((row) => row.element));
    const advice = "Each is for one seat on every date. Leave empty what the package does not offer, such as standing.";
    const lack = dates.length ? "The first date has no prices yet. Give it some first." : "Choose the dates first.";
    fill(about, rows.length ? advice : lack);
  };
  /** @type {(prices: Price[]) => Price[]} As `get` would give them. */
  const inOrder = (prices) => {
    const place = (/** @type {Price} */ price) => dates[0]?.prices.findIndex((it) => samePrice(it, price)) ?? -1;
    return [...prices].sort((a, b) => place(a) - place(b));
  };

  return {
    name: "prices",
    label: "Prices",
    element: h("fieldset", { class: "stack", name: "prices", "aria-label": "Prices", tabindex: -1 }, about, list),
    setDates: (chosen) => {
      dates = chosen;
      currency = dates[0]?.currency ?? currency;
      draw();
    },
    get: () => {
      const filled = rows.filter((row) => !row.isEmpty());
      if (filled.length === 0) throw invalid("prices", "give at least one price");
      // Faults name a price by its place, which is known only now.
      for (const row of rows) row.input.name = `prices/${filled.indexOf(row)}/amount`;
      return filled.map((row) => row.get());
    },
    set: (/** @type {Price[]} */ prices) => {
      rows = [];
      for (const price of prices) rowFor(price).set(price);
      draw();
    },
    describe: (prices) => prices.map((/** @type {Price} */ price) => describePrice(price, currency)).join("\n"),
    adapt: inOrder,
    split: (seen, yours, theirs) => {
      draw([...seen, ...yours, ...theirs]);
      return rows.map((row) => [row, seen.find(row.isFor), yours.find(row.isFor), theirs.find(row.isFor)]);
    },
  };
}
