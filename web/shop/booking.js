// One buyer choosing places for one show: the show, the picks, the cart and the latest news. Views
// draw again on "change", and act through actions.js.

import { api, isProblem, Problem } from "../lib/api.js";
import { say } from "../lib/messages.js";
import { CartClient } from "./cart.js";
import { explain } from "./frame.js";
import { limitNews, secondTry, showChanges, withWarnings } from "./news.js";
import { publicPrices, whyNotOnSale } from "./offer.js";
import { savedPicks } from "./storage.js";

/** @typedef {import("../lib/types.js").PlanSeat} PlanSeat */
/** @typedef {import("./news.js").News} News */

export class Booking extends EventTarget {
  /** @type {News | null} */
  news = null;
  /** @type {import("../lib/types.js").Availability | null} */
  availability = null;
  /** @type {Set<string>} The actions that are waiting or running. */
  busy = new Set();
  #queue = Promise.resolve();
  #refreshing = false;
  #pickedIds;
  /** @type {Map<number, PlanSeat>} */
  #seatsById = new Map();

  /**
   * @param {import("../lib/types.js").Show} show
   * @param {import("../lib/types.js").Plan} plan
   */
  constructor(show, plan) {
    super();
    this.show = show;
    this.plan = this.#index(plan);
    this.cart = new CartClient(() => this.show);
    this.#pickedIds = savedPicks(show.id).get();
  }

  /** @param {(number | null | undefined)[]} ids */
  seats(ids) {
    return ids.flatMap((id) => (id && this.#seatsById.get(id)) || []);
  }

  /** Held for this buyer, by the cart or by an order that is still to be paid. */
  get reservedSeats() {
    const { order, items } = this.cart;
    return this.seats((order?.status === "pending" ? order.tickets : items).map((place) => place.seat_id));
  }

  /** Seats chosen on the map that are not reserved yet, and are still sold here. */
  get picks() {
    const { show, reservedSeats } = this;
    const picked = whyNotOnSale(show) ? [] : this.seats(this.#pickedIds);
    return picked.filter((seat) => !reservedSeats.includes(seat) && publicPrices(show, seat.category).length > 0);
  }

  set picks(seats) {
    this.#pickedIds = seats.map((seat) => seat.id);
    savedPicks(this.show.id).set(this.#pickedIds);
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
    if (isNewPlan) this.act("plan", async () => void (await this.readShow({ withPlan: true })));
  }

  /** @param {News | null} [news] */
  changed(news = this.news) {
    this.news = news;
    this.dispatchEvent(new Event("change"));
  }

  /** Reads the cart, and offers its places again if its time has just run out. */
  async readCart() {
    const { cart } = this;
    const before = this.#tags();
    await cart.refresh();
    if (this.#tags() === before) return;
    const lapsed = cart.lapsedItems;
    if (lapsed.length === 0) this.news = null;
    else this.news = { tone: "warn", lines: [say("time-ran-out")], offer: secondTry(this.plan, lapsed) };
  }

  /** Reads the show, and gives what the buyer must be told of it. */
  async readShow({ withPlan = false } = {}) {
    const [before, path] = [this.show, `/v1/shows/${this.show.id}`];
    const show = await api("GET", path);
    if (withPlan || show.etag !== before.etag) this.plan = this.#index(await api("GET", `${path}/plan`));
    this.show = show;
    return showChanges(before, show);
  }

  /** Catches up with other tabs, the clock and staff. Views are left alone unless something has changed. */
  refresh() {
    if (this.#refreshing) return this.#queue;
    this.#refreshing = true;
    return this.#enqueue(async () => {
      const [tags, { etag }] = [this.#tags(), this.show];
      const lines = await this.#readBoth();
      this.#refreshing = false;
      if (lines.length) this.news = withWarnings({ tone: "warn", lines: [], ...this.news, isAside: true }, lines);
      if (this.#tags() !== tags || this.show.etag !== etag) this.changed();
    });
  }

  /**
   * Runs one request at a time, so that answers arrive in order. A second tap on a running action does nothing.
   * @param {string} name
   * @param {() => Promise<void>} work
   * @param {News["offer"]} [offer] A way to try again, should it fail.
   */
  act(name, work, offer) {
    if (this.busy.has(name)) return this.#queue;
    this.busy.add(name);
    this.changed();
    return this.#enqueue(async () => {
      const hadItems = this.cart.items.length > 0;
      await work().catch((error) => this.#recover(error, hadItems, offer));
      this.busy.delete(name);
      this.changed();
    });
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    this.#queue = this.#queue.then(work);
    return this.#queue;
  }

  /**
   * The request may have worked although its answer was lost, or been refused because of what has
   * happened since the page last looked.
   * @type {(error: unknown, hadItems: boolean, offer: News["offer"]) => Promise<void>}
   */
  async #recover(error, hadItems, offer) {
    const isUnsure = error instanceof Problem && error.uncertain;
    const { cart } = this;
    const tags = this.#tags();
    const changes = await this.#readBoth();
    // The news already says that the time has run out.
    if (hadItems && cart.lapsedItems.length > 0) return;
    const cause = isUnsure && this.#tags() !== tags ? say("check-basket") : explain(error);
    const lines = [hadItems && cart.order?.status === "paid" ? say("paid-meanwhile") : cause];
    /** @type {News} */
    const news = isProblem(error, "cart_limit") ? limitNews(this.show) : { tone: "bad", lines, offer };
    this.news = withWarnings(news, changes);
  }

  /** As far as the network allows. */
  async #readBoth() {
    const [, changes] = await Promise.all([this.readCart().catch(() => {}), this.readShow().catch(() => [])]);
    return changes;
  }

  #tags() {
    const { current, order } = this.cart;
    return [current?.id, current?.etag, order?.etag].join();
  }

  /** @param {import("../lib/types.js").Plan} plan */
  #index(plan) {
    this.#seatsById = new Map(plan.seats.map((seat) => [seat.id, seat]));
    return plan;
  }
}
