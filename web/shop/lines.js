// One line of the basket, and the seats that are only picked.

import { h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { placeLabel, placeName } from "../lib/seat-names.js";
import { reservePicks, toggle } from "./actions.js";
import { costOf, stackedPrice } from "./cost.js";
import { publicPrices } from "./offer.js";

/** @typedef {import("./booking.js").Booking} Booking */
/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * @param {{ label: string, accessible: boolean }} place
 * @param {{ detail: Child, price: Child, remove: () => void, name?: string, more?: Child }} parts
 */
export function line(place, { detail, price, remove, name = placeName(place), more }) {
  const wheelchair = place.accessible && h("span", { class: "badge" }, say("wheelchair-place"));
  const spoken = say("remove.spoken", { place: name });
  return h(
    "li",
    { class: "line" },
    h("strong", {}, placeLabel(place)),
    h("span", { class: "number" }, price),
    more,
    h("div", { class: "row muted small" }, detail, wheelchair),
    h("button", { class: "quiet small", "data-key": spoken, "aria-label": spoken, onclick: remove }, say("remove")),
  );
}

/** @type {(booking: Booking, seat: import("../lib/types.js").PlanSeat) => import("./cost.js").Cost} */
export const costOfPick = ({ product }, seat) =>
  costOf(publicPrices(product, seat.category)[0]?.amount ?? 0, product.ticket_fee);

/** @param {Booking} booking */
export function pickedLines(booking) {
  const { picks, lostPicks, product } = booking;
  if (picks.length === 0) return null;
  const lines = picks.map((seat) =>
    line(seat, {
      detail: [seat.category, lostPicks.includes(seat) && h("span", { class: "badge bad" }, say("just-taken"))],
      price: stackedPrice(costOfPick(booking, seat), product.currency),
      remove: () => toggle(booking, seat),
    }),
  );
  return [
    h("div", {}, h("h3", { class: "eyebrow" }, say("not-reserved")), h("ul", { class: "plain" }, lines)),
    reserveButton(booking, "wide"),
  ];
}

/** @type {(booking: Booking, size: string) => HTMLElement} */
export function reserveButton(booking, size) {
  const attributes = { class: `primary ${size}`, "data-key": "reserve", "aria-disabled": booking.busy.has("reserve") };
  const text = say("reserve-seats", { count: booking.picks.length });
  return h("button", { ...attributes, onclick: () => reservePicks(booking) }, text);
}
