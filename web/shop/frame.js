// What the buyer's pages have in common.

import { loadShop } from "../lib/clock.js";
import { byId, fill, h } from "../lib/dom.js";
import { date, dotted, time } from "../lib/format.js";
import { languagePicker } from "../lib/language.js";
import { say, sayEach } from "../lib/messages.js";
import { refusalText } from "../lib/refusal.js";
import { showBrand } from "../lib/venue.js";
import { colophon } from "./colophon.js";
import { onProfileChange, profile, readProfile } from "./profile.js";
import { forgetBuyer, onBuyerForgotten } from "./storage.js";

/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/dom.js").Child} Child */

/** @type {import("../lib/types.js").Shop | undefined} */
let shop;
/** @type {HTMLElement} */
let picker;
let [ownTitle, titleNews] = ["", ""];

/**
 * @param {() => Promise<Child>} render
 * @param {(locale: string) => Promise<unknown>} [beforeSwitch] Runs before the page changes language.
 */
export async function startPage(render, beforeSwitch) {
  // Back can restore a page as it was left, with a cart that has since become an order.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("click", ignoreSecondClick, { capture: true });
  onBuyerForgotten(leave);
  picker = languagePicker(beforeSwitch);
  onProfileChange(() => drawFrame());
  try {
    fill(byId("main"), await render());
  } catch (error) {
    const again = h("button", { class: "primary", onclick: () => location.reload() }, say("try-again"));
    fill(byId("main"), message(say("page-failed"), explain(error), again));
  }
  if (!shop) drawFrame();
}

/** Reads what the shop offers and whose it is, and sets the clock by it. */
export async function openShop() {
  const [offered] = await Promise.all([loadShop(), readProfile()]);
  drawFrame(offered);
  return offered;
}

/** @param {import("../lib/types.js").Shop | undefined} offered */
export function drawFrame(offered = shop) {
  shop = offered;
  showBrand({ name: null, logo: null, ...profile }, say("box-office"));
  const demo = shop?.demo && [h("a", { href: "/race" }, say("link-races")), h("a", { href: "/docs" }, say("link-api"))];
  byId("nav").ariaLabel = say("site-links");
  fill(byId("nav"), h("a", { href: "/" }, say("whats-on")), demo);
  fill(byId("colophon"), colophon(shop, picker));
}

/** @type {(title: string, place?: string) => void} The place stands in until the venue has a name. */
export function setTitle(title, place) {
  setWholeTitle(dotted(title, profile.name || place || say("box-office")));
}

/** @param {string} title */
export function setWholeTitle(title) {
  ownTitle = title;
  setTitleNews(titleNews);
}

/** @param {string} news Leads the tab's title, whatever the page calls itself. */
export function setTitleNews(news) {
  titleNews = news;
  ownTitle ||= document.title;
  document.title = dotted(news, ownTitle);
}

/** The way on from an order that cannot be opened, if there is mail to send it by. */
export const lostOffer = () =>
  shop?.sends_mail ? h("a", { class: "button primary", href: "/?lost" }, say("lost.offer")) : undefined;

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
  setTitle(title);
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
export function when({ starts_at, time_zone }) {
  // No line ends in the day's number or starts with the dot.
  const day = date(starts_at, time_zone).replace(/(?<=\d\.?) /, "\u00a0");
  return h("time", { datetime: starts_at }, `${day}\u00a0·\u00a0${time(starts_at, time_zone)}`);
}
