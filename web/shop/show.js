// A show's page: the hall on one side, the buyer's tickets on the other.

import { api, isProblem } from "../lib/api.js";
import { watchAvailability } from "../lib/availability.js";
import { serverNow } from "../lib/clock.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { SeatMap } from "../lib/seatmap/index.js";
import { basket } from "./basket.js";
import { Booking } from "./booking.js";
import { bestSeatsForm, standingForms } from "./finders.js";
import { message, when } from "./frame.js";
import { defaultPrices, priceLabel, publicPrices, whyNotOnSale } from "./offer.js";

/** @param {string} id */
export async function showPage(id) {
  const path = `/v1/shows/${encodeURIComponent(id)}`;
  /** @type {[import("../lib/types.js").Show, import("../lib/types.js").Plan]} */
  let loaded;
  try {
    loaded = await Promise.all([api("GET", path), api("GET", `${path}/plan`)]);
  } catch (error) {
    if (!isProblem(error, 404)) throw error;
    return message(
      "We cannot find that show",
      "The link may be incomplete, or the show may not be on sale yet.",
    );
  }
  const [show, plan] = loaded;
  document.title = `${show.title} · ${show.venue || "Box office"}`;
  const booking = new Booking(show, plan);
  await booking.load();
  document.addEventListener("visibilitychange", () => document.hidden || booking.refresh());

  const page = h("div", { class: "stack show" });
  const heading = h(
    "header",
    { class: "stack" },
    h("p", { class: "eyebrow" }, show.venue),
    h("h1", {}, show.title),
    h("p", { class: "facts" }, when(show)),
    show.description && h("p", { class: "muted description" }, show.description),
  );
  // A cart that was filled in time can still be bought after sales close.
  const closed = () => (show.status === "cancelled" || booking.cart.items.length === 0) && whyNotOnSale(show);
  const open = () => fill(page, heading, h("div", { class: "booking" }, hall(booking), basket(booking)));
  if (!closed()) {
    open();
    return page;
  }
  fill(page, heading, h("p", { class: "notice warn" }, closed()));
  if (show.sales_start && serverNow() < Date.parse(show.sales_start)) {
    const waiting = setInterval(() => {
      if (closed()) return;
      clearInterval(waiting);
      open();
    }, 1000);
  }
  return page;
}

/** @param {Booking} booking */
function hall(booking) {
  const { show, plan } = booking;
  const hasSeats = plan.seats.length > 0;
  const status = h("p", { class: "muted small" });
  booking.addEventListener("availability", () => {
    const free = booking.availability?.available ?? 0;
    const none = booking.availability?.held
      ? "No seats are free, but those on hold may come back"
      : "Seats are sold out";
    if (hasSeats) fill(status, free ? `${count(free, "seat")} available` : none);
  });
  watchAvailability(show.id, (availability) => booking.setAvailability(availability), {
    onLive: (live) => fill(status, !live && "Reconnecting…"),
  });
  return h(
    "section",
    { class: "stack" },
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, hasSeats ? "Choose your seats" : "Choose your tickets"),
      status,
    ),
    hasSeats && [bestSeatsForm(booking), seatMap(booking)],
    standingForms(booking),
  );
}

/** @param {Booking} booking */
function seatMap(booking) {
  const { show, plan } = booking;
  const map = new SeatMap(plan, {
    onPick: ([seat]) => booking.toggle(seat),
    price: (category) => priceLabel(show, category),
    categories: defaultPrices(show).map((price) => price.category),
    selectedLabel: "Yours",
  });
  const staffOnly = new Set(
    [...new Set(plan.seats.map((seat) => seat.category))].filter(
      (name) => publicPrices(show, name).length === 0,
    ),
  );
  const withheld = plan.seats.filter((seat) => staffOnly.has(seat.category));
  booking.addEventListener("availability", () => {
    const states = booking.availability?.states.split("") ?? [];
    for (const seat of withheld) states[seat.id - 1] = "b";
    map.setStates(states.join(""));
  });

  /** @param {{ id: number }[]} seats */
  const ids = (seats) => seats.map((seat) => seat.id);
  let shownNews = booking.news;
  const update = () => {
    const { news } = booking;
    const offered = news?.offer?.seats ?? [];
    map.setSelected(ids([...booking.picks, ...booking.reservedSeats]));
    map.setSuggested(ids(offered));
    if (news !== shownNews) map.reveal(ids([...(news?.won ?? []), ...offered]));
    shownNews = news;
  };
  booking.addEventListener("change", update);
  update();
  return map.element;
}
