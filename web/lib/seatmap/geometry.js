// Points, boxes, and finding what is near.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** @type {(x: number, y: number) => number} */
const cell = (x, y) => Math.floor(x) * 1e6 + Math.floor(y);

/** What to add to a cell's number for each cell around it. */
const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => cell(x, y)));

/** @template {Point} T */
export class Grid {
  /** @type {Map<number, T[]>} */
  #cells = new Map();

  /** @param {T} item */
  add(item) {
    const key = cell(item.x, item.y);
    this.#cells.set(key, [...(this.#cells.get(key) ?? []), item]);
  }

  /**
   * @param {Point} point
   * @param {number} radius At most 1.
   */
  nearest(point, radius) {
    const own = cell(point.x, point.y);
    const near = [];
    for (const step of NEIGHBOURS) near.push(...(this.#cells.get(own + step) ?? []));
    return least(near, (item) => (distance(item, point) < radius ? distance(item, point) : Infinity));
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

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * The item of the lowest finite cost.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} costOf
 */
export function least(items, costOf) {
  let best;
  let lowest = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < lowest) [best, lowest] = [item, cost];
  }
  return best;
}
