// Counting the cash. The server keeps neither the float nor the count: the printed page is the record.

import { field, fill, h } from "../../lib/dom.js";
import { money, parseMoney } from "../../lib/format.js";
import { card, figures } from "../ui/layout.js";

/** @typedef {{ get: (name: string) => string, set: (name: string, text: string) => void }} Notes What was typed. */

/**
 * @param {string} currency
 * @param {number} netCash What came in, less what went out.
 * @param {Notes} notes
 */
export function drawer(currency, netCash, notes) {
  const [float, counted] = [`float-${currency}`, `counted-${currency}`].map((name) => {
    const attributes = { inputmode: "decimal", autocomplete: "off", "data-key": name, value: notes.get(name) };
    const input = h("input", { ...attributes, oninput: () => notes.set(name, input.value) });
    // A redrawn screen gives the focus back, and typing must go on at the end.
    input.selectionStart = input.value.length;
    return input;
  });
  const result = h("div", { class: "stack", role: "status" });
  const update = () => {
    const [opening, closing] = [float, counted].map((input) => {
      const amount = input.value.trim() ? parseMoney(input.value, currency) : undefined;
      input.ariaInvalid = amount === null ? "true" : null;
      return amount;
    });
    const expected = opening === null ? null : (opening ?? 0) + netCash;
    fill(
      result,
      expected !== null && figures([["The drawer should hold", money(expected, currency)]]),
      expected === null || closing === null
        ? notice("bad", `Type an amount in ${currency}, without thousands separators.`)
        : closing !== undefined && verdict(closing - expected, currency),
    );
  };
  update();
  const fields = [field("Opening float", float), field("Counted cash", counted)];
  return card(`Drawer in ${currency}`, h("div", { class: "grid pairs", oninput: update }, fields), result);
}

/** @type {(tone: string, text: string) => HTMLElement} */
const notice = (tone, text) => h("p", { class: `notice ${tone}` }, text);

/** @type {(difference: number, currency: string) => HTMLElement} */
function verdict(difference, currency) {
  if (difference === 0) return notice("good", "The drawer matches.");
  return notice("warn", `The drawer is ${money(Math.abs(difference), currency)} ${difference < 0 ? "short" : "over"}.`);
}
