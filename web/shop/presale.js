// The way into a presale: a code that is typed, comes in the link, or was accepted before.

import { isProblem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { accessCode, accessRefusal, checkCode, isPresale } from "./access.js";
import { itemsOf } from "./contents.js";
import { explain } from "./frame.js";
import { objection } from "./objection.js";
import { savedAccess } from "./storage.js";

export class PresaleForm {
  #booking;
  #input = h("input", {
    "aria-label": say("access-code"),
    required: true,
    maxlength: 50,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  #refusal = objection("access-error", this.#input);
  #submit = h("button", { class: "primary" }, say("access-code.use"));
  #form = h("form", { class: "promo" }, this.#input, this.#submit);
  #entry = h("details", {}, h("summary", {}, say("access-code.prompt")), this.#form, this.#refusal.element);
  #accepted = h("p", { class: "notice good", tabindex: -1 }, say("access-code.accepted"));
  element = h("div", { class: "presale" }, this.#entry, this.#accepted);

  /** @param {import("./booking.js").Booking} booking */
  constructor(booking) {
    this.#booking = booking;
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      if (this.#submit.ariaDisabled) return;
      this.#submit.ariaDisabled = "true";
      await this.#try(this.#input.value.trim());
      this.#submit.ariaDisabled = null;
    };
    // A link to the page that is already open does not load it again.
    addEventListener("hashchange", () => this.start());
  }

  /** Tries the link's code, or else the remembered one, which may have been used up since. */
  async start() {
    const { product, cart } = this.#booking;
    const saved = savedAccess(product.id).get()?.code;
    const code = takeCodeFromAddress() || saved;
    // The buyer's own unpaid order may have the last use.
    const isInUse = code === saved && itemsOf(product, cart.items).length > 0;
    if (code && isPresale(product) && !isInUse) await this.#try(code);
  }

  update() {
    const { product } = this.#booking;
    const hadFocus = this.#entry.contains(document.activeElement);
    this.element.hidden = !isPresale(product);
    this.#entry.hidden = Boolean(accessCode(product));
    this.#accepted.hidden = !this.#entry.hidden;
    if (!this.#entry.hidden) return;
    fill(this.#refusal.element);
    if (hadFocus) this.#accepted.focus();
  }

  /** @param {string} reason */
  refuse(reason) {
    this.update();
    this.#entry.open = true;
    this.#refusal.raise(reason);
  }

  /** @param {string} code */
  async #try(code) {
    const { product } = this.#booking;
    try {
      await checkCode(product, code);
      this.#input.value = "";
    } catch (error) {
      this.#input.value = code;
      const other = isProblem(error, 429) ? say("promo-refusal.too_many") : explain(error);
      this.refuse(accessRefusal(error, product.time_zone) ?? other);
    }
    this.#booking.changed();
  }
}

/** Out of the address, so that it is not passed on with a link to the page. */
function takeCodeFromAddress() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code !== null) history.replaceState(history.state, "", location.pathname + location.search);
  return code?.trim();
}
