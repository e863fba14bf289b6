// The basket: news, picked seats, reserved tickets, and the way to pay.

import { announce, fill, h } from "../lib/dom.js";
import { say, sayEach } from "../lib/messages.js";
import { reserve } from "./actions.js";
import { Booking } from "./booking.js";
import { calledOffNotice } from "./called-off.js";
import { checkoutForm } from "./checkout.js";
import { productIdOf } from "./contents.js";
import { Countdown } from "./countdown.js";
import { DonationForm } from "./donation.js";
import { pickedLines } from "./lines.js";
import { datesOf } from "./offer.js";
import { stateOf } from "./orders.js";
import { Progress } from "./progress.js";
import { PromoForm } from "./promo.js";
import { reservedLines } from "./reserved.js";
import { waysOn } from "./spent.js";

/** @typedef {import("./shopping.js").Shopping} Shopping */

/** @param {Shopping} shopping */
export function basket(shopping) {
  const booking = shopping instanceof Booking ? shopping : null;
  const countdown = new Countdown(() => shopping.refresh());
  const progress = new Progress();
  const promo = new PromoForm(shopping);
  const donation = new DonationForm(shopping);
  const title = h("h2", { tabindex: -1 }, say("your-tickets"));
  const news = h("div", { tabindex: -1, class: "news" });
  const lines = h("div", { class: "stack" });
  const details = checkoutForm(shopping, promo, donation);
  const closing = h("div", { class: "stack" }, promo.elements, donation.element, details);
  const element = h(
    "section",
    { class: "card stack basket", "aria-label": say("your-tickets") },
    h("div", { class: "row spread" }, title, countdown.element),
    news,
    calledOffNotice(shopping),
    lines,
    closing,
    progress.element,
  );
  /** @type {Shopping["news"] | undefined} */
  let shownNews;

  const update = () => {
    const { cart, catalogue } = shopping;
    const { picks = [], lostPicks = [] } = booking ?? {};
    const hadFocus = element.contains(document.activeElement);
    countdown.set(cart.deadline, catalogue.get(cart.items[0]?.show_id).time_zone);
    progress.set(shopping.busy.size > 0);
    closing.hidden = cart.items.length === 0 || picks.length > lostPicks.length;
    const isEmpty = cart.items.length + picks.length === 0 && !shopping.news?.offer;
    const nothing = isEmpty && [
      h("p", { class: "muted" }, say("basket-empty")),
      !booking && h("a", { class: "button", href: "/" }, say("see-whats-on")),
    ];
    const parts = [reservedLines(shopping), booking && pickedLines(booking)];
    // Other shows' tickets would push the picks and their button out of sight.
    if (cart.items.some((item) => productIdOf(item) !== booking?.product.id)) parts.reverse();
    fill(lines, earlierOrder(shopping), nothing, ...parts);
    if (hadFocus && !element.contains(document.activeElement)) title.focus({ preventScroll: true });
    if (shopping.news === shownNews) return;
    shownNews = shopping.news;
    fill(news, notice(shopping));
    // Focus has the news read out, and on a phone brings it up from below the map.
    if (shownNews?.isAside) announce(shownNews.lines.join(" "));
    else if (shownNews) news.focus();
  };
  shopping.addEventListener("change", update);
  update();
  return { element, focus: () => title.focus() };
}

/** @param {Shopping} shopping */
function notice(shopping) {
  if (!shopping.news) return null;
  const { tone, lines, offer, spent, unmet } = shopping.news;
  return h(
    "div",
    { class: `notice stack ${tone}` },
    lines.map((line) => h("p", {}, line)),
    offer && h("button", { class: "primary", onclick: () => reserve(shopping, offer.wishes, offer) }, offer.text),
    unmet && h("button", { onclick: () => shopping.dispatchEvent(new Event("join")) }, say("list-join.instead")),
    spent && waysOn(shopping, spent),
  );
}

/** @type {(shopping: Shopping, items: { show_id: string }[]) => boolean} Whether any is for the page's dates. */
export const isAbout = ({ product }, items) =>
  !product || datesOf(product).some(({ id }) => items.some((item) => item.show_id === id));

/** @param {Shopping} shopping One that is done with is mentioned only on the pages of its own shows. */
export function earlierOrder(shopping) {
  const { order } = shopping.cart;
  if (!order) return null;
  const state = stateOf(order);
  if (["paid", "refunded"].includes(state) && !isAbout(shopping, order.tickets)) return null;
  const text = sayEach("earlier-order", { reference: order.reference })[state];
  const link = h("a", { href: `/order?id=${order.id}` }, sayEach("to-earlier-order")[state]);
  return text ? h("p", { class: "notice" }, `${text} `, link) : null;
}
