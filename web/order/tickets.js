// The tickets themselves, for a phone's screen or for paper.

import { field, fill, h } from "../lib/dom.js";
import { day, dotted } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { placeLabel, placeName } from "../lib/seat-names.js";
import { priceText } from "../shop/cost.js";
import { when } from "../shop/frame.js";
import { calendarButton } from "./calendar.js";
import { FEW_DATES, isPast, packageTitle } from "./dates.js";
import { fold } from "./fold.js";
import { calledOffBadge } from "./subscription.js";

/** @typedef {import("./kept.js").View} View */
/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/types.js").Ticket} Ticket */
/** @typedef {{ show: Show, cards: HTMLElement[] }} Occasion One that is cancelled has no cards. */
/** @typedef {(ticket: Ticket) => Promise<string>} PictureOf Gives the address of its QR code. */

/** @type {(view: View, pictureOf: PictureOf) => import("../lib/dom.js").Child} */
export function tickets(view, pictureOf) {
  const dates = view.shows.flatMap((show) => {
    if (show.status === "cancelled") return { show, cards: [] };
    const valid = view.order.tickets.filter(({ status, show_id }) => status === "valid" && show_id === show.id);
    return valid.length > 0 ? { show, cards: valid.map((ticket) => card(view, ticket, show, pictureOf)) } : [];
  });
  if (dates.every(({ cards }) => cards.length === 0)) return null;
  const link = h("input", { readonly: true, value: view.link.url, onfocus: () => link.select() });
  return [
    dates.length > 1 ? byDate(dates) : h("ul", { class: "plain", "aria-label": say("tickets") }, dates[0].cards),
    h(
      "div",
      { class: "keep no-print" },
      h("button", { onclick: () => print() }, say("tickets.print")),
      calendarButton(view),
      field(say("tickets.link"), link, say("tickets.link-hint")),
    ),
  ];
}

/** @param {Occasion[]} dates Of many, only the next day's are unfolded. */
function byDate(dates) {
  const [past, ahead] = [dates.filter(({ show }) => isPast(show)), dates.filter(({ show }) => !isPast(show))];
  const next = ahead.find(({ cards }) => cards.length > 0)?.show;
  const dayOf = (/** @type {Show} */ show) => day(show.starts_at, show.time_zone);
  const isOpen = (/** @type {Show} */ show) => ahead.length <= FEW_DATES || (!!next && dayOf(show) === dayOf(next));
  const coming = ahead.map((date) => dateItem(date, isOpen(date.show)));
  const gone = h("ul", { class: "plain dates-held" }, past.map((date) => dateItem(date, false)));
  return [
    ahead.length > 0 && h("ul", { class: "plain dates-held", "aria-label": say("tickets") }, coming),
    past.length > 0 &&
      h("div", { class: next && "no-print" }, fold("past", !next, say("tickets.past", { count: past.length }), gone)),
  ];
}

/** @type {(date: Occasion, isOpen: boolean) => HTMLElement} */
function dateItem({ show, cards }, isOpen) {
  const name = h("span", { class: "which" }, h("strong", {}, show.title), when(show));
  if (cards.length === 0) return h("li", { class: "called-off no-print" }, name, calledOffBadge(show));
  const count = h("span", { class: "badge" }, say("tickets.count", { count: cards.length }));
  return h("li", {}, fold(show.id, isOpen, [name, count], h("ul", { class: "plain" }, cards)));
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
function card({ order, profile, packages }, ticket, show, pictureOf) {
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
  const own = priceText(ticket, order.currency);
  const title = ticket.package_id && packageTitle(packages, ticket.package_id);
  const price = title ? say("subscription.share", { price: own, title }) : own;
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
