// One buyer choosing places for one show: what is picked, what is reserved, and the latest news.
// Views call the actions, and draw again on "change".

import { api, isProblem } from "../lib/api.js";
import { announce } from "../lib/dom.js";
import { count, seatNames } from "../lib/format.js";
import { CartClient } from "./cart.js";
import { explain } from "./frame.js";
import { holdNews } from "./news.js";
import { savedOrders, savedPicks } from "./storage.js";

/** @typedef {import("../lib/types.js").PlanSeat} PlanSeat */
/** @typedef {import("../lib/types.js").Item} Item */
/** @typedef {import("./news.js").News} News */

export class Booking extends EventTarget {
  /** @type {News | null} */
  news = null;
  /** @type {import("../lib/types.js").Order | null} What the last cart became. */
  order = null;
  /** @type {import("../lib/types.js").Availability | null} */
  availability = null;
  /** @type {Set<string>} The actions that are waiting or running. */
  busy = new Set();
  #queue = Promise.resolve();

  /**
   * @param {import("../lib/types.js").Show} show
   * @param {import("../lib/types.js").Plan} plan
   */
  constructor(show, plan) {
    super();
    this.show = show;
    this.plan = plan;
    this.cart = new CartClient(show);
    this.seatsById = new Map(plan.seats.map((seat) => [seat.id, seat]));
    /** Seats chosen on the map that are not reserved yet. */
    this.picks = this.seats(savedPicks(show.id).get());
  }

  /** @param {(number | null)[]} ids */
  seats(ids) {
    return ids.flatMap((id) => (id && this.seatsById.get(id)) || []);
  }

  get reservedSeats() {
    return this.seats(this.cart.items.map((item) => item.seat_id));
  }

  /** @param {import("../lib/types.js").Availability} availability */
  setAvailability(availability) {
    this.availability = availability;
    this.dispatchEvent(new Event("availability"));
  }

  /** @param {PlanSeat} seat */
  toggle(seat) {
    const item = this.cart.items.find(({ seat_id }) => seat_id === seat.id);
    if (item) return this.release(item);
    if (this.picks.includes(seat)) {
      this.picks = this.picks.filter((other) => other !== seat);
      announce(`${seat.label} removed.`);
    } else if (this.picks.length + this.cart.items.length >= this.show.max_seats_per_cart) {
      this.news = this.#limitNews();
    } else {
      this.picks = [...this.picks, seat];
      announce(`${seat.label} picked. ${count(this.picks.length, "seat")} to reserve.`);
    }
    this.#changed();
  }

  /** @param {PlanSeat[]} seats */
  reserve(seats) {
    return this.#act("reserve", async () => {
      const body = { seat_ids: seats.map((seat) => seat.id) };
      /** @type {{ held: number[], alternatives?: number[] }} */
      const result = await this.cart.hold("holds", body).catch((error) => {
        if (isProblem(error, "seats_unavailable")) return { held: [], ...error.body };
        throw error;
      });
      this.picks = this.picks.filter((seat) => !seats.includes(seat));
      const lost = seats.filter((seat) => !result.held.includes(seat.id));
      this.news = holdNews(this.seats(result.held), lost, this.seats(result.alternatives ?? []));
    });
  }

  /** @param {{ quantity: number, category?: string, accessible_quantity?: number }} wish */
  reserveBest(wish) {
    const none =
      wish.quantity === 1
        ? "No such seat is left."
        : `We could not find ${wish.quantity} such seats side by side.`;
    const advice = `${none} Try another number or price, or pick from the map.`;
    const hold = async () => {
      const { held } = await this.cart.hold("holds/best-available", wish);
      this.news = holdNews(this.seats(held), [], []);
    };
    return this.#act("best", hold, advice);
  }

  /** @type {(area: import("../lib/types.js").Area, wanted: number) => Promise<void>} */
  reserveStanding(area, wanted) {
    const hold = async () => {
      const { quantity } = await this.cart.hold("holds/area", { area_id: area.id, quantity: wanted });
      const got = `${area.name}: ${count(quantity, "place")} reserved.`;
      this.news =
        quantity < wanted
          ? { tone: "warn", lines: [got, `You asked for ${wanted}, but no more were left.`] }
          : { tone: "good", lines: [got] };
    };
    return this.#act("standing", hold, `${area.name} has no places left.`);
  }

  /** @param {Item} item */
  release(item) {
    return this.#act(`release ${item.id}`, async () => {
      await this.cart.release(item.id);
      this.news = null;
      announce(`${item.label} removed.`);
    });
  }

  /** @type {(item: Item, ticketType: string) => Promise<void>} */
  setTicketType(item, ticketType) {
    return this.#act(`type ${item.id} ${ticketType}`, () => this.cart.setTicketType(item.id, ticketType));
  }

  /** @type {(code: string | null, onRefusal: (text: string) => void) => Promise<void>} */
  setPromoCode(code, onRefusal) {
    return this.#act("promo", async () => {
      try {
        await this.cart.setPromoCode(code);
        announce(code ? "The code is applied." : "The code is removed.");
      } catch (error) {
        if (!isProblem(error, 422)) throw error;
        onRefusal(explain(error));
      }
    });
  }

  /** @type {(buyer: import("../lib/types.js").Buyer, onFault: (fault: import("../lib/types.js").Fault) => void) => Promise<void>} */
  checkout(buyer, onFault) {
    return this.#act("checkout", async () => {
      try {
        location.assign(`/order?id=${await this.cart.checkout(buyer)}`);
      } catch (error) {
        if (!isProblem(error, 422) || !error.errors[0]?.pointer.startsWith("/buyer")) throw error;
        onFault(error.errors[0]);
      }
    });
  }

  refresh() {
    return this.#act("refresh", () => this.load().catch(() => {}));
  }

  /** Finds out what has become of the saved cart. */
  async load() {
    await this.cart.refresh();
    const cart = this.cart.current;
    const id = cart?.order_id;
    this.order = id
      ? await api("GET", `/v1/orders/${id}`, { credential: savedOrders.get()[id]?.token })
      : null;
    if (id) this.news = null;
    if (cart?.status !== "expired") return;
    this.cart.forget();
    if (cart.items.length === 0) return;
    const seats = this.seats(cart.items.map((item) => item.seat_id));
    const offer = seats.length ? { text: `Try again for ${seatNames(seats)}`, seats } : undefined;
    this.news = { tone: "warn", lines: ["Your time ran out, so your places are back on sale."], offer };
  }

  /**
   * Runs one request at a time, so that answers arrive in order. A second tap on a running action does nothing.
   * @param {string} name
   * @param {() => Promise<void>} work
   * @param {string} [whenNoneLeft]
   */
  #act(name, work, whenNoneLeft) {
    if (this.busy.has(name)) return this.#queue;
    this.busy.add(name);
    this.#changed();
    this.#queue = this.#queue.then(async () => {
      await work().catch((error) => this.#recover(name, error, whenNoneLeft));
      this.busy.delete(name);
      this.#changed();
    });
    return this.#queue;
  }

  /** @type {(action: string, error: unknown, whenNoneLeft?: string) => Promise<void>} */
  async #recover(action, error, whenNoneLeft) {
    let text = explain(error);
    if (isProblem(error, "seats_unavailable")) text = whenNoneLeft ?? text;
    if (isProblem(error, 412)) text = "Your tickets were changed in another tab. Check them, then continue.";
    if (isProblem(error, "promo_code_used_up"))
      text = "Your promo code has just been used up. Remove it to continue.";
    this.news = isProblem(error, "cart_limit") ? this.#limitNews() : { tone: "bad", lines: [text] };
    // The request may have worked although its answer was lost.
    await this.load().catch(() => {});
    if (action === "checkout" && this.order) location.assign(`/order?id=${this.order.id}`);
  }

  /** @returns {News} */
  #limitNews() {
    return {
      tone: "warn",
      lines: [`You can book up to ${count(this.show.max_seats_per_cart, "ticket")} at a time.`],
    };
  }

  #changed() {
    const reserved = this.reservedSeats;
    this.picks = this.picks.filter((seat) => !reserved.includes(seat));
    savedPicks(this.show.id).set(this.picks.map((seat) => seat.id));
    this.dispatchEvent(new Event("change"));
  }
}
