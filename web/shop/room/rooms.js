// The waiting rooms between a buyer and the seats of a page: a show's own, or one for each queued date of a package.

import { announce, fill, h } from "../../lib/dom.js";
import { sayEach } from "../../lib/messages.js";
import { accessCode } from "../access.js";
import { datesOf, hasRoom, whyClosed } from "../offer.js";
import { roomCard } from "./card.js";
import { Visit } from "./visit.js";

export class Rooms {
  element = h("div", { class: "stack rooms" });
  onChange = () => {};
  /** @type {Map<string, { visit: Visit } & ReturnType<typeof roomCard>>} By the show. */
  #rooms = new Map();
  #booking;

  /** @param {import("../booking.js").Booking} booking */
  constructor(booking) {
    this.#booking = booking;
    booking.addEventListener("availability", () => {
      const { product, availability } = booking;
      // A package can have nothing left while each of its dates has.
      if (product.dates || !availability) return;
      const isFull = !/[ah]/.test(availability.states) && availability.areas.every(({ remaining }) => remaining === 0);
      for (const visit of this.#visits) visit.noteHall(isFull);
    });
  }

  async start() {
    await Promise.all(this.#match());
    // Another tab's cart may have the pass.
    addEventListener("storage", ({ key }) => key === "boxoffice.cart" && this.isWaiting && this.#booking.refresh());
  }

  get #visits() {
    return [...this.#rooms.values()].map(({ visit }) => visit);
  }

  get isWaiting() {
    const hasCode = accessCode(this.#booking.product);
    return this.#visits.some(({ phase, isEarly }) => (isEarly ? !hasCode : !["turn", "shopping"].includes(phase)));
  }

  /** For the tab's title. */
  get headline() {
    const phases = this.#visits.map(({ phase }) => phase);
    const news = /** @type {const} */ (["sold_out", "over", "turn", "waiting"]).find((it) => phases.includes(it));
    return news && sayEach("room-phase")[news];
  }

  update() {
    this.#match();
    for (const room of this.#rooms.values()) room.update();
    this.element.hidden = [...this.#rooms.values()].every(({ element }) => element.hidden);
  }

  /** Opens and closes rooms as the dates now have them. Gives the first reads of the new ones. */
  #match() {
    const { product } = this.#booking;
    const closed = whyClosed(product);
    const ids = closed ? [] : datesOf(product).filter(hasRoom).map(({ id }) => id);
    if (ids.join() === [...this.#rooms.keys()].join()) return [];
    if (closed) announce(closed);
    for (const visit of this.#visits) visit.end();
    this.#rooms.clear();
    for (const id of ids) {
      const visit = new Visit(this.#booking, id, () => this.onChange());
      this.#rooms.set(id, { visit, ...roomCard(this.#booking, visit) });
    }
    fill(this.element, [...this.#rooms.values()].map(({ element }) => element));
    return this.#visits.map((visit) => visit.poll());
  }
}
