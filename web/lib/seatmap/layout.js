// A plan's geometry, rescaled so that neighbouring seats are one unit apart.

import { groupBy } from "../group.js";

/** @typedef {import("../types.js").PlanSeat} PlanSeat */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */
/** @typedef {Point & { seat: PlanSeat, row: Spot[] }} Spot */
/** @typedef {Point & { text: string, spots: Spot[] }} Label */

const PITCH_SAMPLES = 100;

export class Layout {
  /** @param {PlanSeat[]} seats */
  constructor(seats) {
    const unit = pitch(seats);
    /** @type {Spot[]} */
    this.spots = seats.map((seat) => ({ seat, x: seat.x / unit, y: seat.y / unit, row: [] }));
    this.byId = new Map(this.spots.map((spot) => [spot.seat.id, spot]));
    this.cells = groupBy(this.spots, (spot) => cell(spot.x, spot.y));

    const rows = [...groupBy(this.spots, ({ seat }) => `${seat.section}\n${seat.row}`).values()];
    for (const row of rows) {
      const box = around(row);
      const along = box.right - box.left >= box.bottom - box.top ? "x" : "y";
      row.sort((a, b) => a[along] - b[along]);
      for (const spot of row) spot.row = row;
    }
    this.rowLabels = rows.flatMap(endLabels).filter((label) => !this.nearest(label, 0.85));
    this.sections = [...groupBy(this.spots, ({ seat }) => seat.section).values()].map(sectionLabel);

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
   * @param {Point} point
   * @param {number} radius At most 1.
   */
  nearest(point, radius) {
    const near = [-1, 0, 1].flatMap((dx) =>
      [-1, 0, 1].flatMap((dy) => this.cells.get(cell(point.x + dx, point.y + dy)) ?? []),
    );
    return least(near, (spot) => (distance(spot, point) <= radius ? distance(spot, point) : Infinity));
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

/** @param {Point[]} points */
export function around(points) {
  const { x, y } = points[0] ?? { x: 0, y: 0 };
  const box = { left: x, right: x, top: y, bottom: y };
  for (const point of points) {
    box.left = Math.min(box.left, point.x);
    box.right = Math.max(box.right, point.x);
    box.top = Math.min(box.top, point.y);
    box.bottom = Math.max(box.bottom, point.y);
  }
  return box;
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** @type {(box: Box, point: Point) => boolean} */
export const contains = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @type {(x: number, y: number) => number} */
const cell = (x, y) => Math.floor(x) * 1e6 + Math.floor(y);

/**
 * The item of the lowest finite cost.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} costOf
 */
function least(items, costOf) {
  let best;
  let lowest = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < lowest) [best, lowest] = [item, cost];
  }
  return best;
}

/**
 * Plans come in any unit, so measure how far a typical seat is from its nearest neighbour.
 * @param {PlanSeat[]} seats
 */
function pitch(seats) {
  const step = Math.ceil(seats.length / PITCH_SAMPLES);
  const gaps = seats
    .filter((_, index) => index % step === 0)
    .map((seat) => distance(seat, least(seats, (other) => distance(seat, other) || Infinity) ?? seat))
    .sort((a, b) => a - b);
  return gaps[gaps.length >> 2] || 1;
}

/**
 * @param {Spot[]} row
 * @returns {Label[]}
 */
function endLabels(row) {
  const text = row[0].seat.row;
  if (!text) return [];
  if (row.length === 1) return [{ text, spots: row, x: row[0].x - 1.1, y: row[0].y }];
  return [row.slice(0, 2), row.slice(-2).reverse()].map(([end, inner]) => {
    const step = 1.1 / (distance(end, inner) || 1);
    return { text, spots: row, x: end.x + (end.x - inner.x) * step, y: end.y + (end.y - inner.y) * step };
  });
}

/**
 * In front of the middle of the section, which in curved rows lies behind their ends.
 * @param {Spot[]} spots
 * @returns {Label}
 */
function sectionLabel(spots) {
  const box = around(spots);
  const x = (box.left + box.right) / 2;
  const middle = spots.filter((spot) => Math.abs(spot.x - x) < 3);
  return { text: spots[0].seat.section, spots, x, y: (middle.length ? around(middle) : box).top - 1.2 };
}
