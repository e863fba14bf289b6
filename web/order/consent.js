// Whether the buyer gets the venue's news, and the way to change that.

import { api, isProblem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { explain } from "../shop/frame.js";

/** @typedef {import("./kept.js").View} View */

export class ConsentPanel {
  #element = h("section", { class: "card stack consent no-print" });
  #state = h("p");
  #button = h("button", { class: "small", "data-key": "consent" });
  /** Another order can have put the address on the list. */
  #stop = h("button", { class: "small", "data-key": "no-news" }, say("consent.withdraw"));
  #outcome = h("p", { role: "status" });
  #wasGiven = false;
  #refresh;

  /** @param {() => Promise<View | undefined>} refresh Reads the order again. */
  constructor(refresh) {
    this.#refresh = refresh;
    const row = h("div", { class: "row spread" }, this.#state, h("div", { class: "row" }, this.#button, this.#stop));
    fill(this.#element, h("h2", {}, say("consent")), row, this.#outcome);
    this.#tell("");
  }

  /** @param {View} view */
  draw(view) {
    const { buyer: { email }, marketing_consent_at: since, paid_at, status } = view.order;
    // An order that ended unpaid puts nobody on the venue's list.
    if (!email || !(paid_at || (since && status === "pending"))) return null;
    if (this.#wasGiven !== Boolean(since)) this.#tell("");
    this.#wasGiven = Boolean(since);
    const date = since && day(since, view.shows[0].time_zone);
    fill(this.#state, date ? say("consent.given", { date, email }) : say("consent.not-given"));
    fill(this.#button, since ? say("consent.withdraw") : say("consent.give"));
    this.#button.onclick = () => this.#change(view, !since);
    this.#stop.hidden = Boolean(since);
    this.#stop.onclick = () => this.#change(view, false);
    return this.#element;
  }

  /** @type {(view: View, isWanted: boolean) => Promise<void>} */
  async #change(view, isWanted) {
    if (this.#button.ariaDisabled) return;
    this.#button.ariaDisabled = this.#stop.ariaDisabled = "true";
    this.#tell("");
    const error = await setConsent(view.order, view.link.token, isWanted).then(() => null, (failure) => failure);
    const { order } = (await this.#refresh()) ?? view;
    // After a lost answer, only a change in the order shows that it worked.
    const hasChanged = order.marketing_consent !== view.order.marketing_consent;
    if (order.buyer.email !== view.order.buyer.email) this.#tell(say("consent.new-address"), "warn");
    else if (error && !(hasChanged && order.marketing_consent === isWanted)) this.#tell(explain(error), "bad");
    else this.#tell(isWanted ? say("consent.thanks") : say("consent.withdrawn"));
    this.#button.ariaDisabled = this.#stop.ariaDisabled = null;
  }

  /** @param {string} text */
  #tell(text, tone = "good") {
    this.#outcome.className = `notice ${tone}`;
    this.#outcome.textContent = text;
  }
}

/**
 * The choice is for the address that the buyer saw. Any other change to the order is no reason to ask again.
 * @type {(order: View["order"], credential: string, marketing_consent: boolean) => Promise<void>}
 */
async function setConsent({ id, etag, buyer }, credential, marketing_consent) {
  /** @param {string} ifMatch */
  const patch = (ifMatch) =>
    api("PATCH", `/v1/orders/${id}`, { credential, ifMatch, body: { marketing_consent }, retry: true });
  try {
    await patch(etag);
  } catch (error) {
    if (!isProblem(error, 412) || error.current?.buyer.email !== buyer.email) throw error;
    await patch(error.current.etag);
  }
}
