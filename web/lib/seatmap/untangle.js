// Moves the seats that a plan draws on top of others, or far from the rest, to where they can be
// picked. Only the picture changes. Lengths are in seats, and are those by which an upload warns.

import { groupBy } from "../group.js";
import { Grid, around } from "./geometry.js";

/** @typedef {import("./layout.js").Spot} Spot */

const OVERLAP = 0.6;
const CLEAR = 0.85;
const WIDE_GAP = 30;
const SECTION_GAP = 3;
const ROW_DEPTH = 1.5;
const STEPS = [-2, -1, -0.75, 0, 0.75, 1, 2];
/** Nearest first. */
const NUDGES = STEPS.flatMap((y) => STEPS.map((x) => ({ x, y }))).sort(
  (a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y),
);

/**
 * @param {Spot[]} spots
 * @returns {Grid<Spot>} Where they are afterwards.
 */
export function untangle(spots) {
  closeGaps(spots);
  /** @type {Grid<Spot>} */
  const grid = new Grid();
  const hall = around(spots);
  /** @type {Spot[]} */
  const hidden = [];
  for (const section of groupBy(spots, (spot) => spot.section).values()) {
    // A circle that is drawn over the stalls stays in one piece.
    if (section.filter((spot) => grid.nearest(spot, OVERLAP)).length > section.length / 4) {
      const shift = hall.bottom + SECTION_GAP - around(section).top;
      for (const spot of section) spot.y += shift;
      hall.bottom = around(section).bottom;
    }
    for (const spot of section) {
      if (grid.nearest(spot, OVERLAP)) hidden.push(spot);
      else grid.add(spot);
    }
  }

  // The odd seat finds room nearby. Longer stretches of a row go behind the hall, together.
  const rows = [...groupBy(hidden, (spot) => spot.row).values()];
  const homeless = rows.map((row) => (row.length > 2 ? row : row.filter((spot) => !nudge(spot, grid))));
  const perLine = Math.ceil(Math.max(WIDE_GAP, hall.right - hall.left, Math.sqrt(hidden.length)));
  let y = hall.bottom + SECTION_GAP - ROW_DEPTH;
  for (const row of homeless) {
    row.forEach((spot, index) => {
      if (index % perLine === 0) y += ROW_DEPTH;
      grid.add(Object.assign(spot, { x: hall.left + (index % perLine), y }));
    });
  }
  return grid;
}

/** @type {(spot: Spot, grid: Grid<Spot>) => boolean} False if there is no room nearby. */
function nudge(spot, grid) {
  const places = NUDGES.map(({ x, y }) => ({ x: spot.x + x, y: spot.y + y }));
  const free = places.find((place) => !grid.nearest(place, CLEAR));
  if (free) grid.add(Object.assign(spot, free));
  return Boolean(free);
}

/**
 * A gap twice the size of the hall would leave every seat too small to see.
 * @param {Spot[]} spots
 */
function closeGaps(spots) {
  const axes = /** @type {const} */ (["x", "y"]).map((axis) => {
    const sorted = [...spots].sort((a, b) => a[axis] - b[axis]);
    const gaps = sorted.map((spot, index) => spot[axis] - (sorted[index - 1] ?? spot)[axis]);
    return { axis, sorted, gaps, filled: gaps.reduce((sum, gap) => sum + (gap > WIDE_GAP ? 0 : gap), 0) };
  });
  const widest = Math.max(WIDE_GAP, ...axes.map(({ filled }) => 2 * filled));
  for (const { axis, sorted, gaps } of axes) {
    let closed = 0;
    sorted.forEach((spot, index) => {
      if (gaps[index] > widest) closed += gaps[index] - SECTION_GAP;
      spot[axis] -= closed;
    });
  }
}
