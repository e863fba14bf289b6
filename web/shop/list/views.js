// What an entry's page says at each of its steps.

import { h } from "../../lib/dom.js";
import { dateTime, dotted, money } from "../../lib/format.js";
import { say } from "../../lib/messages.js";
import { placeLabel } from "../../lib/seat-names.js";
import { earlierOrder } from "../basket.js";
import { stackedPrice } from "../cost.js";
import { lostOffer, when } from "../frame.js";
import { addressOf, whyClosed } from "../offer.js";

/** @typedef {import("./waiter.js").Waiter} Waiter */
/** @typedef {import("./waiter.js").Entry} Entry */
/** @typedef {import("../../lib/dom.js").Leaf} Leaf */
/** @typedef {Record<"confirm" | "leave" | "buy" | "decline", () => unknown>} Actions */
/** @typedef {{ title: string, body: Leaf[], ways: Leaf[], canBuy?: boolean }} View */

/** @type {(text: string, onclick: () => unknown, style?: string) => HTMLElement} */
const button = (text, onclick, style) => h("button", { class: style, "data-key": text, onclick }, text);
const paragraph = (/** @type {string} */ text) => h("p", {}, text);
const whatsOn = () => h("a", { class: "button", href: "/" }, say("see-whats-on"));

/** @type {(waiter: Waiter, entry: Entry) => HTMLElement[]} */
export function occasionOf({ show }, { any_date, status }) {
  const isOpen = any_date && ["unconfirmed", "waiting"].includes(status);
  const date = isOpen ? say("list-entry.any-date") : show.starts_at && when(show);
  return [h("h2", {}, show.title), h("p", { class: "facts" }, date), h("p", { class: "muted" }, show.venue)];
}

/** @type {(waiter: Waiter, entry: Entry, actions: Actions, isBuying: boolean) => View} */
export function entryView(waiter, entry, actions, isBuying) {
  const { status, show, closed } = waiter;
  if (status === "taken") return taken(waiter);
  // Only a cancellation ends an entry without the deadline of an offer.
  if (status === "lapsed" && !entry.offer_ends_at) {
    return { title: say("list-entry.closed"), body: [paragraph(say("show-cancelled"))], ways: [whatsOn()] };
  }
  if (status === "lapsed") return lapsed(waiter);
  // An offer that was made in time can still be bought after sales close.
  if (status === "offered" && show.status !== "cancelled") return offered(waiter, actions, isBuying);
  const leave = button(say("list-entry.leave"), actions.leave);
  if (closed) return { title: say("list-entry.closed"), body: [paragraph(closed)], ways: [whatsOn(), leave] };
  if (status === "unconfirmed") {
    const body = [request(entry), paragraph(say("list-confirm.text"))];
    return { title: say("list-confirm"), body, ways: [button(say("list-confirm.button"), actions.confirm, "primary")] };
  }
  const ahead = h("p", { class: "notice good" }, say("list-entry.ahead", { count: entry.ahead ?? 0 }));
  return { title: say("list-entry"), body: [request(entry), ahead, paragraph(say("list-entry.text"))], ways: [leave] };
}

/** @param {Entry} entry */
function request({ quantity, accessible_quantity: count, category, email }) {
  const wheelchairs = count > 0 && say("list-entry.wheelchairs", { count });
  const party = dotted(say("list-entry.party", { count: quantity }), category, wheelchairs);
  return h("div", { class: "card" }, h("p", {}, h("strong", {}, party)), h("p", { class: "muted" }, email));
}

/** @type {(waiter: Waiter, actions: Actions, isBuying: boolean) => View} */
function offered({ cart, show }, actions, isBuying) {
  const time = dateTime(cart.deadline ?? "", show.time_zone);
  const lines = cart.items.map((item) =>
    h(
      "li",
      { class: "line" },
      h("strong", {}, placeLabel(item)),
      h("span", { class: "number" }, stackedPrice(item, show.currency)),
      item.accessible && h("span", { class: "row muted small" }, say("wheelchair-place")),
    ),
  );
  const figure = h("span", { class: "number" }, money(cart.total, show.currency));
  const total = h("p", { class: "row spread total" }, h("span", {}, say("total")), figure);
  const places = h("div", { class: "card stack" }, h("ul", { class: "plain" }, lines), total);
  return {
    title: say("list-offer"),
    body: [h("p", { class: "notice good" }, say("list-offer.text", { time })), !isBuying && places],
    ways: [
      !isBuying && button(say("list-offer.buy"), actions.buy, "primary"),
      button(say("list-offer.decline"), actions.decline),
    ],
    canBuy: true,
  };
}

/** @type {(waiter: Waiter) => View} */
function taken(waiter) {
  const [title, { order, items }] = [say("list-taken"), waiter.cart];
  const standing = earlierOrder(waiter);
  // The basket leads to its order itself.
  if (items.length > 0) return { title, body: [], ways: [], canBuy: true };
  if (standing) return { title, body: [standing], ways: [] };
  if (!order) return { title, body: [paragraph(say("list-taken.text"))], ways: [lostOffer()] };
  const view = lapsed(waiter);
  // The entry would have the cart that it became, had that not been given up.
  if (order.reopened_as) return view;
  const name = say("order-reference", { reference: order.reference });
  const link = h("a", { class: "button", href: `/order?id=${order.id}` }, name);
  return { ...view, ways: [...view.ways, link] };
}

/** @type {(waiter: Waiter) => View} */
function lapsed({ show }) {
  const why = whyClosed(show);
  const again = h("a", { class: "button primary", href: addressOf(show) }, say("list-lapsed.again"));
  const body = [paragraph(say("list-lapsed.text")), why && paragraph(why)];
  return { title: say("list-lapsed"), body, ways: [why ? whatsOn() : again] };
}
