// Selling to someone at the counter or on the phone.

import { field, fill, h } from "../../lib/dom.js";
import { sameName } from "../../lib/format.js";
import { liveMap } from "../seats/map.js";
import { get, getAll } from "../session.js";
import { comingFrom, getShow, staffCanSell } from "../shows/data.js";
import { showTitle } from "../shows/list.js";
import { categoriesOf } from "../shows/prices.js";
import { explain, form, submit } from "../ui/form.js";
import { columns, empty, heading, lines, link, select, toast } from "../ui/layout.js";
import { when } from "../words.js";
import { basket } from "./basket.js";
import { Sale } from "./sale.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Plan} Plan */

/** @type {import("../router.js").Screen} */
export async function pickShowScreen() {
  const shows = (await getAll("/v1/shows", { from: comingFrom() })).filter(staffCanSell);
  const items = shows.map((show) => showTitle(show, `/counter/${show.id}`));
  return [
    heading("Counter", { about: "Which show?" }),
    items.length ? lines(items, { class: "lines card" }) : empty("No coming show is on sale."),
  ];
}

/** @type {import("../router.js").Screen} */
export async function counterScreen({ id, signal }) {
  const sale = new Sale(id);
  /** @type {[Show, Plan, string | null | undefined]} */
  const [show, plan, orderId] = await Promise.all([getShow(id), get(`/v1/shows/${id}/plan`), sale.resume()]);
  const head = heading(show.title, { back: ["/counter", "Counter"], about: when(show) });
  if (!staffCanSell(show)) return [head, empty("This show is not on sale.")];

  const adder = quickAdd(show, plan, sale, () => map?.reveal(seatIds()));
  const seatIds = () => sale.items.flatMap((item) => item.seat_id ?? []);
  const { map, element } = liveMap(show, plan, signal, {
    pickable: "ab",
    selectedLabel: "In this sale",
    onPick: ([seat]) => pick(seat.id).catch((error) => toast(explain(error), "bad")),
    onChange: adder.showRemaining,
  });
  /** @param {number} seatId */
  const pick = async (seatId) => {
    await sale.toggleSeat(seatId);
    if (!seatIds().includes(seatId)) return;
    const { blocked, label, note } = await get(`/v1/shows/${id}/seats/${seatId}`);
    if (blocked || note) toast(`${label}${blocked ? " is blocked" : ""}${note ? `: ${note}` : "."}`, "warn");
  };
  const till = basket(show, sale);
  sale.onChange = () => {
    map?.setSelected(seatIds());
    till.update();
  };
  sale.onChange();
  const unfinished = orderId && [
    "The last sale was interrupted. ",
    link(`/orders/${orderId}`, "Check its order"),
    " before you sell again.",
  ];
  return [
    head,
    unfinished && h("p", { class: "notice warn" }, unfinished),
    columns([adder.element, element], till.element),
  ];
}

/**
 * Adds the best seats, or standing places, by number.
 * @param {Show} show
 * @param {Plan} plan
 * @param {Sale} sale
 * @param {() => void} onAdded
 */
function quickAdd(show, plan, sale, onAdded) {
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
    if (areaId) await sale.hold("area", { ...wish, area_id: areaId, mode: "all_or_nothing" });
    else await sale.hold("best-available", { ...wish, category });
    onAdded();
  };
  const controls = [field("How many", quantity), field("Where", where), field("Ticket type", type), submit("Add", "")];
  return {
    element: form(add, [h("div", { class: "quick-add" }, controls)], null),
    /** @param {import("../../lib/types.js").Availability} now */
    showRemaining: ({ areas }) =>
      offers.forEach(({ label, areaId }, index) => {
        const area = areas.find(({ id }) => id === areaId);
        if (area) where.options[index].text = `${label} (${area.remaining.toLocaleString()} left)`;
      }),
  };
}
