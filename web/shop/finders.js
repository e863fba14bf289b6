// Reserving without the map: the best seats together, and standing places.

import { field, fill, h } from "../lib/dom.js";
import { dotted, sameName } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { reserveBest, reserveStanding } from "./actions.js";
import { mostPlaces } from "./limits.js";
import { defaultPrices, priceLabel, publicPrices } from "./offer.js";

/** @typedef {import("./booking.js").Booking} Booking */

const LONGEST_MENU = 100;

/** @type {(booking: Booking, name: (count: number) => string, usual: number) => HTMLSelectElement} */
function quantityMenu({ product }, name, usual) {
  const length = Math.min(mostPlaces(product), LONGEST_MENU);
  const options = Array.from({ length }, (_, index) => h("option", { value: index + 1 }, name(index + 1)));
  return h("select", { value: Math.min(usual, length) }, options);
}

/** @param {Booking} booking */
export function bestSeatsForm(booking) {
  const { product, plan } = booking;
  const seated = [...new Set(plan.seats.map((seat) => seat.category))];
  const categories = defaultPrices(product)
    .map((price) => price.category)
    .filter((name) => seated.some((other) => sameName(name, other)));
  const quantity = quantityMenu(booking, (count) => say("seats", { count }), 2);
  const category = h(
    "select",
    {},
    h("option", { value: "" }, say("best-seats.any-price")),
    categories.map((name) => h("option", { value: name }, `${name} ${priceLabel(product, name)}`)),
  );
  const wheelchair = h("input", { type: "checkbox" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    reserveBest(booking, {
      quantity: Number(quantity.value),
      category: category.value || undefined,
      accessible_quantity: Number(wheelchair.checked),
    });
  };
  return h(
    "form",
    { class: "finder", "aria-label": say("best-seats"), onsubmit },
    field(say("best-seats.quantity"), quantity),
    categories.length > 1 && field(say("best-seats.price"), category),
    plan.seats.some((seat) => seat.accessible) &&
      h("label", { class: "check small" }, wheelchair, say("best-seats.wheelchair")),
    h("button", {}, say("best-seats.find")),
  );
}

/** @type {(booking: Booking, signal: AbortSignal) => HTMLElement[]} */
export function standingForms(booking, signal) {
  const { product, plan } = booking;
  return plan.areas
    .filter((area) => publicPrices(product, area.category).length > 0)
    .map((area) => {
      const quantity = quantityMenu(booking, (count) => say("places", { count }), 1);
      const facts = h("p", { class: "muted small" });
      const update = () => {
        const count = booking.availability?.areas.find(({ id }) => id === area.id)?.remaining;
        const left = count !== undefined && say("standing.left", { count });
        fill(facts, dotted(say("standing"), priceLabel(product, area.category), left));
      };
      booking.addEventListener("availability", update, { signal });
      update();
      /** @param {Event} event */
      const onsubmit = (event) => {
        event.preventDefault();
        reserveStanding(booking, area.id, Number(quantity.value));
      };
      quantity.setAttribute("aria-label", say("standing.quantity", { area: area.name }));
      return h(
        "form",
        { class: "card row spread", "aria-label": area.name, onsubmit },
        h("div", {}, h("h3", {}, area.name), facts),
        h("div", { class: "row" }, quantity, h("button", {}, say("standing.add"))),
      );
    });
}
