// A plan's geometry, rescaled so that neighbouring seats are one unit apart.

import { groupBy } from "../group.js";
import { around, distance, least } from "./geometry.js";
import { endLabels, namesOf, oneInEachAisle, sectionLabel } from "./labels.js";
import { untangle } from "./untangle.js";

/** @typedef {import("../types.js").PlanSeat} PlanSeat */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {Point & ReturnType<typeof namesOf> & { seat: PlanSeat, row: Spot[] }} Spot */

const PITCH_SAMPLES = 100;

export class Layout {
  /** @param {PlanSeat[]} seats */
  constructor(seats) {
    const unit = pitch(seats);
    /** @type {Spot[]} */
    this.spots = seats.map((seat) => ({ seat, x: seat.x / unit, y: seat.y / unit, row: [], ...namesOf(seat) }));
    this.byId = new Map(this.spots.map((spot) => [spot.seat.id, spot]));
    const rows = [...groupBy(this.spots, (spot) => `${spot.section}\n${spot.rowName}`).values()];
    for (const row of rows) for (const spot of row) spot.row = row;

    this.grid = untangle(this.spots);
    for (const row of rows) {
      const box = around(row);
      const along = box.right - box.left >= box.bottom - box.top ? "x" : "y";
      row.sort((a, b) => a[along] - b[along]);
    }
    this.rowLabels = oneInEachAisle(rows.flatMap(endLabels).filter((label) => !this.grid.nearest(label, 0.85)));
    this.sections = [...groupBy(this.spots, (spot) => spot.section).values()].map(sectionLabel);

    const box = around(this.spots);
    const middle = (box.left + box.right) / 2;
    const half = Math.max(2.5, (box.right - box.left) / 4.5);
    const depth = Math.max(1.3, half / 4);
    const front = box.top - Math.max(1.8, depth * 0.7);
    this.stage = { left: middle - half, right: middle + half, top: front - depth, bottom: front };
    const reach = Math.max(half, (box.right - box.left) / 2 + 1.6);
    this.bounds = {
      left: middle - reach,
      right: middle + reach,
      top: this.stage.top,
      bottom: box.bottom + 1,
    };
  }

  /**
   * The seat that an arrow key leads to: along the row where it runs that way, otherwise the
   * nearest of another row.
   * @param {Spot} from
   * @param {Point} direction
   */
  neighbour(from, direction) {
    /** @type {(spot: Spot) => number} */
    const ahead = (spot) => (spot.x - from.x) * direction.x + (spot.y - from.y) * direction.y;
    const index = from.row.indexOf(from);
    const beside = [from.row[index - 1], from.row[index + 1]].find(
      (spot) => spot && ahead(spot) > 0.7 * distance(spot, from),
    );
    /** @type {(spot: Spot) => number} */
    const detour = (spot) =>
      ahead(spot) > 0.5 * distance(spot, from) ? 3 * distance(spot, from) - 2 * ahead(spot) : Infinity;
    return beside ?? least(this.spots, detour);
  }
}

/**
 * Plans come in any unit, so measure how far a typical seat is from its nearest neighbour. Another
 * section may be drawn over its own, so that counts only for a seat that is alone in its section.
 * @param {PlanSeat[]} seats
 */
function pitch(seats) {
  const sections = groupBy(seats, (seat) => seat.section);
  /** @type {(seat: PlanSeat, others?: PlanSeat[]) => number} */
  const gap = (seat, others = []) =>
    distance(seat, least(others, (other) => distance(seat, other) || Infinity) ?? seat);
  const step = Math.ceil(seats.length / PITCH_SAMPLES);
  const gaps = seats
    .filter((_, index) => index % step === 0)
    .map((seat) => gap(seat, sections.get(seat.section)) || gap(seat, seats))
    .sort((a, b) => a - b);
  return gaps[gaps.length >> 2] || 1;
}
