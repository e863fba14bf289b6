import { isProblem } from "../../lib/api.js";
import { field, h } from "../../lib/dom.js";
import { money, sameName } from "../../lib/format.js";
import { patchTo } from "../ui/edit.js";
import { checkField, moneyField, readMoney, textField } from "../ui/fields.js";
import { grid } from "../ui/layout.js";
import { rowsField } from "../ui/rows.js";

/** @typedef {import("../ui/fields.js").Field} Field */
/** @typedef {import("../../lib/types.js").Price} Price */

/** @param {Price} price */
export const priceName = (price) => `${price.category}, ${price.ticket_type}`;

/** @type {(a: Price, b: Price) => boolean} Whether they are for the same category and ticket type. */
export const samePrice = (a, b) => sameName(a.category, b.category) && sameName(a.ticket_type, b.ticket_type);

/** @type {(price: Price, currency: string) => string} */
export const describePrice = (price, currency) =>
  `${priceName(price)}: ${money(price.amount, currency)}${price.staff_only ? " (staff only)" : ""}`;

/**
 * @param {() => string} currency As the form has it at the moment.
 * @param {{ prices: Price[] }} show
 * @param {string[]} categories Those of its plan.
 * @returns {Field}
 */
export function pricesField(currency, show, categories) {
  const names = [...categories, ...show.prices.map((price) => price.category)];
  const category = names.every((name) => sameName(name, names[0])) ? names[0] : undefined;
  // A second price for the only category is for another type of ticket.
  const ticket_type = category && show.prices.length > 0 ? "" : "Standard";
  return rowsField("prices", "Prices", {
    noun: "price",
    row: () => [
      textField("category", "Category", { required: true, maxlength: 100, list: "categories" }),
      textField("ticket_type", "Ticket type", { required: true, maxlength: 100 }),
      moneyField("amount", "Price", currency, { required: true }),
      checkField("staff_only", "Staff only"),
    ],
    blank: () => ({ category, ticket_type }),
    nameOf: priceName,
    describe: (price) => describePrice(price, currency()),
  });
}

/** @type {NonNullable<import("../ui/edit.js").Edit["clash"]>} An amount means nothing in another currency. */
export function currencyClash(yours, theirs, { currency }) {
  const advice = "so nothing is saved yet. Check each price, then save again.";
  /** @param {string[]} names */
  const hasAmounts = (names) => names.includes("prices") || names.includes("ticket_fee");
  if (theirs.includes("currency") && hasAmounts(yours))
    return `Someone else has changed the currency to ${currency}, ${advice}`;
  const isRepriced = hasAmounts(theirs) && yours.includes("currency");
  return isRepriced && `Someone else has changed the prices in ${currency}, ${advice}`;
}

/** @type {(show: { prices: Price[] }, category: string) => Price[]} */
export const pricesOf = (show, category) => show.prices.filter((price) => sameName(price.category, category));

/** @param {import("../../lib/types.js").Plan} plan */
export function categoriesOf(plan) {
  const names = [...new Set([...plan.seats, ...plan.areas].map((place) => place.category))];
  return names.filter((name, index) => names.findIndex((other) => sameName(name, other)) === index);
}

/**
 * @param {{ prices: Price[] }} show
 * @param {string[]} categories
 */
export function unpriced(show, categories) {
  return categories.filter((name) => pricesOf(show, name).length === 0);
}

/**
 * A field for each category without a price. `save` adds those that are filled in.
 * @param {import("../../lib/types.js").Show} show
 * @param {string[]} categories
 * @param {boolean} required
 */
export function missingPrices(show, categories, required) {
  const inputs = categories.map((_, index) =>
    h("input", { name: `new/${index}`, required, inputmode: "decimal", autocomplete: "off" }),
  );
  const save = async () => {
    const typed = categories.flatMap((category, index) =>
      inputs[index].value.trim() ? [{ category, amount: readMoney(inputs[index], show.currency) }] : [],
    );
    for (let seen = show; ;) {
      const added = typed.filter(({ category }) => unpriced(seen, [category]).length > 0);
      if (added.length === 0) return;
      try {
        return await patchTo(`/v1/shows/${show.id}`)({ prices: [...seen.prices, ...added] }, seen);
      } catch (error) {
        // Adding to someone else's prices overwrites nothing, as long as the amounts mean the same.
        if (!isProblem(error, 412) || error.current.etag === seen.etag || error.current.currency !== show.currency)
          throw error;
        seen = error.current;
      }
    }
  };
  return {
    save,
    element: grid(categories.map((name, index) => field(`Price for ${name} (${show.currency})`, inputs[index]))),
  };
}
