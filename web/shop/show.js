// A show's page: the hall on one side, the buyer's tickets on the other.

import { api, isProblem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { dotted } from "../lib/format.js";
import { keepFresh } from "../lib/fresh.js";
import { say } from "../lib/messages.js";
import { basket, earlierOrder } from "./basket.js";
import { Booking } from "./booking.js";
import { message, when } from "./frame.js";
import { hall } from "./hall.js";
import { whyNotOnSale } from "./offer.js";

/** The seats are streamed. This is for prices and dates, which a hold also checks. */
const REREAD_MS = 30_000;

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
  await booking.readCart();
  keepFresh(() => booking.refresh(), { everyMs: REREAD_MS });
  return page(booking);
}

/** @param {Booking} booking */
function page(booking) {
  const [heading, notices, seating] = [h("header", { class: "stack" }), h("div", { class: "stack" }), h("div")];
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
    document.title = dotted(show.title, show.venue || say("box-office"));
    fill(
      heading,
      h("p", { class: "eyebrow" }, show.venue),
      h("h1", {}, show.title),
      h("p", { class: "facts" }, when(show)),
      show.description && h("p", { class: "muted description" }, show.description),
    );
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
