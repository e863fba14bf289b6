// The two boxes of the checkout: the venue's terms, and its news. Neither tick outlives its order.

import { fill, h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { outsideLink } from "./colophon.js";
import { objection } from "./objection.js";
import { onProfileChange, profile } from "./profile.js";

export class Choices {
  // Without `autocomplete`, a browser ticks them again on Back.
  #terms = h("input", { type: "checkbox", autocomplete: "off", "aria-required": true });
  #news = h("input", { type: "checkbox", autocomplete: "off", "aria-describedby": "news-hint" });
  #refusal = objection("terms-error", this.#terms);
  #termsLabel = h("label", { class: "check" }, this.#terms, say("accept-terms"));
  #links = h("p", { class: "row hint" });
  #newsText = h("span");
  #termsUrl = profile.terms_url;
  #areTermsNew = false;
  /** @type {string | undefined} */
  #followed;
  element = h(
    "div",
    { class: "choices" },
    h("label", { class: "check" }, this.#news, this.#newsText),
    h("p", { class: "hint", id: "news-hint" }, say("ask-for-news.hint")),
    this.#termsLabel,
    this.#links,
    this.#refusal.element,
  );

  constructor() {
    onProfileChange(() => this.#draw());
    this.#terms.oninput = () => (this.#areTermsNew = false);
    this.#draw();
  }

  #draw() {
    const { name, terms_url, privacy_url } = profile;
    if (terms_url !== this.#termsUrl) {
      [this.#termsUrl, this.#areTermsNew, this.#terms.checked] = [terms_url, true, false];
      fill(this.#refusal.element);
    }
    this.#termsLabel.hidden = !terms_url;
    this.#links.hidden = !terms_url && !privacy_url;
    const privacy = outsideLink(privacy_url, say("accept-terms.privacy"));
    fill(this.#links, outsideLink(terms_url, say("accept-terms.read")), privacy);
    fill(this.#newsText, name ? say("ask-for-news.named", { venue: name }) : say("ask-for-news"));
  }

  /**
   * An order that is still to be paid lends its ticks, and one that is over takes them with it. One that has
   * lapsed is offered again as it was.
   * @param {import("../lib/types.js").Order | null} order
   */
  follow(order) {
    const state = order && [order.id, order.status, order.marketing_consent].join();
    if (!state || state === this.#followed || order.status === "expired") return;
    this.#followed = state;
    this.#terms.checked = order.status === "pending" && Boolean(order.terms_accepted_at) && !this.#areTermsNew;
    this.#news.checked = order.status === "pending" && order.marketing_consent;
  }

  /** Whether checkout can go on. If not, the buyer is told why. */
  check() {
    if (!this.#termsUrl || this.#terms.checked) return true;
    this.#refusal.raise(this.#areTermsNew ? say("accept-terms.changed") : say("accept-terms.missing"));
    return false;
  }

  get values() {
    return { terms_accepted: this.#terms.checked, marketing_consent: this.#news.checked };
  }
}
