// The tickets themselves, for a phone's screen or for paper.

import { field, fill, h } from "../lib/dom.js";
import { dotted } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { placeLabel, placeName } from "../lib/seat-names.js";
import { priceText } from "../shop/cost.js";
import { when } from "../shop/frame.js";
import { calendarButton } from "./calendar.js";

/** @typedef {import("./kept.js").View} View */
/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/types.js").Ticket} Ticket */
/** @typedef {(ticket: Ticket) => Promise<string>} PictureOf Gives the address of its QR code. */

/** @type {(view: View, pictureOf: PictureOf) => import("../lib/dom.js").Child} */
export function tickets(view, pictureOf) {
  const { order, shows } = view;
  const cards = order.tickets.flatMap((ticket) => {
    const show = shows.find(({ id }) => id === ticket.show_id);
    return ticket.status === "valid" && show && show.status !== "cancelled"
      ? card(view, ticket, show, pictureOf)
      : [];
  });
  if (cards.length === 0) return null;
  const link = h("input", { readonly: true, value: view.link.url, onfocus: () => link.select() });
  return [
    h("ul", { class: "plain tickets", "aria-label": say("tickets") }, cards),
    h(
      "div",
      { class: "keep no-print" },
      h("button", { onclick: () => print() }, say("tickets.print")),
      calendarButton(view),
      field(say("tickets.link"), link, say("tickets.link-hint")),
    ),
  ];
}

/**
 * What the foot of the page says, for paper.
 * @param {View["profile"]} profile
 */
export function smallPrint({ name, contact_phone, contact_email, website_url, terms_url, privacy_url }) {
  const lines = [
    dotted(name, contact_phone, contact_email, website_url),
    terms_url && say("printed.terms", { url: terms_url }),
    privacy_url && say("printed.privacy", { url: privacy_url }),
  ];
  return h("div", { class: "small-print" }, lines.map((line) => line && h("p", {}, line)));
}

/** @param {View["profile"]} profile */
function issuer({ name, logo, address }) {
  const picture = logo && h("img", { src: logo.small_url, alt: "", onerror: () => picture?.remove() });
  const place = address && h("span", {}, address.split(/,?\s*\n\s*/).join(", "));
  const words = (name || place) && h("p", {}, name && h("strong", {}, name), place);
  return h("div", { class: "issuer" }, picture, words);
}

/** @type {(view: View, ticket: Ticket, show: Show, pictureOf: PictureOf) => HTMLElement} */
function card({ order, profile }, ticket, show, pictureOf) {
  const picture = h("div", { class: "qr" });
  const load = async () => {
    try {
      const alt = say("qr-code", { place: placeName(ticket) });
      fill(picture, h("img", { src: await pictureOf(ticket), alt }));
    } catch {
      fill(picture, h("button", { onclick: load }, say("qr-code.load")));
    }
  };
  load();
  const price = priceText(ticket, order.currency);
  return h(
    "li",
    { class: "ticket" },
    issuer(profile),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "eyebrow" }, show.venue !== profile.name && show.venue),
      h("h2", {}, show.title),
      h("p", {}, when(show)),
      h("p", { class: "place" }, placeLabel(ticket)),
      ticket.accessible && h("p", { class: "facts" }, say("wheelchair-place")),
      h("p", { class: "muted small" }, dotted(ticket.ticket_type, price, order.buyer.name, order.reference)),
    ),
    h("div", { class: "stub" }, picture, h("code", {}, ticket.code)),
  );
}
