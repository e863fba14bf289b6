// The promo code under a cart. It is built once, so that news from the server never loses what was typed.

import { isProblem } from "../lib/api.js";
import { announce, fill, h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
import { objection } from "./objection.js";

export class PromoForm {
  #booking;
  #input = h("input", {
    "aria-label": say("promo"),
    required: true,
    maxlength: 50,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  #refusal = objection("promo-error", this.#input);
  #entry;

  /** @param {import("./booking.js").Booking} booking */
  constructor(booking) {
    this.#booking = booking;
    const form = h("form", { class: "promo" }, this.#input, h("button", {}, say("promo.apply")));
    form.onsubmit = (event) => {
      event.preventDefault();
      booking.act("promo", async () => void (await this.applyTyped()));
    };
    const summary = h("summary", {}, say("promo.prompt"));
    const entry = (this.#entry = h("details", { class: "small" }, summary, form, this.#refusal.element));
    const [name, reach] = [h("span", { class: "badge good" }), h("p", { class: "hint" })];
    const remove = h("button", { class: "quiet small" }, say("promo.remove"));
    remove.onclick = () =>
      booking.act("promo", () => booking.cart.setPromoCode(null).then(() => announce(say("promo.removed"))));
    const applied = h("div", {}, h("p", { class: "row spread" }, name, remove), reach);
    this.elements = [entry, applied];

    const update = () => {
      const { code, items } = booking.cart;
      const hadFocus = this.elements.find((part) => part.contains(document.activeElement));
      const count = items.filter((item) => item.discount > 0).length;
      const leavesSomeOut = count > 0 && items.some((item) => item.discount === 0 && item.amount > 0);
      fill(name, code && say("promo.name", { code }));
      fill(reach, leavesSomeOut && say("promo.partly", { count }));
      entry.hidden = Boolean(code);
      applied.hidden = !code;
      if (hadFocus?.hidden) (code ? remove : summary).focus();
    };
    booking.addEventListener("change", update);
    update();
  }

  /** Enters the code in the field, if there is one. False if it was refused, which the field then says. */
  async applyTyped() {
    const code = this.#input.value.trim();
    if (!code || this.#entry.hidden) return true;
    try {
      await this.#booking.cart.setPromoCode(code);
    } catch (error) {
      if (!isProblem(error, 422, 429)) throw error;
      const reason = error.status === 429 ? "too_many" : (error.errors[0]?.reason ?? "unknown");
      this.#entry.open = true;
      this.#refusal.raise(sayEach("promo-refusal")[reason]);
      return false;
    }
    this.#input.value = "";
    announce(say("promo.applied"));
    return true;
  }

  /** Others have used the code since it was entered. Takes what is left of it, and says what that costs. */
  async takeWhatIsLeft() {
    const { cart, show } = this.#booking;
    const [code, before] = [cart.code ?? "", money(cart.current?.total ?? 0, show.currency)];
    await cart.setPromoCode(code).catch((error) => {
      if (!isProblem(error, 422)) throw error;
      return cart.setPromoCode(null);
    });
    const now = money(cart.current?.total ?? 0, show.currency);
    const cause = cart.code ? say("promo.shrunk", { code }) : say("promo.lost", { code });
    this.#booking.news = { tone: "warn", lines: [cause, say("total-changed", { before, now })] };
  }
}
