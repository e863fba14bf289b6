// The buyer's one cart, as the server has it. While the order that it became is unpaid, it
// still counts as the basket: the first change turns that order back into a cart.

import { api, isProblem, Problem } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { accessCode } from "./access.js";
import { postOnce } from "./attempt.js";
import { firstShowId, referenceTo } from "./offer.js";
import { canReopen, mayHavePaid, readOrder } from "./orders.js";
import { openCart, presentPasses } from "./room/passes.js";
import { earlierCarts, rememberOrder, savedCart } from "./storage.js";

/** @typedef {import("../lib/types.js").Cart} Cart */
/** @typedef {import("./offer.js").Product} Product */

/**
 * What the buyer enters at checkout. The phone is blank if there is none.
 * @typedef {{ buyer: { name: string, email: string, phone: string }, locale: string, terms_accepted: boolean,
 *   marketing_consent: boolean }} Details
 */

/** A cart's time runs from its opening, so an empty one older than this is replaced. */
const FRESH_MS = 15_000;

export class CartClient {
  /** @type {Cart | null} */
  current = null;
  /** @type {import("../lib/types.js").Order | null} What it became. */
  order = null;
  #token = "";
  #pageId;
  #apart;

  /**
   * @param {string} [pageId] Of the show on this page.
   * @param {ReturnType<typeof savedCart>} [apart] Where a cart that is not the basket is saved.
   */
  constructor(pageId, apart) {
    this.#pageId = pageId;
    this.#apart = apart;
  }

  /** The places that are reserved and can be changed. */
  get items() {
    const { order, current } = this;
    if (!order) return current?.status === "open" ? current.items : [];
    const dropped = new Set(this.droppedItems);
    return (canReopen(order) && current?.items.filter((item) => !dropped.has(item))) || [];
  }

  /** The places that an unpaid order has lost, as it does when their show is cancelled. */
  get droppedItems() {
    const { order, current } = this;
    if (!order || !current || !["pending", "cancelled"].includes(order.status) || order.amount_paid > 0) return [];
    const kept = new Set(order.tickets.filter(({ status }) => status !== "void").map(({ show_id }) => show_id));
    return current.items.filter((item) => !kept.has(item.show_id));
  }

  /** All that the basket may have to name. */
  get mentionedItems() {
    return [...this.items, ...this.lapsedItems, ...this.droppedItems];
  }

  get total() {
    return (this.order?.status === "pending" ? this.order : this.current)?.total ?? 0;
  }

  /** The places that were reserved when the time ran out. */
  get lapsedItems() {
    const { order, current } = this;
    const hasLapsed = order ? order.status === "expired" && !mayHavePaid(order) : current?.status === "expired";
    return (hasLapsed && current?.items) || [];
  }

  get deadline() {
    return this.items.length > 0 ? (this.order ?? this.current)?.expires_at : null;
  }

  /** What is being bought, whatever it costs, as text to compare. */
  get places() {
    return JSON.stringify(this.items.map(({ id, ticket_type }) => [id, ticket_type]));
  }

  get code() {
    return this.#unspent?.promo_code ?? null;
  }

  get donation() {
    return this.#unspent?.donation ?? 0;
  }

  /** The cart, unless its code and donation have gone into an order that is no longer the basket. */
  get #unspent() {
    return this.current?.order_id && this.items.length + this.lapsedItems.length === 0 ? null : this.current;
  }

  /** @param {string} showId Whether the basket is past its waiting room. */
  isLetInto(showId) {
    const { current, items } = this;
    return (current?.status === "open" || items.length > 0) && Boolean(current?.passes_for?.includes(showId));
  }

  /** @param {string} showId */
  hasSpentPassFor(showId) {
    const { order, current } = this;
    const isLive = order?.status === "paid" || order?.status === "pending";
    return isLive && current?.passes_for?.includes(showId) && order.tickets.some((it) => it.show_id === showId);
  }

  /** @param {Details} details */
  isOrderedWith({ buyer, locale, terms_accepted, marketing_consent }) {
    const { order } = this;
    if (order?.status !== "paid" && order?.status !== "pending") return false;
    if (order.buyer.name !== buyer.name || order.buyer.email !== buyer.email) return false;
    // A paid order cannot be made again, and its own page shows the rest.
    return (
      order.status === "paid" ||
      ((order.buyer.phone ?? "") === buyer.phone &&
        order.locale?.split("-")[0] === locale.split("-")[0] &&
        Boolean(order.terms_accepted_at) === terms_accepted &&
        order.marketing_consent === marketing_consent)
    );
  }

  /** Reads the saved cart, which another tab may have changed or replaced. */
  async refresh() {
    if (this.#apart) return this.#read(this.#apart);
    await this.#read(savedCart());
    // Carts cannot be merged, so those of an earlier release take their turns as the basket.
    for (const slot of earlierCarts(this.#pageId)) {
      if (this.items.length > 0) return;
      const earlier = new CartClient();
      await earlier.#read(slot);
      if (earlier.current && (earlier.items.length > 0 || !this.current)) {
        this.#replace(earlier.current, earlier.#token, earlier.order);
      }
      slot.clear();
    }
  }

  /** @param {ReturnType<typeof savedCart>} slot */
  async #read(slot) {
    const saved = slot.get();
    /** @type {Cart | null} */
    let cart = null;
    try {
      cart = saved && (await api("GET", `/v1/carts/${saved.id}`, { credential: saved.token }));
    } catch (error) {
      if (!isProblem(error, 401, 404)) throw error;
      if (slot.get()?.id === saved?.id) slot.clear();
    }
    const order = saved && cart?.order_id ? await readOrder(cart.order_id, saved.token) : null;
    try {
      // The answer that had the new cart's token never arrived.
      if (saved && order?.reopened_as) return await this.#reopen(order, saved.token);
    } catch (error) {
      if (!isProblem(error, 404, 409)) throw error;
    }
    this.#adopt(cart, saved?.token ?? "", order);
  }

  /**
   * @param {Product} product
   * @param {"holds" | "holds/best-available" | "holds/area" | "holds/package"} route
   * @param {object} wish
   * @returns {Promise<import("../lib/types.js").HoldResult>}
   */
  async hold(product, route, wish) {
    if (this.items.length === 0) await this.#open(product);
    await this.#reopen();
    this.current &&= await presentPasses(this.current, this.#token, product);
    const body = { ...wish, ...referenceTo(product), access_code: accessCode(product) };
    const options = { credential: this.#token, body, retry: true };
    // Naming seats is safe to repeat as it is, and without a key the server can refuse it from a read.
    const result = await ("seat_ids" in wish
      ? api("POST", this.#path(`/${route}`), options)
      : postOnce(this.#path(`/${route}`), options, this.current?.etag));
    this.current = result.cart;
    return result;
  }

  /** @param {string} itemId */
  release(itemId) {
    return this.#change("DELETE", `/items/${itemId}`).catch((error) =>
      isProblem(error, "not_found") ? this.refresh() : Promise.reject(error),
    );
  }

  /** Lets go of everything that the buyer has been shown, or fails with a 412. */
  async giveUp() {
    await this.#reopen();
    const options = { credential: this.#token, ifMatch: this.current?.etag, retry: true };
    await api("DELETE", this.#path(""), options).catch((error) => isProblem(error, 404) || Promise.reject(error));
    await this.refresh();
  }

  /** @type {(itemId: string, ticketType: string) => Promise<void>} */
  setTicketType(itemId, ticketType) {
    return this.#change("POST", `/items/${itemId}/ticket-type`, { body: { ticket_type: ticketType } });
  }

  /** @param {string | null} code */
  setPromoCode(code) {
    return this.#change("PATCH", "", entering({ promo_code: code }));
  }

  /** @param {number} donation */
  async setDonation(donation) {
    // An order is not reopened for what it already has.
    if (!this.order || donation !== this.donation) await this.#change("PATCH", "", entering({ donation }));
  }

  /**
   * Orders the cart as it was last read, or fails with a 412.
   * @param {Details} details
   * @param {string} places As the buyer saw them. Entering a code or a donation may have brought another tab's.
   */
  async checkout(details, places) {
    if (this.isOrderedWith(details)) return;
    const costs = () => JSON.stringify([this.items, this.donation]);
    const seen = costs();
    await this.#reopen();
    // Checkout only adds to the cart's buyer, so a number that was taken out would come back.
    if (this.current?.buyer.phone && !details.buyer.phone) {
      await this.#change("PATCH", "", entering({ buyer: { phone: null } }));
    }
    // Another tab may have reopened it first.
    if (costs() !== seen || this.places !== places) throw new Problem(412, { code: "precondition_failed" });
    const options = { credential: this.#token, ifMatch: this.current?.etag, body: details };
    const order = await postOnce(this.#path("/checkout"), options);
    this.#adopt(this.current && { ...this.current, order_id: order.id }, this.#token, order);
  }

  /** @type {(method: string, route: string, options?: import("../lib/api.js").Options) => Promise<void>} */
  async #change(method, route, options) {
    await this.#reopen();
    this.current = await api(method, this.#path(route), { credential: this.#token, retry: true, ...options });
  }

  async #reopen(order = this.order, credential = this.#token) {
    if (!order) return;
    const cart = await api("POST", `/v1/orders/${order.id}/reopen`, { credential, retry: true });
    this.#replace(cart, cart.token);
  }

  /**
   * The new cart takes the old one's place only once it has the code and the donation, unless they are refused.
   * @param {Product} product
   */
  async #open(product) {
    await this.refresh();
    const show_id = firstShowId(product);
    const openedAt = Date.parse(this.current?.expires_at ?? "") - 1000 * product.hold_seconds;
    const isFresh = this.current?.status === "open" && serverNow() - openedAt < FRESH_MS;
    if (this.items.length > 0 || (isFresh && this.current?.show_id === show_id)) return;
    // Its passes would be lost with it, and their turns may be over.
    const { status, passes_for, currency } = this.current ?? {};
    if (status === "open" && passes_for && currency === product.currency) return;
    let cart = await openCart(product);
    const credential = cart.token ?? "";
    const donation = cart.currency === this.current?.currency ? this.donation : 0;
    for (const body of [this.code && { promo_code: this.code }, donation && { donation }]) {
      try {
        if (body) cart = await api("PATCH", `/v1/carts/${cart.id}`, { credential, ...entering(body) });
      } catch (error) {
        if (!isProblem(error, 422)) throw error;
      }
    }
    this.#replace(cart, credential);
  }

  /** @type {(cart: Cart, token: string, order?: import("../lib/types.js").Order | null) => void} */
  #replace(cart, token, order) {
    (this.#apart ?? savedCart()).set({ id: cart.id, token });
    this.#adopt(cart, token, order);
  }

  /** @type {(cart: Cart | null, token: string, order?: import("../lib/types.js").Order | null) => void} */
  #adopt(cart, token, order = null) {
    [this.current, this.#token, this.order] = [cart, token, order];
    if (order) rememberOrder(order.id, { token, cartId: cart?.id });
  }

  /** @param {string} route */
  #path(route) {
    return `/v1/carts/${this.current?.id}${route}`;
  }
}

/**
 * A new code or donation does not depend on what the cart held before, so any version will do.
 * @param {object} body
 */
const entering = (body) => ({ ifMatch: "*", body, retry: true });
