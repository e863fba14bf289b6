// The promo code under a cart. It is built once, so that news from the server never loses what was typed.

import { isProblem } from "../lib/api.js";
import { announce, fill, h } from "../lib/dom.js";
import { list, money } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
import { objection } from "./objection.js";
import { occasion } from "./offer.js";

export class PromoForm {
  #shopping;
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

  /** @param {import("./shopping.js").Shopping} shopping */
  constructor(shopping) {
    this.#shopping = shopping;
    const form = h("form", { class: "promo" }, this.#input, h("button", {}, say("promo.apply")));
    form.onsubmit = (event) => {
      event.preventDefault();
      shopping.act("promo", async () => void (await this.applyTyped()));
    };
    const summary = h("summary", {}, say("promo.prompt"));
    const entry = (this.#entry = h("details", { class: "small" }, summary, form, this.#refusal.element));
    const [name, reach] = [h("span", { class: "badge good" }), h("p", { class: "hint" })];
    const remove = h("button", { class: "quiet small" }, say("promo.remove"));
    remove.onclick = () =>
      shopping.act("promo", () => shopping.cart.setPromoCode(null).then(() => announce(say("promo.removed"))));
    const applied = h("div", {}, h("p", { class: "row spread" }, name, remove), reach);
    this.elements = [entry, applied];

    const update = () => {
      const { code } = shopping.cart;
      const hadFocus = this.elements.find((part) => part.contains(document.activeElement));
      fill(name, code && say("promo.name", { code }));
      fill(reach, code && reachOf(shopping).join(" "));
      entry.hidden = Boolean(code);
      applied.hidden = !code;
      if (hadFocus?.hidden) (code ? remove : summary).focus();
    };
    shopping.addEventListener("change", update);
    update();
  }

  /** Enters the code in the field, if there is one. False if it was refused, which the field then says. */
  async applyTyped() {
    const code = this.#input.value.trim();
    if (!code || this.#entry.hidden) return true;
    const { cart } = this.#shopping;
    try {
      await cart.setPromoCode(code);
    } catch (error) {
      if (!isProblem(error, 422, 429)) throw error;
      const reason = error.status === 429 ? "too_many" : (error.errors[0]?.reason ?? "unknown");
      this.#entry.open = true;
      const isAboutSeveral = reason === "unknown" && new Set(cart.items.map((item) => item.show_id)).size > 1;
      this.#refusal.raise(isAboutSeveral ? say("promo-reach.unknown") : sayEach("promo-refusal")[reason]);
      return false;
    }
    this.#input.value = "";
    announce(say("promo.applied"));
    return true;
  }

  /** Others have used the code since it was entered. Takes what is left of it, and says what that costs. */
  async takeWhatIsLeft() {
    const { cart } = this.#shopping;
    const total = () => money(cart.total, cart.current?.currency ?? "");
    const [code, before] = [cart.code ?? "", total()];
    await cart.setPromoCode(code).catch((error) => {
      if (!isProblem(error, 422)) throw error;
      return cart.setPromoCode(null);
    });
    const cause = cart.code ? say("promo.shrunk", { code }) : say("promo.lost", { code });
    this.#shopping.news = { tone: "warn", lines: [cause, say("total-changed", { before, now: total() })] };
  }
}

/** @param {import("./shopping.js").Shopping} shopping Why some lines have no discount. */
function reachOf({ cart, catalogue }) {
  const discounted = cart.items.filter((item) => item.discount > 0);
  const showIds = new Set(discounted.map((item) => item.show_id));
  const leftOut = cart.items.filter((item) => item.discount === 0 && item.amount > 0);
  const singles = leftOut.filter((item) => !item.package_id);
  const lines = leftOut.length > singles.length ? [say("promo-reach.subscriptions")] : [];
  if (singles.length === 0) return lines;
  if (discounted.length === 0) return [say("promo-reach.nothing"), ...lines];
  const beyondUses = singles.filter((item) => showIds.has(item.show_id));
  if (beyondUses.length > 0) lines.unshift(say("promo.partly", { count: discounted.length }));
  if (beyondUses.length === singles.length) return lines;
  const occasions = list([...showIds].map((id) => occasion(catalogue.get(id))));
  return [say("promo-reach.only", { occasions }), ...lines];
}
