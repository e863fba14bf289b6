// Joining a show's waiting list. The answer is the same for every address, and nothing counts until it is confirmed.

import { api, isProblem } from "../../lib/api.js";
import { field, fill, h } from "../../lib/dom.js";
import { sameName } from "../../lib/format.js";
import { locale } from "../../lib/language.js";
import { say } from "../../lib/messages.js";
import { explain } from "../frame.js";
import { mostPlaces } from "../limits.js";
import { objection } from "../objection.js";
import { defaultPrices, priceLabel, whyNotOnSale } from "../offer.js";
import { savedBuyer } from "../storage.js";

/** @typedef {import("../offer.js").Product} Product */
/** @typedef {import("../../lib/types.js").Plan} Plan */
/** @typedef {{ quantity: number, category?: string, accessible_quantity?: number }} Party */

const MOST_TOGETHER = 100;
let sendsMail = false;

/** @param {import("../../lib/types.js").Shop} shop Without mail, nobody could confirm. */
export const allowJoining = (shop) => void (sendsMail = shop.sends_mail);

/** @param {Product} product */
export const hasList = (product) => sendsMail && product.waiting_list && !product.dates && !whyNotOnSale(product);

/** @param {Product} show For a page that has no hall. Null if it has no list. */
export function joinList(show) {
  if (!hasList(show)) return null;
  const form = new JoinForm(show);
  form.unfold();
  // It can be sent without the choices that depend on the plan.
  api("GET", `/v1/shows/${show.id}/plan`).then((plan) => form.setPlan(plan), () => {});
  return form.element;
}

export class JoinForm {
  #show;
  /** @type {Plan["seats"]} */
  #wheelchairPlaces = [];
  #email = h("input", { type: "email", autocomplete: "email", required: true, maxlength: 254 });
  #refusal = objection("list-error", this.#email);
  #quantity = h("select");
  #category = h("select");
  #wheelchairs = h("select");
  #anyDate = h("input", { type: "checkbox" });
  #categoryField = field(say("best-seats.price"), this.#category);
  #wheelchairField = field(say("list-join.wheelchairs"), this.#wheelchairs);
  #submit = h("button", { class: "primary" }, say("list-join.send"));
  #outcome = h("div", { class: "notice good stack", tabindex: -1 });
  #summary = h("summary", {}, say("list-join.prompt"));

  /** @param {Product} show */
  constructor(show) {
    this.#show = show;
    const length = Math.min(mostPlaces(show), MOST_TOGETHER);
    const counts = Array.from({ length }, (_, index) => index + 1);
    fill(this.#quantity, counts.map((count) => h("option", { value: count }, say("places", { count }))));
    this.#quantity.value = String(Math.min(2, length));
    this.#email.value = savedBuyer.get().email;
    this.#categoryField.hidden = this.#wheelchairField.hidden = true;
    const quantity = field(say("list-join.quantity"), this.#quantity);
    const form = h(
      "form",
      { class: "stack", "aria-label": say("list") },
      h("p", { class: "muted small" }, say("list-join.text")),
      h("div", { class: "grid" }, quantity, this.#categoryField, this.#wheelchairField),
      show.production_id && h("label", { class: "check" }, this.#anyDate, say("list-join.any-date")),
      this.#refusal.under(field(say("list-join.email"), this.#email)),
      h("p", {}, this.#submit),
      this.#outcome,
    );
    this.#quantity.onchange = this.#category.onchange = () => this.#offerWheelchairs();
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.#submit.ariaDisabled) this.#send();
    };
    this.element = h("details", { class: "join" }, this.#summary, form);
    this.element.ontoggle = () => fill(this.#summary, this.element.open ? say("list") : say("list-join.prompt"));
  }

  /** @param {Plan} plan */
  setPlan({ seats, areas }) {
    const inHall = [...new Set([...seats, ...areas].map((place) => place.category))];
    const names = defaultPrices(this.#show)
      .map((price) => price.category)
      .filter((name) => inHall.some((other) => sameName(name, other)));
    // Where there are seats, standing places go only to those who name them.
    const any = seats.length > 0 && areas.length > 0 ? say("list-join.any-seat") : say("best-seats.any-price");
    const options = names.map((name) => h("option", { value: name }, `${name} ${priceLabel(this.#show, name)}`));
    fill(this.#category, (names.length > 1 || areas.length === 0) && h("option", { value: "" }, any), options);
    this.#categoryField.hidden = names.length < 2;
    this.#wheelchairPlaces = seats.filter((seat) => seat.accessible);
    this.#offerWheelchairs();
  }

  /** @param {Party} [party] What the buyer has just failed to find. */
  unfold(party) {
    this.element.open = true;
    if (!party) return;
    const { quantity, category = "", accessible_quantity = 0 } = party;
    this.#quantity.value = String(quantity);
    const index = [...this.#category.options].findIndex(({ value }) => sameName(value, category));
    this.#category.selectedIndex = Math.max(0, index);
    this.#offerWheelchairs(accessible_quantity);
  }

  focus() {
    this.unfold();
    this.#email.focus();
  }

  /** Nobody should wait for what the hall does not have. */
  #offerWheelchairs(wanted = Number(this.#wheelchairs.value)) {
    const name = this.#category.value;
    const { length } = this.#wheelchairPlaces.filter((seat) => !name || sameName(seat.category, name));
    const most = Math.min(length, Number(this.#quantity.value));
    fill(this.#wheelchairs, Array.from({ length: most + 1 }, (_, count) => h("option", {}, count)));
    this.#wheelchairs.value = String(Math.min(wanted, most));
    this.#wheelchairField.hidden = most === 0;
  }

  async #send() {
    const [email, refusal, outcome] = [this.#email.value, this.#refusal, this.#outcome];
    fill(outcome);
    if (!/@.+\.[^.]{2,}$/.test(email)) return refusal.raise(say("list-join.incomplete"));
    fill(refusal.element);
    const body = {
      email,
      quantity: Number(this.#quantity.value),
      category: this.#category.value || undefined,
      accessible_quantity: Number(this.#wheelchairs.value),
      any_date: this.#anyDate.checked,
      locale,
    };
    this.#submit.ariaDisabled = "true";
    try {
      // Never repeated, as each repeat would use up one of the day's mails.
      await api("POST", `/v1/shows/${this.#show.id}/waiting-list`, { body });
      const limit = h("p", { class: "small" }, say("list-join.limit"));
      fill(outcome, h("p", {}, say("list-join.sent", { email })), limit);
      outcome.focus();
    } catch (error) {
      if (isProblem(error, 422) && error.errors[0]?.pointer === "/email") refusal.raise(say("buyer-email.refused"));
      else if (isProblem(error, 429)) fill(refusal.element, say("list-join.too-many"));
      else fill(refusal.element, isProblem(error, "wrong_state") ? say("list-join.closed") : explain(error));
    }
    this.#submit.ariaDisabled = null;
  }
}
