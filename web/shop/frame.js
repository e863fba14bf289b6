// What the buyer's pages have in common.

import { Problem } from "../lib/api.js";
import { loadShop } from "../lib/clock.js";
import { byId, fill, h } from "../lib/dom.js";
import { date, sentence, time } from "../lib/format.js";
import { forgetBuyer } from "./storage.js";

/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {(shop: import("../lib/types.js").Shop) => Promise<Child>} render */
export async function startPage(render) {
  // Back can restore a page as it was left, with a cart that has since become an order.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("click", ignoreSecondClick, { capture: true });
  try {
    const shop = await loadShop();
    const links = [
      ["/", "What’s on"],
      ...(shop.demo
        ? [
            ["/race", "Races"],
            ["/docs", "API"],
          ]
        : []),
    ];
    fill(
      byId("nav"),
      links.map(([href, text]) => h("a", { href }, text)),
    );
    fill(byId("main"), await render(shop));
  } catch (error) {
    const again = h("button", { class: "primary", onclick: () => location.reload() }, "Try again");
    fill(byId("main"), message("This page did not load", explain(error), again));
  }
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
export function message(title, text, action = h("a", { class: "button", href: "/" }, "See what’s on")) {
  return h(
    "div",
    { class: "stack message" },
    h("h1", {}, title),
    h("p", { class: "muted" }, text),
    h("p", {}, action),
  );
}

export function forgetOffer() {
  const onclick = () => {
    if (!confirm("Your tickets stay valid, but you will need their link to see them again. Forget them here?")) return;
    forgetBuyer();
    location.replace("/");
  };
  return h(
    "p",
    { class: "row small muted no-print" },
    "On a shared computer?",
    h("button", { class: "small", onclick }, "Forget my orders here"),
  );
}

/**
 * A refusal in a buyer's words. The API's own are for programmers.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Problem)) {
    reportError(error);
    return "Something went wrong on this page. Allow this site to store data, then reload it.";
  }
  if (error.status === 503) return "The box office is very busy. Wait a moment, then try again.";
  if (error.code === "not_on_sale") return "This show is not on sale just now.";
  const fault = error.errors[0]?.detail;
  return fault ? sentence(fault) : error.detail;
}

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
