// The hall on a show's or a package's page: the map, the other ways to choose, and what is left.

import { api } from "../lib/api.js";
import { watchAvailability } from "../lib/availability.js";
import { announce, fill, h } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { say } from "../lib/messages.js";
import { SeatMap } from "../lib/seatmap/index.js";
import { placeName } from "../lib/seat-names.js";
import { toggle } from "./actions.js";
import { bestSeatsForm, standingForms } from "./finders.js";
import { listInHall } from "./list/in-hall.js";
import { datesOf, defaultPrices, priceLabel, publicPrices } from "./offer.js";

/** @typedef {import("./booking.js").Booking} Booking */

const POLL_MS = 4000;
/** The server's answer can be this old. */
const CACHED_MS = 500;

/**
 * For the product and the plan as they now are. It follows the seats until `signal` aborts.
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
  const onLive = (/** @type {boolean} */ live) => fill(status, !live && say("reconnecting"));
  if (product.dates) pollPackage(booking, follow, signal, onLive);
  else watchAvailability(product.id, follow, { signal, onLive });
  const list = listInHall(booking, signal);
  const limit = Math.min(...datesOf(product).map((show) => show.max_seats_per_buyer ?? Infinity));
  return h(
    "section",
    { class: "stack" },
    h("div", { class: "row spread" }, h("h2", {}, map ? say("choose-seats") : say("choose-tickets")), status),
    product.dates && h("p", { class: "muted small" }, say("package.map")),
    limit < Infinity && h("p", { class: "muted small" }, say("buyer-limit", { count: limit })),
    map && [bestSeatsForm(booking), list, map.element],
    standingForms(booking, signal),
    !map && list,
  );
}

/**
 * A package has no stream.
 * @param {Booking} booking
 * @param {(availability: import("../lib/types.js").Availability) => void} follow
 * @param {AbortSignal} signal
 * @param {(live: boolean) => void} onLive
 */
function pollPackage(booking, follow, signal, onLive) {
  const path = `/v1/packages/${booking.product.id}/availability`;
  let [shown, { places }] = ["", booking.cart];
  const read = async () => {
    const now = await api("GET", path, { retry: false }).catch(() => null);
    if (signal.aborted || now?.states === shown) return;
    shown = now?.states ?? "";
    if (now) follow(now);
    else onLive(false);
  };
  const readNow = keepFresh(read, { everyMs: POLL_MS, signal });
  // A seat that the buyer gives up must not look like somebody else's until the next poll.
  const afterChange = () => {
    if (places !== booking.cart.places) setTimeout(readNow, CACHED_MS);
    places = booking.cart.places;
  };
  booking.addEventListener("change", afterChange, { signal });
  readNow();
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
