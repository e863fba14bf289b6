// Paying what is due on an order, going back to change it, or cancelling it.

import { api, isProblem, Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { canStore } from "../lib/storage.js";
import { postOnce } from "../shop/attempt.js";
import { Countdown } from "../shop/countdown.js";
import { isEmbedded } from "../shop/embedded.js";
import { explain } from "../shop/frame.js";
import { dateChange } from "../shop/offer.js";
import { canReopen, isPartPaid, mayHavePaid, readShows } from "../shop/orders.js";
import { Progress } from "../shop/progress.js";
import { offerPageOf, savedCart, savedOrders } from "../shop/storage.js";
import { shopPage } from "./dates.js";

/** @typedef {import("./kept.js").View} View */

export class PaymentPanel {
  #element = h("section", { class: "card stack payment no-print" });
  #newAmount = h("p", { class: "notice warn", role: "alert" });
  #refusal = h("p", { class: "notice bad", role: "alert" });
  #countdown = new Countdown();
  #progress = new Progress();
  #shownDue = 0;
  #agreed = takeAgreement();
  #refresh;

  /** @param {() => Promise<void>} refresh Reads the order again. */
  constructor(refresh) {
    this.#refresh = refresh;
  }

  /** @param {View} view */
  draw(view) {
    const { order, shop, shows } = view;
    const isPending = order.status === "pending";
    // An offer to renew has its deadline in the page's heading.
    this.#countdown.set(isPending && !order.renewal_of ? order.expires_at : null, shows[0].time_zone);
    this.#carryOn(view);
    this.#noteAmount(order);
    if (!isPending && order.balance_due === 0) return null;
    const amount = money(order.balance_due, order.currency);
    const { reference } = order;
    const [hasStripe, hasTest] = [shop.payment_methods.includes("stripe"), shop.payment_methods.includes("test")];
    const giveUp = order.renewal_of ? say("renewal.decline") : say("cancel-order");
    const decline = { method: "test", test_outcome: "decline" };
    fill(
      this.#element,
      h("div", { class: "row spread" }, h("h2", {}, say("payment")), this.#countdown.element),
      this.#newAmount,
      this.#refusal,
      !isPending && h("p", {}, mayHavePaid(order) ? say("pay.balance-awaited") : say("pay.balance", { reference })),
      hasStripe && this.#toStripe(view, amount),
      hasTest && [
        button(say("pay", { amount }), hasStripe ? "wide" : "primary wide", () => this.#pay(view, { method: "test" })),
        h("p", { class: "hint" }, say("pay.test")),
      ],
      isPending && !hasStripe && !hasTest && h("p", {}, say("pay.in-person", { reference })),
      isPartPaid(order) && h("p", { class: "hint" }, say("order-part-paid.ask", { reference })),
      isPending && isEmbedded && !canStore && wayToKeep(view),
      this.#progress.element,
      h(
        "div",
        { class: "row spread" },
        wayBack(view),
        isPending && !isPartPaid(order) && button(giveUp, "quiet small", () => this.#cancel(view)),
        hasTest && button(say("pay.declined-test"), "quiet small", () => this.#pay(view, decline)),
      ),
    );
    return this.#element;
  }

  /**
   * Goes on to Stripe for a buyer who pressed Pay in a frame, unless they were shown something else there.
   * @param {View} view
   */
  #carryOn(view) {
    const agreed = this.#agreed;
    this.#agreed = null;
    if (!agreed || view.order.balance_due === 0 || !["pending", "paid"].includes(view.order.status)) return;
    this.#shownDue = parseInt(agreed);
    // Once the page is open, so that it can show progress and read the order again.
    if (agreed === agreement(view)) setTimeout(() => this.#pay(view, { method: "stripe" }));
  }

  /** @param {View["order"]} order */
  #noteAmount({ balance_due, currency }) {
    if (balance_due === this.#shownDue) return;
    const [before, now] = [this.#shownDue, balance_due].map((amount) => money(amount, currency));
    fill(this.#newAmount, this.#shownDue > 0 && say("pay.changed", { before, now }));
    fill(this.#refusal);
    this.#shownDue = balance_due;
  }

  /** @type {(view: View, amount: string) => import("../lib/dom.js").Leaf[]} */
  #toStripe(view, amount) {
    const { payments, balance_due } = view.order;
    const href = payments.find((it) => it.status === "pending" && it.amount === balance_due)?.redirect_url;
    const text = href ? say("pay.resume") : say("pay.with-stripe", { amount });
    if (isEmbedded) return [wayOutOfFrame(view, text), h("p", { class: "hint" }, say("pay.keep-tab"))];
    // Where nothing is stored, only this tab has the order's token, so it must stay open.
    if (href && !canStore) {
      const link = h("a", { class: "button primary wide", href, target: "_blank" }, say("pay.in-new-tab"));
      return [link, h("p", { class: "hint" }, say("pay.keep-tab"))];
    }
    return [button(text, "primary wide", () => this.#pay(view, { method: "stripe" }))];
  }

  /** @type {(view: View, body: object) => Promise<void>} */
  #pay(view, body) {
    const { order, link } = view;
    return this.#act(whyNotPaid, async () => {
      if (await isOutdated(view)) return;
      // The key of a payment whose answer was lost must not stand for a later balance.
      const seen = ` ${order.amount_paid} ${order.balance_due}`;
      /** @type {import("../lib/types.js").Payment} */
      const payment = await postOnce(`/v1/orders/${order.id}/payments`, { credential: link.token, body }, seen);
      if (payment.status === "pending" && payment.redirect_url && canStore) location.assign(payment.redirect_url);
    });
  }

  /** @param {View} view */
  #cancel({ order, link }) {
    const question = order.renewal_of ? say("renewal.confirm") : say("cancel-order.confirm");
    if (!confirm(mayHavePaid(order) ? say("cancel-order.confirm-maybe-paid") : question)) return;
    const options = { credential: link.token, retry: true };
    this.#act(whyNotCancelled, () => api("POST", `/v1/orders/${order.id}/cancel`, options));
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

/**
 * Stripe refuses to be framed, and sends the buyer back to a page that cannot see what the frame has stored.
 * So the way leads through the order's own page, which keeps the token and then goes on.
 * @type {(view: View, text: string) => HTMLElement}
 */
function wayOutOfFrame(view, text) {
  const query = new URLSearchParams({ pay: agreement(view), lang: document.documentElement.lang });
  const href = `/order?${query}#${view.link.token}`;
  /** @param {MouseEvent} event If the tab is refused, the link replaces the venue's page instead. */
  const onclick = (event) => {
    if (event.detail > 1) return event.preventDefault();
    const tab = open(href);
    if (!tab) return;
    tab.opener = null;
    event.preventDefault();
  };
  return h("a", { class: "button primary wide", href, target: "_top", "data-key": "stripe", onclick }, text);
}

/** @param {View} view Only the frame's history has its token, and a reload of the venue's page loses that. */
function wayToKeep({ link }) {
  const href = `/order?lang=${document.documentElement.lang}#${link.token}`;
  return h("p", { class: "hint" }, say("keep-order"), " ", h("a", { href, target: "_blank" }, say("keep-order.open")));
}

/** @param {View} view Gives the amount and the dates that the buyer sees. */
const agreement = ({ order, shows }) => [order.balance_due, ...shows.map((it) => Date.parse(it.starts_at))].join("-");

/** Out of the address, or Back from Stripe would lead there again. */
function takeAgreement() {
  const address = new URL(location.href);
  const agreed = address.searchParams.get("pay");
  if (!agreed || isEmbedded) return null;
  address.searchParams.delete("pay");
  history.replaceState(history.state, "", address);
  return agreed;
}

/**
 * Nobody pays an amount, or for a date, that they were not shown. The next drawing points out the change.
 * @param {View} view
 */
async function isOutdated({ order, link, shows }) {
  const [now, dates] = await Promise.all([
    api("GET", `/v1/orders/${order.id}`, { credential: link.token, retry: false }).catch(() => order),
    readShows(order, { retry: false }).catch(() => shows),
  ]);
  const hasMoved = shows.some((seen) => dateChange(seen, dates.find(({ id }) => id === seen.id) ?? seen).length > 0);
  return hasMoved || now.balance_due !== order.balance_due;
}

/** @param {unknown} error */
const whyNotCancelled = (error) => (isProblem(error, 403) ? say("cancel-order.part-paid") : explain(error));

/** @param {unknown} error */
function whyNotPaid(error) {
  if (error instanceof Problem && error.uncertain && error.code !== "provider_unavailable") return say("pay.unsure");
  return isProblem(error, "validation_failed") ? say("pay.impossible") : explain(error);
}

/**
 * To the basket that this order still is, if this browser has it.
 * @param {View} view
 */
function wayBack({ order, shows }) {
  const cart = savedCart(shows[0].id).get();
  const cartId = savedOrders.get()[order.id]?.cartId;
  const href = cart && cart.id === cartId ? shopPage(order, shows) : offerPageOf(cartId);
  return canReopen(order) && href && h("a", { class: "button quiet small", href }, say("change-order"));
}
