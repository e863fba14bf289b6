// What the buyer's pages have in common.

import { loadShop } from "../lib/clock.js";
import { byId, fill, h } from "../lib/dom.js";
import { date, time } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
import { refusalText } from "../lib/refusal.js";
import { forgetBuyer, onBuyerForgotten } from "./storage.js";

/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {() => Promise<Child>} render */
export async function startPage(render) {
  // Back can restore a page as it was left, with a cart that has since become an order.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("click", ignoreSecondClick, { capture: true });
  onBuyerForgotten(leave);
  fill(byId("nav"), h("a", { href: "/" }, say("whats-on")));
  try {
    fill(byId("main"), await render());
  } catch (error) {
    const again = h("button", { class: "primary", onclick: () => location.reload() }, say("try-again"));
    fill(byId("main"), message(say("page-failed"), explain(error), again));
  }
}

/** Reads what the shop offers, sets the clock by it, and adds a demo's links to the page. */
export async function openShop() {
  const shop = await loadShop();
  const links = [h("a", { href: "/race" }, say("link-races")), h("a", { href: "/docs" }, say("link-api"))];
  if (shop.demo) byId("nav").append(...links);
  return shop;
}

/**
 * The first half of a double click can be answered before the second lands, which would then
 * reserve twice, or hit whatever button has taken its place.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const button = event.target instanceof Element && event.target.closest("button");
  if (event.detail < 2 || !button || button.closest(".seatmap")) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A whole page that says one thing.
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement} [action]
 */
export function message(title, text, action = h("a", { class: "button", href: "/" }, say("see-whats-on"))) {
  return h(
    "div",
    { class: "stack message" },
    h("h1", {}, title),
    h("p", { class: "muted" }, text),
    h("p", {}, action),
  );
}

function leave() {
  forgetBuyer();
  location.replace("/");
}

export function forgetOffer() {
  const onclick = () => confirm(say("forget-orders.confirm")) && leave();
  return h(
    "p",
    { class: "row small muted no-print" },
    say("forget-orders.prompt"),
    h("button", { class: "small", onclick }, say("forget-orders")),
  );
}

/** @param {unknown} error */
export const explain = (error) =>
  refusalText(error, /** @type {import("../lib/refusal.js").Refusals} */ (sayEach("refusal")));

/**
 * The date and time on the venue's own clock.
 * @param {Show} show
 */
export function when(show) {
  return h(
    "time",
    { datetime: show.starts_at },
    `${date(show.starts_at, show.time_zone)} · ${time(show.starts_at, show.time_zone)}`,
  );
}
