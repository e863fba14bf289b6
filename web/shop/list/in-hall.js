// The waiting list beside the map: folded away, until the buyer cannot have what they came for.

import { publicPrices } from "../offer.js";
import { hasList, JoinForm } from "./join.js";

/** @typedef {import("../booking.js").Booking} Booking */

/** @type {(booking: Booking, signal: AbortSignal) => HTMLElement | null} */
export function listInHall(booking, signal) {
  if (!hasList(booking.product)) return null;
  const form = new JoinForm(booking.product);
  form.setPlan(booking.plan);
  let wasFull = false;
  const followSeats = () => {
    // Whoever has the last seats, or is just getting them, needs no list.
    const isFull = booking.busy.size + booking.onMap(booking.cart.items).length === 0 && isNothingLeft(booking);
    if (isFull && !wasFull) form.unfold();
    wasFull = isFull;
  };
  let unmet = booking.news?.unmet;
  const followNews = () => {
    if (booking.news?.unmet === unmet) return;
    unmet = booking.news?.unmet;
    if (!unmet) return;
    form.unfold(unmet);
    // On a phone that has pushed the news down.
    document.activeElement?.scrollIntoView({ block: "nearest" });
  };
  booking.addEventListener("availability", followSeats, { signal });
  booking.addEventListener("change", followNews, { signal });
  booking.addEventListener("join", () => form.focus(), { signal });
  return form.element;
}

/** @param {Booking} booking */
function isNothingLeft({ product, plan, availability }) {
  if (!availability) return false;
  const isSold = (/** @type {{ category: string }} */ { category }) => publicPrices(product, category).length > 0;
  const open = new Set(availability.areas.flatMap(({ id, remaining }) => (remaining > 0 ? id : [])));
  return (
    !plan.seats.some((seat) => availability.states[seat.id - 1] === "a" && isSold(seat)) &&
    !plan.areas.some((area) => open.has(area.id) && isSold(area))
  );
}
