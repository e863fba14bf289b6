// Where each key moves the map's cursor.

/** @typedef {import("./layout.js").Spot} Spot */

/** @type {Record<string, import("./geometry.js").Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * Undefined for a key that does not move the cursor.
 * @param {string} key
 * @param {Spot} from
 * @param {import("./layout.js").Layout} layout
 * @param {(spot: Spot) => boolean} isFree
 * @returns {Spot | undefined}
 */
export function destination(key, from, layout, isFree) {
  const { spots, sections } = layout;
  const arrow = ARROWS[key];
  if (arrow) return layout.neighbour(from, arrow) ?? from;
  if (key === "Home" || key === "End") return from.row.at(key === "Home" ? 0 : -1);
  if (key === "PageUp" || key === "PageDown") {
    const index = sections.findIndex(({ text }) => text === from.section);
    const next = sections.at((index + (key === "PageUp" ? -1 : 1)) % sections.length)?.spots;
    return next?.find(isFree) ?? next?.[0];
  }
  if (key.toLowerCase() === "n")
    return spots.slice(spots.indexOf(from) + 1).find(isFree) ?? spots.find(isFree) ?? from;
}
