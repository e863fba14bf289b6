// The hall on a show's page: the map, the other ways to choose, and what is left.

import { watchAvailability } from "../lib/availability.js";
import { announce, fill, h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { SeatMap } from "../lib/seatmap/index.js";
import { placeName } from "../lib/seat-names.js";
import { toggle } from "./actions.js";
import { bestSeatsForm, standingForms } from "./finders.js";
import { defaultPrices, priceLabel, publicPrices } from "./offer.js";

/** @typedef {import("./booking.js").Booking} Booking */

/**
 * For the show and the plan as they now are. It follows the seats until `signal` aborts.
 * @type {(booking: Booking, signal: AbortSignal) => HTMLElement}
 */
export function hall(booking, signal) {
  const { product, plan } = booking;
  const map = plan.seats.length > 0 ? seatMap(booking, signal) : null;
  const status = h("p", { class: "muted small" });
  const categories = [...new Set(plan.seats.map((seat) => seat.category))];
  const forStaff = new Set(categories.filter((name) => publicPrices(product, name).length === 0));
  const withheld = plan.seats.filter((seat) => forStaff.has(seat.category));
  /** @param {import("../lib/types.js").Availability} availability */
  const follow = (availability) => {
    booking.setAvailability(availability);
    const states = availability.states.split("");
    const count = availability.available - withheld.filter((seat) => states[seat.id - 1] === "a").length;
    for (const seat of withheld) states[seat.id - 1] = "b";
    map?.setStates(states.join(""));
    const none = states.includes("h") ? say("seats-all-on-hold") : say("seats-sold-out");
    if (map) fill(status, count ? say("seats-available", { count }) : none);
  };
  let shownLost = "";
  const markLostPicks = () => {
    const seats = booking.lostPicks.map(placeName).join("; ");
    if (seats === shownLost) return;
    shownLost = seats;
    if (seats) announce(say("just-taken.spoken", { seats }));
    booking.changed();
  };
  booking.addEventListener("availability", markLostPicks, { signal });
  watchAvailability(product.id, follow, { signal, onLive: (live) => fill(status, !live && say("reconnecting")) });
  return h(
    "section",
    { class: "stack" },
    h("div", { class: "row spread" }, h("h2", {}, map ? say("choose-seats") : say("choose-tickets")), status),
    map && [bestSeatsForm(booking), map.element],
    standingForms(booking, signal),
  );
}

/** @type {(booking: Booking, signal: AbortSignal) => SeatMap} */
function seatMap(booking, signal) {
  const { product, plan } = booking;
  const map = new SeatMap(plan, {
    onPick: ([{ id }]) => booking.seats([id]).forEach((seat) => toggle(booking, seat)),
    price: (category) => priceLabel(product, category),
    categories: defaultPrices(product).map((price) => price.category),
    selectedLabel: say("seat-yours"),
  });
  /** @param {import("./news.js").Place[]} [places] */
  const seatIds = (places = []) => places.flatMap((place) => place.seat_id ?? []);
  let shownNews = booking.news;
  const update = () => {
    const { news, picks, lostPicks, reservedSeats } = booking;
    const offered = seatIds(news?.offer?.wishes.filter((wish) => wish.productId === product.id));
    map.setSelected([...picks.filter((seat) => !lostPicks.includes(seat)), ...reservedSeats].map((seat) => seat.id));
    map.setSuggested(offered);
    if (news !== shownNews) map.reveal([...seatIds(news?.won), ...offered]);
    shownNews = news;
  };
  booking.addEventListener("change", update, { signal });
  update();
  return map;
}
