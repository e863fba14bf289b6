// What each seat on a map is: its state, its category, and whether it can be picked.

import { sameName } from "../format.js";
import { groupBy } from "../group.js";
import { say } from "../messages.js";

/** @typedef {import("../types.js").PlanSeat} PlanSeat */
/** @typedef {import("./layout.js").Spot} Spot */
/** @typedef {import("./symbols.js").Shape} Shape */

/**
 * @typedef {object} Options
 * @property {(seats: PlanSeat[]) => void} [onPick] Gets only seats that are pickable or selected.
 * @property {string} [pickable] The states that can be picked: "a" by default, "ab" to add blocked seats.
 * @property {boolean} [staff] Tells blocked seats from sold ones.
 * @property {boolean} [many] Picks a row by its label or Shift+Enter, and an area by Shift+drag or a tool.
 * @property {(category: string) => string} [price] Text for the legend and for each seat's description.
 * @property {string[]} [categories] The order of the legend and its colours, before those of the plan.
 * @property {string} [selectedLabel]
 */

export class Seating {
  /** @type {string | null} Until it is known, every seat is free. */
  states = null;
  /** @type {Set<number>} */
  selected = new Set();
  /** @type {number | null} An index into `categories`. The others fade. */
  highlighted = null;
  /** @type {string[]} */
  categories = [];
  /** @type {Map<Shape, string>} */
  shapeNames = new Map([["free", say("map-state.available")]]);
  #options;
  #categoryOf;

  /**
   * @param {PlanSeat[]} seats
   * @param {Options} options
   */
  constructor(seats, options) {
    this.#options = options;
    const used = [...new Set(seats.map((seat) => seat.category))];
    /** @type {(names: string[], name: string) => number} */
    const indexIn = (names, name) => names.findIndex((other) => sameName(name, other));
    for (const name of [...(options.categories ?? []), ...used]) {
      if (indexIn(used, name) >= 0 && indexIn(this.categories, name) < 0) this.categories.push(name);
    }
    this.#categoryOf = new Map(used.map((name) => [name, indexIn(this.categories, name)]));

    const { staff, onPick, selectedLabel = say("map-state.selected") } = options;
    if (onPick) this.shapeNames.set("selected", selectedLabel);
    this.shapeNames.set("held", staff ? say("map-state.held") : say("map-state.on-hold"));
    this.shapeNames.set("sold", staff ? say("map-state.sold") : say("map-state.taken"));
    if (staff) this.shapeNames.set("blocked", say("map-state.blocked"));
    if (seats.some((seat) => seat.accessible)) this.shapeNames.set("wheelchair", say("wheelchair-place"));
  }

  /** @param {PlanSeat} seat */
  canPick(seat) {
    return this.selected.has(seat.id) || (this.#options.pickable ?? "a").includes(this.#state(seat));
  }

  /**
   * Free, and not left out by a highlight.
   * @param {PlanSeat} seat
   */
  isOnOffer(seat) {
    return this.#state(seat) === "a" && !this.#isFaded(seat);
  }

  /** @param {PlanSeat} seat */
  details(seat) {
    const shape = this.#shape(seat);
    const state = this.shapeNames.get(shape === "wheelchair" ? "free" : shape);
    const price = this.#options.price?.(seat.category);
    return [seat.category, price, seat.accessible && say("wheelchair-place"), state].filter(Boolean);
  }

  /**
   * Seats that look alike are drawn together, and the selected ones last.
   * @param {Spot[]} spots
   */
  batches(spots) {
    const groups = groupBy(spots, ({ seat }) => this.#shape(seat) + this.#categoryOf.get(seat.category));
    const batches = [...groups.values()].map((alike) => {
      const [{ seat }] = alike;
      const shape = this.#shape(seat);
      const category = this.#categoryOf.get(seat.category) ?? 0;
      return { shape, category, faded: shape !== "selected" && this.#isFaded(seat), spots: alike };
    });
    return batches.sort((a, b) => Number(a.shape === "selected") - Number(b.shape === "selected"));
  }

  /** @param {PlanSeat} seat */
  #state(seat) {
    return this.states === null ? "a" : (this.states[seat.id - 1] ?? "-");
  }

  /** @type {(seat: PlanSeat) => Shape} */
  #shape(seat) {
    const state = this.#state(seat);
    if (this.selected.has(seat.id)) return "selected";
    if (state === "a") return seat.accessible ? "wheelchair" : "free";
    if (state === "h") return "held";
    return state === "b" && this.#options.staff ? "blocked" : "sold";
  }

  /** @param {PlanSeat} seat */
  #isFaded(seat) {
    return this.highlighted !== null && this.highlighted !== this.#categoryOf.get(seat.category);
  }
}
