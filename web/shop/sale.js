// What the pages of a show and of a package share: the hall on one side, the basket on the other.

import { fill, h } from "../lib/dom.js";
import { dotted } from "../lib/format.js";
import { keepFresh } from "../lib/fresh.js";
import { say } from "../lib/messages.js";
import { isPresale, whyNotOpen } from "./access.js";
import { emptyBasket } from "./actions.js";
import { bar } from "./bar.js";
import { basket, earlierOrder, isAbout } from "./basket.js";
import { waitingBasket } from "./basket-page.js";
import { Booking } from "./booking.js";
import { calledOffLines } from "./called-off.js";
import { Catalogue } from "./catalogue.js";
import { itemsOf } from "./contents.js";
import { message, setTitle } from "./frame.js";
import { hall } from "./hall.js";
import { datesOf } from "./offer.js";
import { PresaleForm } from "./presale.js";
import { Rooms } from "./room/rooms.js";
import { queueStrips } from "./room/strip.js";
import { REREAD_MS } from "./shopping.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** A longer description is folded away, or on a phone it would push the seats out of sight. */
const SHORT_DESCRIPTION = 160;

/** @param {import("./catalogue.js").Reference} reference Null if there is no such thing. */
export async function openBooking(reference) {
  const catalogue = new Catalogue();
  await catalogue.read([reference]);
  const product = catalogue.get(reference.package_id ?? reference.show_id ?? "");
  if (product.isGone) return null;
  return new Booking(catalogue, product, await catalogue.planOf(product));
}

/** @type {(title: string, text: string) => Promise<Child>} */
export const unknownPage = async (title, text) => [queueStrips(), await waitingBasket(), message(title, text)];

/** @type {(text: string, summary: string) => Child} */
export function description(text, summary) {
  const paragraph = text && h("p", { class: "muted description" }, text);
  return text.length > SHORT_DESCRIPTION ? h("details", {}, h("summary", {}, summary), paragraph) : paragraph;
}

/** @type {(booking: Booking, introduction: (product: Booking["product"]) => Child) => Promise<Child>} */
export async function salePage(booking, introduction) {
  const presale = new PresaleForm(booking);
  const rooms = new Rooms(booking);
  await Promise.all([presale.start(), rooms.start()]);
  booking.isWaiting = rooms.isWaiting;
  const [heading, notices, seating] = [h("header"), h("div", { class: "stack" }), h("div")];
  const tickets = basket(booking);
  const sale = h("div", { class: "booking" }, seating, tickets.element, bar(booking, tickets));
  const page = h("div", { class: "stack show" }, heading, notices, presale.element, rooms.element, sale);
  let [drawn, drawing] = ["", new AbortController()];
  const draw = () => {
    rooms.update();
    if (booking.isWaiting !== rooms.isWaiting) return booking.setWaiting(rooms.isWaiting);
    const { product, plan, cart, news, isWaiting } = booking;
    const isCancelled = datesOf(product).some((show) => show.status === "cancelled");
    // A cart that was filled in time can still be changed and bought after sales close.
    const closed = (isCancelled || itemsOf(product, cart.items).length === 0) && whyNotOpen(product);
    const clash = !closed && booking.isInOtherCurrency && cart.current?.currency;
    const hasBasket = cart.items.length > 0 || Boolean(news?.offer) || calledOffLines(booking).length > 0;
    sale.hidden = Boolean(closed || isWaiting) && !hasBasket;
    presale.update();
    if (sale.hidden && news?.accessRefusal) {
      presale.refuse(news.accessRefusal);
      booking.news = null;
    }
    setTitle(dotted(rooms.headline, product.title), product.venue);
    const earlier = sale.hidden && earlierOrder(booking);
    // With an access code the seats come first, and the draw is there for whoever wants more.
    const isRoomLast = isPresale(product) && !isWaiting;
    const parts = [closed, clash, sale.hidden, isWaiting, isRoomLast, earlier && earlier.textContent];
    const state = [product.etag, plan.etag, ...parts.map((part) => part || "")].join();
    if (state === drawn) return;
    drawn = state;
    drawing.abort();
    drawing = new AbortController();
    fill(heading, introduction(product));
    fill(
      notices,
      closed && h("p", { class: "notice warn" }, closed),
      earlier,
      clash && currencyNotice(booking, clash, tickets.focus),
    );
    [notices.hidden, seating.hidden] = [!notices.hasChildNodes(), Boolean(closed || clash || isWaiting)];
    if (isRoomLast !== (page.lastChild === rooms.element)) sale[isRoomLast ? "after" : "before"](rooms.element);
    fill(seating, !seating.hidden && hall(booking, drawing.signal));
  };
  booking.addEventListener("change", draw);
  rooms.onChange = draw;
  // Sales open and close by the clock.
  setInterval(draw, 1000);
  draw();
  // A crowd that is only waiting has nothing to keep fresh, and the room tells it what changes.
  keepFresh(async () => (booking.isWaiting && sale.hidden) || booking.refresh(), { everyMs: REREAD_MS });
  // Whoever comes back for their basket would otherwise land a long way above it.
  const isAwaited = booking.news || booking.cart.order?.status === "pending";
  if (isAwaited && isAbout(booking, booking.cart.current?.items ?? [])) requestAnimationFrame(tickets.focus);
  return [queueStrips(datesOf(booking.product).map(({ id }) => id)), page];
}

/** @type {(booking: Booking, other: string, toBasket: () => void) => HTMLElement} */
function currencyNotice(booking, other, toBasket) {
  return h(
    "div",
    { class: "notice warn stack" },
    h("p", {}, say("basket.currency", { currency: booking.product.currency, other })),
    h(
      "p",
      { class: "row" },
      h("button", { class: "primary", onclick: toBasket }, say("basket.finish")),
      h("button", { onclick: () => emptyBasket(booking) }, say("basket.empty")),
    ),
  );
}
