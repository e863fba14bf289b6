// The buyer's side of a show's page: news, picked seats, reserved tickets, and the way to pay.

import { announce, fill, h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
import { placeName } from "../lib/seat-names.js";
import { acceptOffer } from "./actions.js";
import { checkoutForm } from "./checkout.js";
import { sum } from "./cost.js";
import { Countdown } from "./countdown.js";
import { DonationForm } from "./donation.js";
import { costOfPick, pickedLines, reserveButton, reservedLines } from "./lines.js";
import { stateOf } from "./orders.js";
import { Progress } from "./progress.js";
import { PromoForm } from "./promo.js";

/** @typedef {import("./booking.js").Booking} Booking */

/** @param {Booking} booking */
export function basket(booking) {
  const countdown = new Countdown(() => booking.refresh());
  const progress = new Progress();
  const promo = new PromoForm(booking);
  const donation = new DonationForm(booking);
  const title = h("h2", { tabindex: -1 }, say("your-tickets"));
  const news = h("div", { tabindex: -1, class: "news" });
  const lines = h("div", { class: "stack" });
  const details = checkoutForm(booking, promo, donation);
  const closing = h("div", { class: "stack" }, promo.elements, donation.element, details);
  const panel = h(
    "section",
    { class: "card stack basket", "aria-label": say("your-tickets") },
    h("div", { class: "row spread" }, title, countdown.element),
    news,
    lines,
    closing,
    progress.element,
  );
  const bar = h("div", { class: "bar row spread" });
  /** @type {Booking["news"] | undefined} */
  let shownNews;

  const update = () => {
    const { cart, picks } = booking;
    const hadFocus = panel.contains(document.activeElement);
    countdown.set(cart.deadline, booking.show.time_zone);
    progress.set(booking.busy.size > 0);
    closing.hidden = cart.items.length === 0 || picks.length > booking.lostPicks.length;
    const isEmpty = cart.items.length + picks.length === 0 && !booking.news?.offer;
    const nothing = isEmpty && h("p", { class: "muted" }, say("basket-empty"));
    fill(lines, earlierOrder(booking), nothing, reservedLines(booking), pickedLines(booking));
    fill(bar, barContent(booking, title));
    if (hadFocus && !panel.contains(document.activeElement)) title.focus({ preventScroll: true });
    if (booking.news === shownNews) return;
    shownNews = booking.news;
    fill(news, notice(booking));
    // Focus has the news read out, and on a phone brings it up from below the map.
    if (shownNews?.isAside) announce(shownNews.lines.join(" "));
    else if (shownNews) news.focus();
  };
  booking.addEventListener("change", update);
  update();
  // Whoever comes back for their basket would otherwise land a long way above it.
  if (booking.news || booking.cart.order?.status === "pending") requestAnimationFrame(() => title.focus());

  let shownLost = "";
  booking.addEventListener("availability", () => {
    const seats = booking.lostPicks.map(placeName).join("; ");
    if (seats === shownLost) return;
    shownLost = seats;
    if (seats) announce(say("just-taken.spoken", { seats }));
    booking.changed();
  });
  new IntersectionObserver(([entry]) => bar.classList.toggle("over-basket", entry.isIntersecting), {
    rootMargin: "0px 0px -160px",
  }).observe(panel);
  return [panel, bar];
}

/** @param {Booking} booking */
function notice(booking) {
  if (!booking.news) return null;
  const { tone, lines, offer } = booking.news;
  return h(
    "div",
    { class: `notice stack ${tone}` },
    lines.map((line) => h("p", {}, line)),
    offer && h("button", { class: "primary", onclick: () => acceptOffer(booking) }, offer.text),
  );
}

/** @param {Booking} booking */
export function earlierOrder({ cart }) {
  const { order } = cart;
  if (!order) return null;
  const state = stateOf(order);
  const text = sayEach("earlier-order", { reference: order.reference })[state];
  const link = h("a", { href: `/order?id=${order.id}` }, sayEach("to-earlier-order")[state]);
  return text ? h("p", { class: "notice" }, `${text} `, link) : null;
}

/**
 * On a phone the tickets are below the map, so a bar keeps the next step in sight.
 * @type {(booking: Booking, title: HTMLElement) => import("../lib/dom.js").Child}
 */
function barContent(booking, title) {
  const { cart, lostPicks, show } = booking;
  const picks = booking.picks.filter((seat) => !lostPicks.includes(seat));
  const costs = [...cart.items, ...picks.map((seat) => costOfPick(booking, seat))];
  if (costs.length === 0) return null;
  const fees = sum(costs, ({ fee }) => fee);
  const total = sum(costs, ({ amount }) => amount) + fees + cart.donation;
  const [feeText, donation] = [fees, cart.donation].map((amount) => money(amount, show.currency, { short: true }));
  const includes = sayEach("total-includes", { fees: feeText, donation });
  const extras = cart.donation > 0 ? includes[fees > 0 ? "both" : "donation"] : fees > 0 && includes.fees;
  return [
    h(
      "p",
      {},
      h("strong", {}, say("total-for-tickets", { total: money(total, show.currency), count: costs.length })),
      extras && h("span", { class: "muted split" }, extras),
    ),
    picks.length
      ? reserveButton(booking, "")
      : h("button", { class: "primary", onclick: () => title.focus() }, say("check-out")),
  ];
}
