// The outcome of a hold, in plain words.

import { seatNames } from "../lib/format.js";

/** @typedef {import("../lib/types.js").PlanSeat} PlanSeat */

/**
 * @typedef {object} News
 * @property {"good" | "warn" | "bad"} tone
 * @property {string[]} lines
 * @property {{ text: string, seats: PlanSeat[] }} [offer] Seats that one tap reserves.
 * @property {PlanSeat[]} [won]
 */

/** @type {(won: PlanSeat[], lost: PlanSeat[], alternatives: PlanSeat[]) => News} */
export function holdNews(won, lost, alternatives) {
  if (lost.length === 0) return { tone: "good", lines: [`Reserved for you: ${seatNames(won)}.`], won };
  const lines = [`Someone else got ${seatNames(lost)} first.`];
  if (won.length) lines.unshift(`You have ${seatNames(won)}.`);
  if (alternatives.length === 0)
    return { tone: "warn", lines: [...lines, "Nothing like it is free nearby."], won };
  return {
    tone: "warn",
    lines,
    won,
    offer: { text: `Take ${seatNames(alternatives)} instead`, seats: alternatives },
  };
}
