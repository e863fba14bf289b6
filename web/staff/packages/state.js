// Whether a package is on sale, which follows from its dates.

import { serverNow } from "../../lib/clock.js";
import { badge } from "../words.js";

/** @typedef {import("../../lib/types.js").Package} Package */
/** @typedef {import("../../lib/types.js").Show} Show */

/**
 * @typedef {object} Obstacle
 * @property {string} text Follows the date's name.
 * @property {boolean} [stopsCounter] Otherwise only the shop stops selling.
 * @property {boolean} [isFinal] Only taking the date out helps.
 */

/** @param {string} instant */
export const hasPassed = (instant) => Date.parse(instant) <= serverNow();

/** @type {(pack: Package, show: Show) => Obstacle | null} Why this date keeps the package off sale. */
export function obstacleOf(pack, show) {
  if (show.status === "cancelled") return { text: "is cancelled.", stopsCounter: true, isFinal: true };
  if (show.status === "draft") return { text: "is a draft. Put it on sale first.", stopsCounter: true };
  if (show.currency !== pack.currency)
    return { text: `is now sold in ${show.currency}, and the package in ${pack.currency}.`, stopsCounter: true };
  if (hasPassed(show.sales_end ?? show.starts_at))
    return hasPassed(show.starts_at) ? { text: "is past.", isFinal: true } : { text: "has ended its online sales." };
  return show.status === "closed" ? { text: "is closed for online sales." } : null;
}

/** @type {(pack: Package, dates: Show[]) => boolean} */
export const counterCanSell = (pack, dates) => !dates.some((show) => obstacleOf(pack, show)?.stopsCounter);

/** @param {Show[]} dates */
export const isOver = (dates) => dates.every((show) => hasPassed(show.starts_at));

/** @param {Show[]} dates Gives the one whose online sales open last, if that is still to come. */
export function lastToOpen(dates) {
  const waiting = dates.flatMap((show) => {
    const { sales_start } = show;
    return sales_start && !hasPassed(sales_start) ? [{ ...show, sales_start }] : [];
  });
  return waiting.sort((a, b) => Date.parse(a.sales_start) - Date.parse(b.sales_start)).at(-1);
}

/** @type {(pack: Package, dates: Show[]) => string} */
export function statusOf(pack, dates) {
  if (isOver(dates)) return "over";
  if (!counterCanSell(pack, dates)) return "not_on_sale";
  if (pack.closed || dates.some((show) => obstacleOf(pack, show))) return "closed";
  return lastToOpen(dates) ? "opens_later" : "on_sale";
}

/** @type {(pack: Package, dates: Show[]) => HTMLElement} */
export const packageBadge = (pack, dates) => badge(statusOf(pack, dates));
