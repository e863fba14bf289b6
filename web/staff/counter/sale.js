// The cart of the sale in hand. It outlives a reload, and its requests go out one after another.

import { isProblem } from "../../lib/api.js";
import { groupBy } from "../../lib/group.js";
import { storage } from "../../lib/storage.js";
import { Refusal } from "../refusals.js";
import { go } from "../router.js";
import { call, find, post, postOnce } from "../session.js";

/** @typedef {import("../../lib/types.js").Cart} Cart */

/** The cart has been checked out by another request, and its order is now on the screen. */
export class AlreadyOrdered extends Refusal {}

export class Sale {
  /** @type {Cart | null} */
  cart = null;
  /** @type {Cart | null} The sale that ran out of time, until the next begins. */
  lapsed = null;
  onChange = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #showId;
  #entry;

  /** @param {string} showId */
  constructor(showId) {
    this.#showId = showId;
    this.#entry = `boxoffice.counter.${showId}`;
  }

  get items() {
    return this.cart?.items ?? [];
  }

  /** Picks up where this tab left off. Gives the order's id if the cart had already become one. */
  async resume() {
    const id = storage("sessionStorage").getItem(this.#entry);
    /** @type {Cart | null} */
    const cart = id && (await find(`/v1/carts/${id}`));
    this.#keep(cart?.status === "open" ? cart : null);
    return cart?.order_id;
  }

  /** Notices that the hold has lapsed without waiting for the next press. */
  checkTime() {
    return this.#inTurn(async () => {
      if (this.cart && (await find(`/v1/carts/${this.cart.id}`))?.status === "expired") this.#lapse();
    });
  }

  /**
   * Holds what a lapsed sale had, as far as it is still free.
   * @param {Cart} lapsed
   */
  async holdAgain({ items, promo_code: code, donation }) {
    for (const alike of groupBy(items, (item) => `${item.area_id} ${item.ticket_type}`).values()) {
      const [{ area_id: areaId, ticket_type: type }] = alike;
      const [route, places] = areaId
        ? ["holds/area", { area_id: areaId, quantity: alike.length }]
        : ["holds", { seat_ids: alike.map((item) => item.seat_id) }];
      await this.hold(route, { ...places, mode: "partial", ticket_type: type }).catch((error) => {
        if (!isProblem(error, "seats_unavailable")) throw error;
      });
    }
    if (donation && this.cart) await this.edit({ donation });
    if (code && this.cart) await this.edit({ promo_code: code });
  }

  /** @param {number} seatId */
  toggleSeat(seatId) {
    return this.#change(async (cart, path) => {
      const item = cart.items.find((item) => item.seat_id === seatId);
      if (item) return call("DELETE", `${path}/items/${item.id}`);
      return (await call("POST", `${path}/holds`, { body: { seat_ids: [seatId] }, retry: true })).cart;
    });
  }

  /** @type {(route: string, body: object) => Promise<void>} */
  hold(route, body) {
    return this.#change(async (cart, path) => (await postOnce(`${path}/${route}`, cart, body)).cart);
  }

  /** @param {string} itemId */
  release(itemId) {
    return this.#change((_, path) => call("DELETE", `${path}/items/${itemId}`));
  }

  /** @type {(itemId: string, type: string) => Promise<void>} */
  setTicketType(itemId, type) {
    return this.#change((_, path) => post(`${path}/items/${itemId}/ticket-type`, { ticket_type: type }));
  }

  /** @param {{ promo_code?: string | null, donation?: number }} body */
  edit(body) {
    return this.#change((cart, path) => call("PATCH", path, { body, ifMatch: cart.etag }));
  }

  clear() {
    return this.#change((_, path) => call("DELETE", path, { ifMatch: "*" }));
  }

  /**
   * Orders what the screen shows. The cart is remembered until `finish`, so a reload finds the order.
   * @param {object} body
   * @returns {Promise<import("../../lib/types.js").Order>}
   */
  checkOut(body) {
    const seen = this.cart;
    if (!seen) throw new Refusal("This sale has no tickets.");
    return this.#inTurn(() => postOnce(`/v1/carts/${seen.id}/checkout`, seen, body, { ifMatch: seen.etag }));
  }

  finish() {
    this.#keep(null);
  }

  /** @param {(cart: Cart, path: string) => Promise<Cart | null>} request */
  #change(request) {
    const attempt = async () => {
      const cart = this.cart ?? (await post("/v1/carts", { show_id: this.#showId }));
      this.cart = cart;
      storage("sessionStorage").setItem(this.#entry, cart.id);
      const changed = await request(cart, `/v1/carts/${cart.id}`);
      // An emptied cart is dropped, so that the next sale gets the full time.
      this.#keep(changed?.items.length ? changed : null);
    };
    return this.#inTurn(() =>
      attempt().catch((error) => {
        // Nothing is lost with an empty cart, so another takes its place.
        if (!isProblem(error, "cart_expired") || this.items.length > 0) throw error;
        this.cart = null;
        return attempt();
      }),
    );
  }

  /** @type {<T>(work: () => Promise<T>) => Promise<T>} */
  #inTurn(work) {
    const result = this.#queue.then(work).catch(async (error) => {
      if (isProblem(error, "cart_expired")) this.#lapse();
      if (!isProblem(error, 412, 404, "idempotency_key_reused", "cart_checked_out")) throw error;
      const orderId = await this.resume();
      if (!orderId) throw new Refusal("The sale has changed. Look it over, then try again.");
      await go(`/orders/${orderId}`);
      throw new AlreadyOrdered("This sale had already become an order, perhaps in another tab.");
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  #lapse() {
    if (this.items.length > 0) this.lapsed = this.cart;
    this.#keep(null);
  }

  /** @param {Cart | null} cart */
  #keep(cart) {
    this.cart = cart;
    if (cart) this.lapsed = null;
    if (!cart) storage("sessionStorage").removeItem(this.#entry);
    this.onChange();
  }
}
