// Reserving without the map: the best seats together, and standing places.

import { field, fill, h } from "../lib/dom.js";
import { count, sameName } from "../lib/format.js";
import { defaultPrices, priceLabel, publicPrices } from "./offer.js";

/** @typedef {import("./booking.js").Booking} Booking */

const LONGEST_MENU = 100;

/** @type {(booking: Booking, noun: string, usual: number) => HTMLSelectElement} */
function quantityMenu({ show }, noun, usual) {
  const length = Math.min(show.max_seats_per_cart, LONGEST_MENU);
  const options = Array.from({ length }, (_, index) =>
    h("option", { value: index + 1 }, count(index + 1, noun)),
  );
  return h("select", { value: Math.min(usual, length) }, options);
}

/** @param {Booking} booking */
export function bestSeatsForm(booking) {
  const { show, plan } = booking;
  const seated = [...new Set(plan.seats.map((seat) => seat.category))];
  const categories = defaultPrices(show)
    .map((price) => price.category)
    .filter((name) => seated.some((other) => sameName(name, other)));
  const quantity = quantityMenu(booking, "seat", 2);
  const category = h(
    "select",
    {},
    h("option", { value: "" }, "Any price"),
    categories.map((name) => h("option", { value: name }, `${name} ${priceLabel(show, name)}`)),
  );
  const wheelchair = h("input", { type: "checkbox" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    booking.reserveBest({
      quantity: Number(quantity.value),
      category: category.value || undefined,
      accessible_quantity: Number(wheelchair.checked),
    });
  };
  return h(
    "form",
    { class: "finder", "aria-label": "Best seats together", onsubmit },
    field("How many", quantity),
    categories.length > 1 && field("Price", category),
    plan.seats.some((seat) => seat.accessible) &&
      h("label", { class: "check small" }, wheelchair, "With a wheelchair place"),
    h("button", {}, "Find best seats"),
  );
}

/** @param {Booking} booking */
export function standingForms(booking) {
  const { show, plan } = booking;
  return plan.areas
    .filter((area) => publicPrices(show, area.category).length > 0)
    .map((area) => {
      const quantity = quantityMenu(booking, "place", 1);
      const left = h("span");
      booking.addEventListener("availability", () => {
        const remaining = booking.availability?.areas.find(({ id }) => id === area.id)?.remaining ?? 0;
        fill(left, remaining ? ` · ${remaining.toLocaleString()} left` : " · none left");
      });
      /** @param {Event} event */
      const onsubmit = (event) => {
        event.preventDefault();
        booking.reserveStanding(area, Number(quantity.value));
      };
      quantity.setAttribute("aria-label", `Places in ${area.name}`);
      return h(
        "form",
        { class: "card row spread", "aria-label": area.name, onsubmit },
        h(
          "div",
          {},
          h("h3", {}, area.name),
          h("p", { class: "muted small" }, `Unnumbered places · ${priceLabel(show, area.category)}`, left),
        ),
        h("div", { class: "row" }, quantity, h("button", {}, "Add places")),
      );
    });
}
