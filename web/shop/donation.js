// The donation under a cart. Its field shows the cart's, unless the buyer has typed something since.

import { isProblem } from "../lib/api.js";
import { announce, fill, h } from "../lib/dom.js";
import { money, moneyInput, parseMoney } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { sum } from "./cost.js";
import { objection } from "./objection.js";
import { savedDonation } from "./storage.js";

/** A donation is queried from this many minor units, if it is also more than this many times the tickets' cost. */
const LIKELY_SLIP = { amount: 10_000, times: 3 };

export class DonationForm {
  element = h("form", { class: "donation small" });
  #input = h("input", { id: "donation", inputmode: "decimal", maxlength: 20, autocomplete: "off" });
  #refusal = objection("donation-error", this.#input);
  #shopping;
  #confirmed = 0;

  /** @param {import("./shopping.js").Shopping} shopping */
  constructor(shopping) {
    this.#shopping = shopping;
    const [label, apply] = [h("label", { for: "donation" }), h("button")];
    const remove = h("button", { type: "button", class: "quiet small" }, say("donation.remove"));
    const submit = () => shopping.act(`donate ${this.#input.value}`, async () => void (await this.applyTyped()));
    fill(this.element, label, this.#input, apply, this.#refusal.element, remove);
    this.element.oninput = () => savedDonation.set(this.#input.value);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      submit();
    };
    remove.onclick = () => {
      this.#input.value = "";
      this.#input.dispatchEvent(new Event("input", { bubbles: true }));
      submit();
    };

    const update = () => {
      const [{ donation }, currency] = [shopping.cart, this.#currency];
      const text = savedDonation.get() ?? (donation > 0 ? moneyInput(donation, currency) : "");
      if (this.#input.value !== text) this.#input.value = text;
      this.#input.readOnly = shopping.busy.has("checkout");
      label.textContent = say("donation.prompt", { currency });
      apply.textContent = donation > 0 ? say("donation.change") : say("donation.add");
      if (donation === 0 && document.activeElement === remove) apply.focus();
      remove.hidden = donation === 0;
    };
    shopping.addEventListener("change", update);
    update();
  }

  get #currency() {
    return (this.#shopping.cart.current ?? this.#shopping.product)?.currency ?? "";
  }

  /** What the field says. Null if that is not an amount. */
  get amount() {
    return this.#input.value.trim() ? parseMoney(this.#input.value, this.#currency) : 0;
  }

  /** Gives the cart what has been typed. False if that was refused, which the field then says. */
  async applyTyped() {
    const [typed, amount, currency] = [savedDonation.get(), this.amount, this.#currency];
    if (typed === null) return true;
    if (amount === null) return this.#refuse(say("donation.unreadable", { example: moneyInput(1000, currency) }));
    try {
      await this.#shopping.cart.setDonation(amount);
    } catch (error) {
      if (!isProblem(error, 422)) throw error;
      return this.#refuse(say("donation.too-large"));
    }
    if (savedDonation.get() === typed) savedDonation.clear();
    announce(amount > 0 ? say("donation.added", { amount: money(amount, currency) }) : say("donation.removed"));
    return true;
  }

  /** Asks about a donation that dwarfs the tickets, as when cents are typed for whole units. False if it is a slip. */
  isMeant() {
    const { donation, items } = this.#shopping.cart;
    const cost = sum(items, ({ amount, fee }) => amount + fee);
    if (donation < LIKELY_SLIP.amount || donation <= cost * LIKELY_SLIP.times) return true;
    const [amount, tickets] = [donation, cost].map((it) => money(it, this.#currency));
    if (donation !== this.#confirmed && !confirm(say("donation.confirm", { amount, tickets }))) {
      return this.#refuse(say("donation.not-meant"));
    }
    this.#confirmed = donation;
    return true;
  }

  /** @param {string} reason */
  #refuse(reason) {
    this.#refusal.raise(reason);
    return false;
  }
}
