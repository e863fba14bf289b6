// Whether the buyer gets the venue's news, and the way to change that.

import { api, isProblem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { inZone } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { explain } from "../shop/frame.js";

/** @typedef {import("./kept.js").View} View */

export class ConsentPanel {
  #element = h("section", { class: "card stack consent no-print" });
  #state = h("p");
  #button = h("button", { class: "small", "data-key": "consent" });
  #outcome = h("p", { role: "status" });
  #wasGiven = false;
  #refresh;

  /** @param {() => Promise<View | undefined>} refresh Reads the order again. */
  constructor(refresh) {
    this.#refresh = refresh;
    const row = h("div", { class: "row spread" }, this.#state, this.#button);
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
    const date = since && inZone(since, view.shows[0].time_zone, { dateStyle: "long" });
    fill(this.#state, date ? say("consent.given", { date, email }) : say("consent.not-given"));
    fill(this.#button, since ? say("consent.withdraw") : say("consent.give"));
    this.#button.onclick = () => this.#change(view, !since);
    return this.#element;
  }

  /** @type {(view: View, isWanted: boolean) => Promise<void>} */
  async #change(view, isWanted) {
    if (this.#button.ariaDisabled) return;
    this.#button.ariaDisabled = "true";
    this.#tell("");
    const error = await setConsent(view.order, view.link.token, isWanted).then(() => null, (failure) => failure);
    const { order } = (await this.#refresh()) ?? view;
    if (order.buyer.email !== view.order.buyer.email) this.#tell(say("consent.new-address"), "warn");
    else if (error && order.marketing_consent !== isWanted) this.#tell(explain(error), "bad");
    else this.#tell(isWanted ? say("consent.thanks") : say("consent.withdrawn"));
    this.#button.ariaDisabled = null;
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
