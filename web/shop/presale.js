// The way into a presale: a code that is typed, comes in the link, or was accepted before.

import { h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { accessCode, checkCode, isPresale, isUsedUp } from "./access.js";
import { codeForm, whyRefused } from "./code-form.js";
import { itemsOf } from "./contents.js";
import { keepSpent } from "./spent.js";
import { savedAccess } from "./storage.js";

export class PresaleForm {
  #booking;
  #form = codeForm("access-error", say("access-code"), (code) => this.#try(code));
  #entry = h("details", {}, h("summary", {}, say("access-code.prompt")), this.#form.elements);
  #accepted = h("p", { class: "notice good", tabindex: -1 }, say("access-code.accepted"));
  element = h("div", { class: "presale" }, this.#entry, this.#accepted);

  /** @param {import("./booking.js").Booking} booking */
  constructor(booking) {
    this.#booking = booking;
    // A link to the page that is already open does not load it again.
    addEventListener("hashchange", () => this.start());
  }

  /** Tries the link's code, or else the remembered one, which may have been used up since. */
  async start() {
    const { product, cart } = this.#booking;
    const saved = savedAccess(product.id).get()?.code;
    const linked = takeCodeFromAddress();
    const code = linked || saved;
    // The buyer's own unpaid order may have the last use.
    const isInUse = code === saved && itemsOf(product, cart.items).length > 0;
    const hasBought = itemsOf(product, cart.order?.status === "paid" ? cart.order.tickets : []).length > 0;
    if (code && isPresale(product) && !isInUse) await this.#try(code, !linked || hasBought);
  }

  update() {
    const { product } = this.#booking;
    const hadFocus = this.#entry.contains(document.activeElement);
    this.element.hidden = !isPresale(product);
    this.#entry.hidden = Boolean(accessCode(product));
    this.#accepted.hidden = !this.#entry.hidden;
    if (!this.#entry.hidden) return;
    this.#form.withdraw();
    if (hadFocus) this.#accepted.focus();
  }

  /** @param {string} reason */
  refuse(reason) {
    this.update();
    this.#entry.open = true;
    this.#form.refuse(reason);
  }

  /**
   * @param {string} code
   * @param {boolean} [mayBeSpent] By this buyer, to whom that is no fault.
   */
  async #try(code, mayBeSpent) {
    const { product } = this.#booking;
    try {
      await checkCode(product, code);
      this.#form.input.value = "";
      await keepSpent(this.#booking, product);
    } catch (error) {
      if (!mayBeSpent || !isUsedUp(error)) {
        this.#form.input.value = code;
        this.refuse(whyRefused(error, product));
      }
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
