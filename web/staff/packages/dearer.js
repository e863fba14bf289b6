// A package that loses a date and keeps its prices may cost subscribers more than anyone else.

import { h } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { priceName } from "../shows/prices.js";
import { agree } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { singlePrices } from "./prices-field.js";

/**
 * @param {import("../../lib/types.js").Price[]} prices
 * @param {import("../../lib/types.js").Show[]} dates Those that are left.
 * @returns {Promise<boolean>} Whether to save.
 */
export async function agreeIfDearer(prices, dates) {
  const warnings = prices.flatMap((price) => {
    const singly = dates.length > 0 ? singlePrices(price, dates) : null;
    if (singly === null || price.amount <= singly) return [];
    const [whole, sum] = [price.amount, singly].map((amount) => money(amount, dates[0].currency));
    return h("p", {}, `${priceName(price)} would cost ${whole} in the package, and ${sum} bought singly.`);
  });
  return warnings.length === 0 || agree("Charge more than the dates cost singly?", warnings, submit("Save anyway"));
}
