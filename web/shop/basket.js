// The buyer's side of a show's page: news, picked seats, reserved tickets, and the way to pay.

import { announce, fill, h } from "../lib/dom.js";
import { count, money } from "../lib/format.js";
import { checkoutForm, promoForm } from "./checkout.js";
import { Countdown } from "./countdown.js";
import { publicPrices } from "./offer.js";

/** @typedef {import("./booking.js").Booking} Booking */
/** @typedef {import("../lib/types.js").PlanSeat} PlanSeat */

/** @param {Booking} booking */
export function basket(booking) {
  const countdown = new Countdown(() => booking.refresh());
  const title = h("h2", { tabindex: -1 }, "Your tickets");
  const news = h("div", { tabindex: -1, class: "news" });
  const lines = h("div", { class: "stack" });
  const closing = h("div", { class: "stack" }, promoForm(booking), checkoutForm(booking));
  const panel = h(
    "section",
    { class: "card stack basket", "aria-label": "Your tickets" },
    h("div", { class: "row spread" }, title, countdown.element),
    news,
    lines,
    closing,
  );
  const bar = h("div", { class: "bar row spread" });
  /** @type {Booking["news"] | undefined} */
  let shownNews;

  const update = () => {
    const { cart, picks } = booking;
    const hadFocus = panel.contains(document.activeElement);
    countdown.set(cart.items.length ? cart.current?.expires_at : null);
    closing.hidden = cart.items.length === 0 || picks.length > 0;
    const nothing =
      cart.items.length + picks.length === 0 &&
      h(
        "p",
        { class: "muted" },
        "Nothing chosen yet. Pick your places, and we will keep them while you pay.",
      );
    fill(lines, earlierOrder(booking), nothing, reserved(booking), picked(booking));
    fill(bar, barContent(booking, title));
    if (hadFocus && !panel.contains(document.activeElement)) title.focus({ preventScroll: true });
    if (booking.news === shownNews) return;
    shownNews = booking.news;
    fill(news, notice(booking));
    // Focus has the news read out, and on a phone brings it up from below the map.
    if (shownNews) news.focus();
  };
  booking.addEventListener("change", update);
  update();

  let shownGone = "";
  booking.addEventListener("availability", () => {
    const gone = booking.picks
      .filter((seat) => isGone(booking, seat))
      .map((seat) => seat.label)
      .join("; ");
    if (gone === shownGone) return;
    shownGone = gone;
    if (gone) announce(`Just taken: ${gone}.`);
    update();
  });
  new IntersectionObserver(([entry]) => bar.classList.toggle("over-basket", entry.isIntersecting), {
    rootMargin: "0px 0px -160px",
  }).observe(panel);
  return [panel, bar];
}

/** @type {(booking: Booking, seat: PlanSeat) => boolean} */
function isGone({ availability, busy }, seat) {
  // While a hold is under way, the stream may be reporting that very hold.
  return availability !== null && availability.states[seat.id - 1] !== "a" && !busy.has("reserve");
}

/** @param {Booking} booking */
function notice(booking) {
  if (!booking.news) return null;
  const { tone, lines, offer } = booking.news;
  return h(
    "div",
    { class: `notice stack ${tone}` },
    lines.map((line) => h("p", {}, line)),
    offer && h("button", { class: "primary", onclick: () => booking.reserve(offer.seats) }, offer.text),
  );
}

/** @param {Booking} booking */
function earlierOrder({ order }) {
  if (order?.status !== "pending" && order?.status !== "paid") return null;
  const [text, action] =
    order.status === "paid"
      ? ["is paid", "See your tickets"]
      : ["is waiting for payment", "Pay or cancel it"];
  return h(
    "p",
    { class: "notice" },
    `Your order ${order.reference} ${text}. `,
    h("a", { href: `/order?id=${order.id}` }, action),
  );
}

/** @type {(label: string, detail: import("../lib/dom.js").Child, price: string, remove: () => void) => HTMLElement} */
function line(label, detail, price, remove) {
  return h(
    "li",
    { class: "line" },
    h("strong", {}, label),
    h("span", { class: "number" }, price),
    h("div", { class: "row muted small" }, detail),
    h(
      "button",
      {
        class: "quiet small",
        "data-key": `remove ${label}`,
        "aria-label": `Remove ${label}`,
        onclick: remove,
      },
      "Remove",
    ),
  );
}

/** @param {Booking} booking */
function reserved(booking) {
  const { show, cart } = booking;
  if (!cart.current || cart.items.length === 0) return null;
  const items = cart.items.map((item) => {
    const options = publicPrices(show, item.category).map((price) =>
      h(
        "option",
        { value: price.ticket_type },
        `${price.ticket_type} ${money(price.amount, show.currency, { short: true })}`,
      ),
    );
    const changing = [...booking.busy].findLast((action) => action.startsWith(`type ${item.id} `));
    const value = changing?.slice(`type ${item.id} `.length) ?? item.ticket_type;
    const menu = h(
      "select",
      { value, "data-key": `type ${item.id}`, "aria-label": `Ticket type for ${item.label}` },
      options,
    );
    menu.onchange = () => booking.setTicketType(item, menu.value);
    const saving =
      item.discount > 0 && h("span", { class: "badge good" }, `${money(item.discount, show.currency)} off`);
    return line(
      item.label,
      [options.length > 1 ? menu : item.category, saving],
      money(item.amount, show.currency),
      () => booking.release(item),
    );
  });
  return [
    h("ul", { class: "plain", "aria-label": "Reserved" }, items),
    h(
      "p",
      { class: "row spread total" },
      h("span", {}, "Total"),
      h("span", { class: "number" }, money(cart.current.total, show.currency)),
    ),
  ];
}

/** @type {(booking: Booking, seat: PlanSeat) => number} */
const priceOf = ({ show }, seat) => publicPrices(show, seat.category)[0]?.amount ?? 0;

/** @param {Booking} booking */
function picked(booking) {
  if (booking.picks.length === 0) return null;
  const items = booking.picks.map((seat) => {
    const detail = [
      seat.category,
      seat.accessible && ", wheelchair place",
      isGone(booking, seat) && h("span", { class: "badge bad" }, "Just taken"),
    ];
    return line(seat.label, detail, money(priceOf(booking, seat), booking.show.currency), () =>
      booking.toggle(seat),
    );
  });
  return [
    h("div", {}, h("h3", { class: "eyebrow" }, "Not reserved yet"), h("ul", { class: "plain" }, items)),
    reserveButton(booking, "wide"),
  ];
}

/** @type {(booking: Booking, size: string) => HTMLElement} */
function reserveButton(booking, size) {
  const attributes = {
    class: `primary ${size}`,
    "data-key": "reserve",
    "aria-disabled": booking.busy.has("reserve"),
  };
  return h(
    "button",
    { ...attributes, onclick: () => booking.reserve(booking.picks) },
    `Reserve ${count(booking.picks.length, "seat")}`,
  );
}

/**
 * On a phone the tickets are below the map, so a bar keeps the next step in sight.
 * @type {(booking: Booking, title: HTMLElement) => import("../lib/dom.js").Child}
 */
function barContent(booking, title) {
  const { cart, picks, show } = booking;
  const tickets = cart.items.length + picks.length;
  if (tickets === 0) return null;
  const total =
    cart.items.reduce((sum, item) => sum + item.amount, 0) +
    picks.reduce((sum, seat) => sum + priceOf(booking, seat), 0);
  return [
    h(
      "p",
      {},
      h("strong", {}, money(total, show.currency)),
      h("span", { class: "muted small" }, ` for ${count(tickets, "ticket")}`),
    ),
    picks.length
      ? reserveButton(booking, "")
      : h("button", { class: "primary", onclick: () => title.focus() }, "Check out"),
  ];
}
