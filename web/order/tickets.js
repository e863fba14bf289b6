// The tickets themselves, for a phone's screen or for paper.

import { blob } from "../lib/api.js";
import { field, fill, h } from "../lib/dom.js";
import { dotted, money } from "../lib/format.js";
import { when } from "../shop/frame.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/types.js").Ticket} Ticket */

/** @type {(order: Order, shows: Show[], credential: string, url: string) => import("../lib/dom.js").Child} */
export function tickets(order, shows, credential, url) {
  const cards = order.tickets.flatMap((ticket) => {
    const show = shows.find(({ id }) => id === ticket.show_id);
    return ticket.status === "valid" && show && show.status !== "cancelled"
      ? card(order, ticket, show, credential)
      : [];
  });
  if (cards.length === 0) return null;
  const link = h("input", { readonly: true, value: url, onfocus: () => link.select() });
  return [
    h("ul", { class: "plain tickets", "aria-label": "Tickets" }, cards),
    h(
      "div",
      { class: "keep no-print" },
      field("Your link to this page", link, "Keep it to yourself: anyone who has it can use these tickets."),
      h("button", { onclick: () => print() }, "Print tickets"),
    ),
  ];
}

/** @type {(order: Order, ticket: Ticket, show: Show, credential: string) => HTMLElement} */
function card(order, ticket, show, credential) {
  const picture = h("div", { class: "qr" });
  const load = async () => {
    try {
      const src = URL.createObjectURL(
        await blob(`/v1/orders/${order.id}/tickets/${ticket.id}/qr.png`, { credential }),
      );
      fill(picture, h("img", { src, alt: `QR code for ${ticket.label}` }));
    } catch {
      fill(picture, h("button", { onclick: load }, "Load the QR code"));
    }
  };
  load();
  const price = money(ticket.amount, order.currency);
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
      h("p", { class: "muted small" }, dotted(ticket.ticket_type, price, order.buyer.name, order.reference)),
    ),
    h("div", { class: "stub" }, picture, h("code", {}, ticket.code)),
  );
}
