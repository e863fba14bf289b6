// A show's page: the hall on one side, the buyer's tickets on the other.

import { api, isProblem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { say } from "../lib/messages.js";
import { basket, earlierOrder } from "./basket.js";
import { Booking } from "./booking.js";
import { message, setTitle, when } from "./frame.js";
import { hall } from "./hall.js";
import { whyNotOnSale } from "./offer.js";
import { poster, runningTime } from "./poster.js";

/** @typedef {import("../lib/types.js").Production} Production */

/** The seats are streamed. This is for prices and dates, which a hold also checks. */
const REREAD_MS = 30_000;
/** A longer description is folded away, or on a phone it would push the seats out of sight. */
const SHORT_DESCRIPTION = 160;

/** @param {string} id */
export async function showPage(id) {
  const path = `/v1/shows/${encodeURIComponent(id)}`;
  let booking;
  try {
    booking = new Booking(...(await Promise.all([api("GET", path), api("GET", `${path}/plan`)])));
  } catch (error) {
    if (!isProblem(error, 404)) throw error;
    return message(say("show-unknown"), say("show-unknown.text"));
  }
  const [production] = await Promise.all([productionOf(booking.show), booking.readCart()]);
  keepFresh(() => booking.refresh(), { everyMs: REREAD_MS });
  return page(booking, production);
}

/** @type {(show: Booking["show"]) => Promise<Production | null>} Seats can be sold without it. */
const productionOf = async ({ production_id }) =>
  production_id && api("GET", `/v1/productions/${production_id}`, { retry: false }).catch(() => null);

/** @type {(show: Booking["show"], production: Production | null) => import("../lib/dom.js").Child} */
function introduction(show, production) {
  const href = `/?production=${show.production_id}`;
  const length = production && runningTime(production);
  const text = show.description && h("p", { class: "muted description" }, show.description);
  const isLong = show.description.length > SHORT_DESCRIPTION;
  return [
    production?.poster && h("a", { href, tabindex: -1, "aria-hidden": true }, poster(production)),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "eyebrow" }, show.venue),
      h("h1", {}, show.title),
      h("p", { class: "facts" }, when(show)),
      show.production_id &&
        h("p", { class: "row muted small" }, length && h("span", {}, length), h("a", { href }, say("other-dates"))),
      isLong ? h("details", {}, h("summary", {}, say("about-show")), text) : text,
    ),
  ];
}

/** @type {(booking: Booking, production: Production | null) => HTMLElement} */
function page(booking, production) {
  const [heading, notices, seating] = [h("header"), h("div", { class: "stack" }), h("div")];
  const sale = h("div", { class: "booking" }, seating, basket(booking));
  let [drawn, drawing] = ["", new AbortController()];
  const draw = () => {
    const { show, plan, cart } = booking;
    // A cart that was filled in time can still be bought after sales close.
    const closed = (show.status === "cancelled" || cart.items.length === 0) && whyNotOnSale(show);
    const state = [show.etag, plan.etag, closed || ""].join();
    if (state === drawn) return;
    drawn = state;
    drawing.abort();
    drawing = new AbortController();
    setTitle(show.title, show.venue);
    fill(heading, introduction(show, production?.id === show.production_id ? production : null));
    fill(notices, closed && [h("p", { class: "notice warn" }, closed), earlierOrder(booking)]);
    fill(seating, !closed && hall(booking, drawing.signal));
    [notices.hidden, sale.hidden] = [!closed, Boolean(closed)];
  };
  booking.addEventListener("change", draw);
  // Sales open and close by the clock.
  setInterval(draw, 1000);
  draw();
  return h("div", { class: "stack show" }, heading, notices, sale);
}
