// The foot of every page: where the venue is, and how to reach it.

import { h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { profile } from "./profile.js";

/** @typedef {import("../lib/dom.js").Leaf} Leaf */

/**
 * Opens beside the shop, so that neither a form nor a frame is lost to it.
 * @type {(href: string | null | undefined, text: string) => Leaf}
 */
export function outsideLink(href, text) {
  const warning = h("span", { class: "visually-hidden" }, " ", say("new-tab"));
  return href && h("a", { href, target: "_blank", rel: "noopener" }, text, warning);
}

/** @type {(links: Leaf[]) => Leaf} */
const column = (links) =>
  links.some(Boolean) && h("ul", { class: "plain" }, links.filter(Boolean).map((link) => h("li", {}, link)));

/** @type {(shop: import("../lib/types.js").Shop | undefined, picker: HTMLElement) => Leaf[]} */
export function colophon(shop, picker) {
  const { name, address, contact_email: email, contact_phone: phone } = profile;
  // "+44 (0)20" is dialled without its 0.
  const digits = phone?.replace(/(?<!^)\(0\)/, "").replace(/[^\d+]/g, "");
  return [
    (name || address) && h("address", {}, name && h("strong", {}, name), address),
    column([
      phone && h("a", { href: `tel:${digits}` }, phone),
      email && h("a", { href: `mailto:${email}` }, email),
      outsideLink(profile.website_url, say("link-website")),
    ]),
    column([
      shop?.sends_mail && h("a", { href: "/?lost" }, say("link-lost")),
      outsideLink(profile.terms_url, say("link-terms")),
      outsideLink(profile.privacy_url, say("link-privacy")),
    ]),
    picker,
  ];
}
