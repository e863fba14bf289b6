import { field, fill, h } from "../../lib/dom.js";
import { sameName } from "../../lib/format.js";
import { categoriesOf } from "../shows/prices.js";
import { form, NOTHING_TO_SAVE, submit } from "../ui/form.js";
import { select } from "../ui/layout.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Plan} Plan */

/**
 * Adds the best seats, or standing places, by number.
 * @param {Show} show
 * @param {Plan} plan
 * @param {import("./sale.js").Sale} sale
 * @param {() => void} onAdded
 */
export function quickAdd(show, plan, sale, onAdded) {
  const categories = categoriesOf({ ...plan, areas: [] });
  const best = categories.length > 1 ? [null, ...categories] : categories;
  /** @type {{ label: string, category: string | null, areaId?: number }[]} */
  const offers = [
    ...best.map((category) => ({
      label: category && categories.length > 1 ? `Best in ${category}` : "Best seats",
      category,
    })),
    ...plan.areas.map((area) => ({ label: area.name, category: area.category, areaId: area.id })),
  ];
  const quantity = h("input", { name: "quantity", type: "number", min: 1, value: 2, required: true });
  const where = select(
    offers.map(({ label }, index) => [String(index), label]),
    { name: "category" },
  );
  const type = select([], { name: "ticket_type" });
  const listTypes = () => {
    const { category } = offers[where.selectedIndex];
    const prices = show.prices.filter((price) => category === null || sameName(price.category, category));
    const names = [...new Set(prices.map((price) => price.ticket_type))];
    fill(
      type,
      names.map((name) => h("option", { value: name }, name)),
    );
  };
  where.addEventListener("change", listTypes);
  listTypes();

  const add = async () => {
    const { category, areaId } = offers[where.selectedIndex];
    const wish = { quantity: quantity.valueAsNumber, ticket_type: type.value || null };
    if (areaId) await sale.hold("holds/area", { ...wish, area_id: areaId, mode: "all_or_nothing" });
    else await sale.hold("holds/best-available", { ...wish, category });
    onAdded();
  };
  const controls = [field("How many", quantity), field("Where", where), field("Ticket type", type), submit("Add", "")];
  return {
    element: form(add, [h("div", { class: "quick-add" }, controls)], null, NOTHING_TO_SAVE),
    /** @param {import("../../lib/types.js").Availability} now */
    showRemaining: ({ areas }) =>
      offers.forEach(({ label, areaId }, index) => {
        const area = areas.find(({ id }) => id === areaId);
        if (area) where.options[index].text = `${label} (${area.remaining.toLocaleString()} left)`;
      }),
  };
}
