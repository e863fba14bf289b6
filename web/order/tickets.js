// The tickets themselves, for a phone's screen or for paper.

import { field, fill, h } from "../lib/dom.js";
import { dotted } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { priceText } from "../shop/cost.js";
import { when } from "../shop/frame.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/types.js").Ticket} Ticket */
/** @typedef {(ticket: Ticket) => Promise<string>} PictureOf Gives the address of its QR code. */

/** @type {(order: Order, shows: Show[], url: string, pictureOf: PictureOf) => import("../lib/dom.js").Child} */
export function tickets(order, shows, url, pictureOf) {
  const cards = order.tickets.flatMap((ticket) => {
    const show = shows.find(({ id }) => id === ticket.show_id);
    return ticket.status === "valid" && show && show.status !== "cancelled"
      ? card(order, ticket, show, pictureOf)
      : [];
  });
  if (cards.length === 0) return null;
  const link = h("input", { readonly: true, value: url, onfocus: () => link.select() });
  return [
    h("ul", { class: "plain tickets", "aria-label": say("tickets") }, cards),
    h(
      "div",
      { class: "keep no-print" },
      field(say("tickets.link"), link, say("tickets.link-hint")),
      h("button", { onclick: () => print() }, say("tickets.print")),
    ),
  ];
}

/** @type {(order: Order, ticket: Ticket, show: Show, pictureOf: PictureOf) => HTMLElement} */
function card(order, ticket, show, pictureOf) {
  const picture = h("div", { class: "qr" });
  const load = async () => {
    try {
      fill(picture, h("img", { src: await pictureOf(ticket), alt: say("qr-code", { place: ticket.label }) }));
    } catch {
      fill(picture, h("button", { onclick: load }, say("qr-code.load")));
    }
  };
  load();
  const price = priceText(ticket, order.currency);
  return h(
    "li",
    { class: "ticket" },
    h(
      "div",
      { class: "stack" },
      h("p", { class: "eyebrow" }, show.venue),
      h("h2", {}, show.title),
      h("p", {}, when(show)),
      h("p", { class: "place" }, ticket.label),
      ticket.accessible && h("p", { class: "facts" }, say("wheelchair-place")),
      h("p", { class: "muted small" }, dotted(ticket.ticket_type, price, order.buyer.name, order.reference)),
    ),
    h("div", { class: "stub" }, picture, h("code", {}, ticket.code)),
  );
}
