// One entry of a waiting list, and the cart that is offered to it. An offer takes no more places and may last for
// days, so it is kept apart from the browser's basket, and neither is ever given up for the other.

import { api, isProblem, listAll } from "../../lib/api.js";
import { CartClient } from "../cart.js";
import { Catalogue } from "../catalogue.js";
import { whyClosed } from "../offer.js";
import { Shopping } from "../shopping.js";
import { savedOffer } from "../storage.js";

/**
 * @typedef {{ status: "unconfirmed" | "waiting" | "offered" | "taken" | "lapsed", show_id: string, any_date: boolean,
 *   email: string, quantity: number, accessible_quantity: number, category: string | null, ahead?: number,
 *   offer_ends_at: string | null, cart?: { id: string, token: string } }} Entry
 */

export class Waiter extends Shopping {
  /** @type {Entry | null} Null once it is gone. */
  entry = null;
  /** @type {string | null} Why no offer can come. */
  closed = null;
  #token;

  /** @param {string} token */
  constructor(token) {
    super(new Catalogue(), new CartClient(undefined, savedOffer(token)));
    this.#token = token;
  }

  get show() {
    return this.catalogue.get(this.entry?.show_id ?? "");
  }

  /** The cart is the first to know what has become of an offer. */
  get status() {
    const { entry, cart } = this;
    if (!entry?.cart) return entry?.status;
    if (cart.order) return "taken";
    return cart.items.length > 0 ? "offered" : "lapsed";
  }

  async read() {
    /** @type {Entry | null} */
    const entry = await this.#ask("GET").catch((error) => (isProblem(error, 401, 404) ? null : Promise.reject(error)));
    if (entry?.cart) {
      // It is the newest, also after a change on another device or an offer for a second date.
      savedOffer(this.#token).set({ id: entry.cart.id, token: entry.cart.token });
      // The basket may be in use by now, and reads between its own requests.
      await (this.cart.current ? this.refresh() : this.readCart());
    }
    if (entry) {
      await this.catalogue.read([entry], { again: true });
      this.closed = await whyNoOffer(entry, this.catalogue.get(entry.show_id));
    }
    this.entry = entry;
  }

  confirm() {
    return this.#ask("POST", "/confirm");
  }

  leave() {
    return this.#ask("DELETE").catch((error) => isProblem(error, 404) || Promise.reject(error));
  }

  /** @param {string} method */
  #ask(method, route = "") {
    const [id] = this.#token.split(".");
    return api(method, `/v1/waiting-list/${id}${route}`, { credential: this.#token, retry: true });
  }
}

/** @type {(entry: Entry, show: import("../offer.js").Product) => Promise<string | null>} */
async function whyNoOffer({ any_date }, show) {
  const why = whyClosed(show);
  if (!why || !any_date) return why;
  /** @type {import("../../lib/types.js").Listing[]} */
  const dates = await listAll("/v1/programme", { query: { production_id: show.production_id } });
  return dates.some((date) => !whyClosed(date.show)) ? null : why;
}
