import { field, fill, h } from "../../lib/dom.js";
import { sameName } from "../../lib/format.js";
import { categoriesOf } from "../shows/prices.js";
import { form, NOTHING_TO_SAVE, submit } from "../ui/form.js";
import { select } from "../ui/layout.js";
import { holdSome } from "./holds.js";
import { LONGEST_BLOCK, offerSeveralRows } from "./party.js";

/**
 * Adds the best seats, or standing places, by number.
 * @param {import("./offers.js").Offer} offer
 * @param {import("./sale.js").Sale} sale
 * @param {() => void} onAdded
 */
export function quickAdd(offer, sale, onAdded) {
  const { plan } = offer;
  /** @param {string | null} category */
  const pricesIn = (category) => offer.prices.filter((price) => !category || sameName(price.category, category));
  const categories = categoriesOf({ ...plan, areas: [] }).filter((name) => pricesIn(name).length > 0);
  const best = categories.length > 1 ? [null, ...categories] : categories;
  /** @type {{ label: string, category: string | null, areaId?: number }[]} */
  const choices = [
    ...best.map((category) => ({
      label: category && categories.length > 1 ? `Best in ${category}` : "Best seats",
      category,
    })),
    ...plan.areas.map((area) => ({ label: area.name, category: area.category, areaId: area.id })),
  ];
  const quantity = h("input", { name: "quantity", type: "number", min: 1, value: 2, required: true });
  const where = select(
    choices.map(({ label }, index) => [String(index), label]),
    { name: "category" },
  );
  const type = select([], { name: "ticket_type" });
  const listTypes = () => {
    const { category } = choices[where.selectedIndex];
    const names = [...new Set(pricesIn(category).map((price) => price.ticket_type))];
    fill(
      type,
      names.map((name) => h("option", { value: name }, name)),
    );
  };
  where.addEventListener("change", listTypes);
  listTypes();

  let states = "";
  /** @param {string | null} category Those that the server would choose from. */
  const freeSeats = (category) => {
    const prices = pricesIn(category).filter((price) => sameName(price.ticket_type, type.value));
    const free = plan.seats.filter(({ id, accessible }) => !accessible && (states[id - 1] ?? "a") === "a");
    return free.filter((seat) => prices.some((price) => sameName(price.category, seat.category)));
  };
  const add = async () => {
    const [choice, wanted, ticket_type] = [choices[where.selectedIndex], quantity.valueAsNumber, type.value || null];
    /** @param {number} quantity */
    const hold = async (quantity) => {
      const isHeld = await holdSome(offer, sale, choice, { quantity, ticket_type });
      if (isHeld) onAdded();
      return isHeld;
    };
    if ((choice.areaId || wanted <= LONGEST_BLOCK) && (await hold(wanted))) return;
    offerSeveralRows(wanted, freeSeats(choice.category), hold);
  };
  const controls = [field("How many", quantity), field("Where", where), field("Ticket type", type), submit("Add", "")];
  return {
    element: form(add, [h("div", { class: "quick-add" }, controls)], null, NOTHING_TO_SAVE),
    /** @param {import("../../lib/types.js").Availability} now */
    showRemaining: (now) => {
      states = now.states;
      choices.forEach(({ label, areaId }, index) => {
        const area = now.areas.find(({ id }) => id === areaId);
        if (area) where.options[index].text = `${label} (${area.remaining.toLocaleString()} left)`;
      });
    },
  };
}
