// The cart of the sale in hand. It outlives a reload, and its requests go out one after another.

import { isProblem } from "../../lib/api.js";
import { Refusal } from "../refusals.js";
import { go, remember } from "../router.js";
import { call, find, post, postOnce } from "../session.js";
import { Catalogue } from "./catalogue.js";
import { dropNote, keepNote, noteOf, notes, withSale } from "./notes.js";

/** @typedef {import("../../lib/types.js").Item} Item */
/** @typedef {import("../../lib/types.js").Cart} Cart */

/** The cart has been checked out by another request, and its order is now on the screen. */
export class AlreadyOrdered extends Refusal {}

export class Sale {
  /** @type {Cart | null} */
  cart = null;
  /** @type {Cart | null} The sale that ran out of time, until the next begins. */
  lapsed = null;
  catalogue = new Catalogue();
  onChange = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {string | undefined} The cart that this tab has a note of. */
  #id;
  #signal;

  /**
   * @param {string} path The screen's.
   * @param {string | undefined} carriedId The cart that the seller has brought from another screen.
   * @param {AbortSignal} signal
   */
  constructor(path, carriedId, signal) {
    this.path = path;
    this.isCarried = Boolean(carriedId);
    this.#id = carriedId ?? notes().find((note) => note.home === path)?.id;
    this.#signal = signal;
    /** What was typed of the buyer on the screens before. */
    this.buyerSoFar = noteOf(carriedId)?.buyer ?? [];
  }

  get items() {
    return this.cart?.items ?? [];
  }

  /** Picks up where this tab left off. Gives the order's id if the cart had already become one. */
  async resume() {
    /** @type {Cart | null} */
    const cart = this.#id ? await find(`/v1/carts/${this.#id}`) : null;
    // An old address in the history may name a sale that ended well.
    const isUnfinished = cart && (this.cart || noteOf(cart.id));
    await this.catalogue.read(cart?.order_id ? [] : (cart?.items ?? []));
    if (isUnfinished && this.isCarried && cart.status === "expired" && cart.items.length > 0) this.lapsed = cart;
    this.#keep(cart?.status === "open" && cart.items.length > 0 ? cart : null);
    return isUnfinished ? cart.order_id : null;
  }

  /** Notices that the hold has lapsed, or a show is cancelled, without waiting for the next press. */
  check() {
    return this.#inTurn(async () => {
      if (this.cart && (await find(`/v1/carts/${this.cart.id}`))?.status === "expired") this.#lapse();
      if (await this.catalogue.read(this.items)) this.onChange();
    });
  }

  /**
   * Takes the sale to another of the counter's screens.
   * @param {string} path
   */
  carryTo(path) {
    return this.#inTurn(async () => {
      if (!this.cart || this.#signal.aborted) return;
      this.isCarried = true;
      this.#keep(this.cart);
      await go(withSale(path, this.cart.id));
    });
  }

  /** @param {unknown[]} buyer Kept for the next screen of a sale that is carried. */
  noteBuyer(buyer) {
    const note = noteOf(this.#id);
    if (note && !note.home) keepNote({ ...note, buyer });
  }

  /**
   * Releases the item that `heldIn` finds, or else holds a named seat.
   * @type {(showId: string, heldIn: (items: Item[]) => Item | undefined, route: string, body: object) => Promise<void>}
   */
  toggle(showId, heldIn, route, body) {
    return this.#change(async (cart, path) => {
      const item = heldIn(cart.items);
      if (item) return call("DELETE", `${path}/items/${item.id}`);
      return (await call("POST", `${path}/${route}`, { body, retry: true })).cart;
    }, showId);
  }

  /** @type {(showId: string, route: string, body: object) => Promise<void>} */
  hold(showId, route, body) {
    return this.#change(async (cart, path) => (await postOnce(`${path}/${route}`, cart, body)).cart, showId);
  }

  /** @param {string} showId */
  async releaseShow(showId) {
    const next = () => this.items.find((item) => item.show_id === showId);
    for (let item = next(); item; item = next()) await this.release(item.id);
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
    const order = () => postOnce(`/v1/carts/${seen.id}/checkout`, seen, body, { ifMatch: seen.etag });
    return this.#inTurn(order).catch(async (error) => {
      if (!isProblem(error, "not_on_sale") || !error.body.show_id) throw error;
      await this.check();
      throw new Refusal(`${this.catalogue.whyWithdrawn(error.body.show_id)} Nothing was sold, and no money recorded.`);
    });
  }

  finish() {
    this.#keep(null);
  }

  /**
   * @param {(cart: Cart, path: string) => Promise<Cart | null>} request
   * @param {string} [showId] For a request that may begin a sale.
   */
  #change(request, showId) {
    const attempt = async () => {
      const cart = this.cart ?? (showId && (await post("/v1/carts", { show_id: showId })));
      if (!cart) return;
      if (!this.cart) this.#note((this.cart = cart));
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
    this.#note(cart);
    this.onChange();
  }

  /** @param {Cart | null} cart */
  #note(cart) {
    if (this.#id && this.#id !== cart?.id) dropNote(this.#id);
    this.#id = cart?.id;
    const wasCarried = this.isCarried;
    // The next sale starts as this screen's own. One that has lapsed may yet be held again.
    if (!cart && !this.lapsed) this.isCarried = false;
    if (wasCarried && !this.#signal.aborted) remember({ sale: cart?.id ?? "" });
    if (cart) keepNote({ id: cart.id, home: this.isCarried ? null : this.path });
  }
}
