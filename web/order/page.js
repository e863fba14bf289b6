// Keeps an order on screen as the server has it, and pays or cancels it.

import { api, isProblem, Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { postOnce } from "../shop/attempt.js";
import { Countdown } from "../shop/countdown.js";
import { explain, forgetOffer } from "../shop/frame.js";
import { rememberOrder, savedOrders } from "../shop/storage.js";
import { headline, receipt } from "./summary.js";
import { tickets } from "./tickets.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */

const POLL_MS = 3000;

/** @type {Record<string, string | undefined>} */
const REFUSALS = {
  payment_declined: "The payment was declined, and you have not been charged. You can try again.",
  payment_in_progress: "A payment of this order is already under way. Give it a moment.",
};

export class OrderPage {
  element = h("div", { class: "stack order" });
  #refusal = h("p", { class: "notice bad", role: "alert" });
  #countdown = new Countdown(() => {});
  /** @type {Order | undefined} */
  #order;
  #poll = 0;
  #loads = 0;
  #busy = false;

  /**
   * @param {import("../lib/types.js").Shop} shop
   * @param {string} id
   * @param {{ url: string, token: string }} link
   */
  constructor(shop, id, link) {
    this.shop = shop;
    this.path = `/v1/orders/${id}`;
    this.link = link;
    document.addEventListener("visibilitychange", () => document.hidden || this.#refresh());
  }

  async load() {
    const turn = ++this.#loads;
    /** @type {Order} */
    const order = await api("GET", this.path, { credential: this.link.token });
    if (order.etag !== this.#order?.etag) {
      // Staff can move a ticket to another date, so one order may span several shows.
      const ids = new Set(order.tickets.map((ticket) => ticket.show_id));
      const shows = await Promise.all([...ids].map((id) => api("GET", `/v1/shows/${id}`)));
      if (turn === this.#loads) this.#render(order, shows);
    }
    this.#watch();
  }

  #refresh() {
    return this.load().catch(() => this.#watch());
  }

  /** Money can arrive, and time run out, without a word to this page. */
  #watch() {
    clearTimeout(this.#poll);
    const unsettled =
      this.#order?.status === "pending" || this.#order?.payments.some(({ status }) => status === "pending");
    if (unsettled) this.#poll = setTimeout(() => document.hidden || this.#refresh(), POLL_MS);
  }

  /** @type {(order: Order, shows: Show[]) => void} */
  #render(order, shows) {
    const moved = this.#order && this.#order.status !== order.status;
    const show = shows.find(({ id }) => id === order.show_id) ?? shows[0];
    const [title, text] = headline(order, show, this.shop);
    const heading = h("h1", { tabindex: -1 }, title);
    const { token, url } = this.link;
    this.#order = order;
    // A link alone leaves nothing behind, or the counter's browser would keep every order that it printed.
    // An unpaid one has to, as the payment page sends the buyer back without the token.
    const kept = order.status === "pending" || order.id in savedOrders.get();
    if (kept) {
      const { title, starts_at: startsAt, time_zone: timeZone } = show;
      rememberOrder(order.id, { token, reference: order.reference, title, startsAt, timeZone });
    }
    document.title = `${title} · ${show.title}`;
    this.#countdown.set(order.status === "pending" ? order.expires_at : null);
    const ended = order.status === "expired" || order.status === "cancelled";
    fill(
      this.element,
      h(
        "header",
        { class: "stack no-print" },
        h("p", { class: "eyebrow" }, `Order ${order.reference}`),
        heading,
        h("p", { class: "muted" }, text),
      ),
      ended &&
        show.status === "on_sale" &&
        h("p", {}, h("a", { class: "button primary", href: `/?show=${show.id}` }, "Choose again")),
      tickets(order, shows, token, url),
      receipt(order, show),
      order.status === "pending" ? this.#payment(order) : kept && forgetOffer(),
    );
    if (moved) heading.focus();
  }

  /** @param {Order} order */
  #payment(order) {
    const total = money(order.total, order.currency);
    const methods = this.shop.payment_methods;
    const started = order.payments.some(({ status }) => status === "pending");
    /** @type {(text: string, style: string, body: object) => HTMLElement} */
    const button = (text, style, body) =>
      h("button", { class: style, "data-key": text, onclick: () => this.#pay(body) }, text);
    return h(
      "section",
      { class: "card stack" },
      h("div", { class: "row spread" }, h("h2", {}, "Payment"), this.#countdown.element),
      this.#refusal,
      methods.includes("stripe") &&
        button(started ? "Return to the payment page" : `Pay ${total} with Stripe`, "primary wide", {
          method: "stripe",
        }),
      methods.includes("test") && [
        button(`Pay ${total}`, methods.includes("stripe") ? "wide" : "primary wide", { method: "test" }),
        h("p", { class: "hint" }, "This is a test payment: no card is needed and no money moves."),
      ],
      methods.length === 0 &&
        h("p", {}, `Pay at the box office before the time runs out, and quote ${order.reference}.`),
      h(
        "div",
        { class: "row spread" },
        h(
          "button",
          { class: "quiet small", "data-key": "cancel", onclick: () => this.#cancel() },
          "Cancel this order",
        ),
        methods.includes("test") &&
          button("Try a declined card", "quiet small", { method: "test", test_outcome: "decline" }),
      ),
    );
  }

  /** @param {object} body */
  #pay(body) {
    const unsure =
      "We could not confirm your payment. Check your connection and try again: you will not be charged twice.";
    return this.#act(unsure, async () => {
      /** @type {import("../lib/types.js").Payment} */
      const payment = await postOnce(`${this.path}/payments`, { credential: this.link.token, body });
      if (payment.status === "pending" && payment.redirect_url) location.assign(payment.redirect_url);
    });
  }

  #cancel() {
    if (!confirm("Cancel this order and give up its places?")) return;
    const cancel = () => api("POST", `${this.path}/cancel`, { credential: this.link.token, retry: true });
    return this.#act("We could not confirm that. Check your connection and try again.", cancel);
  }

  /**
   * Whatever the answer was, or if there was none, the order then says what happened.
   * @type {(whenUnsure: string, work: () => Promise<unknown>) => Promise<void>}
   */
  async #act(whenUnsure, work) {
    if (this.#busy) return;
    this.#busy = true;
    this.element.classList.add("busy");
    fill(this.#refusal);
    const failure = await work().then(
      () => null,
      (error) => error,
    );
    await this.#refresh();
    if (failure instanceof Problem && failure.uncertain) fill(this.#refusal, whenUnsure);
    else if (failure && !isProblem(failure, "order_already_paid"))
      fill(this.#refusal, REFUSALS[failure.code] ?? explain(failure));
    this.element.classList.remove("busy");
    this.#busy = false;
  }
}
