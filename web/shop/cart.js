// The buyer's cart for one show, as the server has it.

import { api, isProblem } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { postOnce } from "./attempt.js";
import { rememberOrder, savedCart, savedOrders } from "./storage.js";

/** @typedef {import("../lib/types.js").Cart} Cart */

/** A cart's time runs from its opening, so an empty one older than this is replaced. */
const FRESH_MS = 15_000;

export class CartClient {
  /** @type {Cart | null} */
  current = null;
  #token = "";
  #show;
  #saved;

  /** @param {import("../lib/types.js").Show} show */
  constructor(show) {
    this.#show = show;
    this.#saved = savedCart(show.id);
  }

  get items() {
    return this.current?.status === "open" ? this.current.items : [];
  }

  /** Reads the saved cart, which another tab may have changed or replaced. */
  async refresh() {
    const saved = this.#saved.get();
    try {
      this.current = saved && (await api("GET", `/v1/carts/${saved.id}`, { credential: saved.token }));
      this.#token = saved?.token ?? "";
    } catch (error) {
      if (!isProblem(error, 401, 404)) throw error;
      this.forget();
    }
    if (this.current?.order_id) this.#keepOrder(this.current.order_id);
  }

  forget() {
    this.current = null;
    this.#saved.clear();
  }

  /**
   * @param {"holds" | "holds/best-available" | "holds/area"} route
   * @param {object} body
   * @returns {Promise<import("../lib/types.js").HoldResult>}
   */
  async hold(route, body) {
    if (this.items.length === 0) await this.#open();
    const options = { credential: this.#token, body, retry: true };
    // Naming seats is safe to repeat as it is, and without a key the server can refuse it from a read.
    const result = await (route === "holds"
      ? api("POST", this.#path(route), options)
      : postOnce(this.#path(route), options));
    this.current = result.cart;
    return result;
  }

  /** @param {string} itemId */
  async release(itemId) {
    try {
      this.current = await api("DELETE", this.#path(`items/${itemId}`), {
        credential: this.#token,
        retry: true,
      });
    } catch (error) {
      if (!isProblem(error, 404)) throw error;
      await this.refresh();
    }
  }

  /** @type {(itemId: string, ticketType: string) => Promise<void>} */
  async setTicketType(itemId, ticketType) {
    const options = { credential: this.#token, body: { ticket_type: ticketType }, retry: true };
    this.current = await api("POST", this.#path(`items/${itemId}/ticket-type`), options);
  }

  /**
   * The new code does not depend on what the cart held before, so any version will do.
   * @param {string | null} code
   */
  async setPromoCode(code) {
    const options = { credential: this.#token, ifMatch: "*", body: { promo_code: code }, retry: true };
    this.current = await api("PATCH", `/v1/carts/${this.current?.id}`, options);
  }

  /**
   * Orders the cart as it was last read, or fails with a 412.
   * @param {import("../lib/types.js").Buyer} buyer
   * @returns {Promise<string>} The order's id.
   */
  async checkout(buyer) {
    const order = await postOnce(this.#path("checkout"), {
      credential: this.#token,
      ifMatch: this.current?.etag,
      body: { buyer },
    });
    this.#keepOrder(order.id);
    return order.id;
  }

  async #open() {
    await this.refresh();
    const openedAt = Date.parse(this.current?.expires_at ?? "") - 1000 * this.#show.hold_seconds;
    if (this.items.length > 0 || (this.current?.status === "open" && serverNow() - openedAt < FRESH_MS))
      return;
    // A repeat leaves only an empty cart behind.
    const cart = await api("POST", "/v1/carts", { body: { show_id: this.#show.id }, retry: true });
    this.#saved.set({ id: cart.id, token: cart.token });
    this.#token = cart.token;
    this.current = cart;
  }

  /** @param {string} id */
  #keepOrder(id) {
    if (!savedOrders.get()[id]) rememberOrder(id, { token: this.#token });
  }

  /** @param {string} route */
  #path(route) {
    return `/v1/carts/${this.current?.id}/${route}`;
  }
}
