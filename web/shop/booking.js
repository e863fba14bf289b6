// A basket on the page of one show or package, with the seats that the buyer is picking there.

import { whyNotOpen } from "./access.js";
import { CartClient } from "./cart.js";
import { itemsOf } from "./contents.js";
import { publicPrices } from "./offer.js";
import { Shopping } from "./shopping.js";
import { savedPicks } from "./storage.js";

/** @typedef {import("../lib/types.js").PlanSeat} PlanSeat */

export class Booking extends Shopping {
  /** @type {import("../lib/types.js").Availability | null} */
  availability = null;
  /** Whether a waiting room stands in place of the seats. */
  isWaiting = false;
  #pickedIds;
  /** @type {Map<number, PlanSeat>} */
  #seatsById = new Map();

  /**
   * @param {import("./catalogue.js").Catalogue} catalogue
   * @param {import("./offer.js").Product} product
   * @param {import("../lib/types.js").Plan} plan
   */
  constructor(catalogue, product, plan) {
    super(catalogue, new CartClient(product.id));
    this.product = product;
    this.plan = this.#index(plan);
    this.#pickedIds = savedPicks(product.id).get();
  }

  /** @param {(number | null | undefined)[]} ids */
  seats(ids) {
    return ids.flatMap((id) => (id && this.#seatsById.get(id)) || []);
  }

  /** @param {import("../lib/types.js").Item[]} items Gives those on this map. A show's has its subscribers' too. */
  onMap(items) {
    const { product } = this;
    return product.dates ? itemsOf(product, items) : items.filter((item) => item.show_id === product.id);
  }

  /** Held for this buyer, by the cart or by an order that is still to be paid. */
  get reservedSeats() {
    const { order, items } = this.cart;
    const places = order?.status === "pending" ? order.tickets.filter(({ status }) => status !== "void") : items;
    return this.seats(this.onMap(places).map((place) => place.seat_id));
  }

  /** One payment has one currency. */
  get isInOtherCurrency() {
    return this.cart.items.length > 0 && this.cart.current?.currency !== this.product.currency;
  }

  /** Seats chosen on the map that are not reserved yet, and are still sold here. */
  get picks() {
    const { product, reservedSeats } = this;
    const picked = whyNotOpen(product) || this.isInOtherCurrency || this.isWaiting ? [] : this.seats(this.#pickedIds);
    return picked.filter((seat) => !reservedSeats.includes(seat) && publicPrices(product, seat.category).length > 0);
  }

  set picks(seats) {
    this.#pickedIds = seats.map((seat) => seat.id);
    savedPicks(this.product.id).set(this.#pickedIds);
  }

  /** The picks that somebody else has taken. During a hold, the stream may be reporting that very hold. */
  get lostPicks() {
    const states = this.busy.has("reserve") ? undefined : this.availability?.states;
    return states ? this.picks.filter((seat) => states[seat.id - 1] !== "a") : [];
  }

  /** @param {import("../lib/types.js").Availability} availability */
  setAvailability(availability) {
    const isNewPlan = this.availability && this.availability.states.length !== availability.states.length;
    this.availability = availability;
    this.dispatchEvent(new Event("availability"));
    if (!isNewPlan) return;
    this.catalogue.doubtPlans();
    this.act("plan", () => this.readProducts());
  }

  /** @param {boolean} isWaiting */
  setWaiting(isWaiting) {
    this.isWaiting = isWaiting;
    // What was said and read before the wait is out of date after it.
    this.changed(isWaiting || this.news?.offer || this.cart.items.length > 0 ? this.news : null);
    if (!isWaiting || this.news?.offer) this.refresh();
  }

  async readProducts() {
    await super.readProducts();
    const product = this.catalogue.get(this.product.id);
    const plan = await this.catalogue.planOf(product);
    if (plan !== this.plan) this.plan = this.#index(plan);
    this.product = product;
  }

  /** @param {import("../lib/types.js").Plan} plan */
  #index(plan) {
    this.#seatsById = new Map(plan.seats.map((seat) => [seat.id, seat]));
    return plan;
  }
}
