// Paying for an order, going back to change it, or cancelling it.

import { api, isProblem, Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { canStore } from "../lib/storage.js";
import { postOnce } from "../shop/attempt.js";
import { Countdown } from "../shop/countdown.js";
import { explain } from "../shop/frame.js";
import { dateChange } from "../shop/offer.js";
import { canReopen, mayHavePaid } from "../shop/orders.js";
import { Progress } from "../shop/progress.js";
import { savedCart, savedOrders } from "../shop/storage.js";

/** @typedef {import("../shop/storage.js").KeptOrder} View */

export class PaymentPanel {
  #element = h("section", { class: "card stack payment" });
  #refusal = h("p", { class: "notice bad", role: "alert" });
  #countdown = new Countdown();
  #progress = new Progress();
  #refresh;

  /** @param {() => Promise<void>} refresh Reads the order again. */
  constructor(refresh) {
    this.#refresh = refresh;
  }

  /** @param {View} view */
  draw(view) {
    const { order, shop, shows } = view;
    this.#countdown.set(order.status === "pending" ? order.expires_at : null, shows[0].time_zone);
    if (order.status !== "pending") return null;
    const amount = money(order.total, order.currency);
    const [hasStripe, hasTest] = [shop.payment_methods.includes("stripe"), shop.payment_methods.includes("test")];
    const decline = { method: "test", test_outcome: "decline" };
    fill(
      this.#element,
      h("div", { class: "row spread" }, h("h2", {}, say("payment")), this.#countdown.element),
      this.#refusal,
      hasStripe && this.#toStripe(view, amount),
      hasTest && [
        button(say("pay", { amount }), hasStripe ? "wide" : "primary wide", () => this.#pay(view, { method: "test" })),
        h("p", { class: "hint" }, say("pay.test")),
      ],
      !hasStripe && !hasTest && h("p", {}, say("pay.in-person", { reference: order.reference })),
      this.#progress.element,
      h(
        "div",
        { class: "row spread" },
        wayBack(view),
        button(say("cancel-order"), "quiet small", () => this.#cancel(view)),
        hasTest && button(say("pay.declined-test"), "quiet small", () => this.#pay(view, decline)),
      ),
    );
    return this.#element;
  }

  /** @type {(view: View, amount: string) => import("../lib/dom.js").Leaf[]} */
  #toStripe(view, amount) {
    const href = view.order.payments.find(({ status }) => status === "pending")?.redirect_url;
    // Where nothing is stored, only this tab has the order's token, so it must stay open.
    if (href && !canStore) {
      const link = h("a", { class: "button primary wide", href, target: "_blank" }, say("pay.in-new-tab"));
      return [link, h("p", { class: "hint" }, say("pay.keep-tab"))];
    }
    const text = href ? say("pay.resume") : say("pay.with-stripe", { amount });
    return [button(text, "primary wide", () => this.#pay(view, { method: "stripe" }))];
  }

  /** @type {(view: View, body: object) => Promise<void>} */
  #pay({ order, link, shows: [seen] }, body) {
    return this.#act(whyNotPaid, async () => {
      // Nobody pays for a date that they were not shown. The next drawing points it out.
      const show = await api("GET", `/v1/shows/${seen.id}`, { retry: false }).catch(() => seen);
      if (dateChange(seen, show).length > 0) return;
      /** @type {import("../lib/types.js").Payment} */
      const payment = await postOnce(`/v1/orders/${order.id}/payments`, { credential: link.token, body });
      if (payment.status === "pending" && payment.redirect_url && canStore) location.assign(payment.redirect_url);
    });
  }

  /** @param {View} view */
  #cancel({ order, link }) {
    if (!confirm(mayHavePaid(order) ? say("cancel-order.confirm-maybe-paid") : say("cancel-order.confirm"))) return;
    this.#act(explain, () => api("POST", `/v1/orders/${order.id}/cancel`, { credential: link.token, retry: true }));
  }

  /**
   * Whatever the answer was, or if there was none, the order then says what happened.
   * @type {(words: (error: unknown) => string, work: () => Promise<unknown>) => Promise<void>}
   */
  async #act(words, work) {
    if (this.#element.ariaBusy) return;
    this.#element.ariaBusy = "true";
    this.#progress.set(true);
    fill(this.#refusal);
    const refusal = await work().then(() => null, words);
    await this.#refresh();
    fill(this.#refusal, refusal);
    this.#progress.set(false);
    this.#element.ariaBusy = null;
  }
}

/** @type {(text: string, style: string, onclick: () => void) => HTMLElement} */
const button = (text, style, onclick) => h("button", { class: style, "data-key": text, onclick }, text);

/** @param {unknown} error */
function whyNotPaid(error) {
  if (error instanceof Problem && error.uncertain && error.code !== "provider_unavailable") return say("pay.unsure");
  return isProblem(error, "validation_failed") ? say("pay.impossible") : explain(error);
}

/**
 * To the basket that this order still is, if this browser has it.
 * @param {View} view
 */
function wayBack({ order, shows: [show] }) {
  const cart = savedCart(show.id).get();
  const isBasket = canReopen(order) && cart && cart.id === savedOrders.get()[order.id]?.cartId;
  return isBasket && h("a", { class: "button quiet small", href: `/?show=${show.id}` }, say("change-order"));
}
