// The outcome of a hold, in plain words.

import { list } from "../lib/format.js";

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

/**
 * "Stalls, row A, seats 3 and 4; Balcony, row B, seat 1"
 * @param {PlanSeat[]} seats
 */
export function seatNames(seats) {
  /** @param {PlanSeat} seat */
  const rowOf = ({ section, row }) => [section, row && `row ${row}`].filter(Boolean).join(", ");
  const rows = [...new Set(seats.map(rowOf))].map((row) => {
    const numbers = seats.filter((seat) => rowOf(seat) === row).map((seat) => seat.number);
    numbers.sort(new Intl.Collator("en", { numeric: true }).compare);
    return `${row && `${row}, `}${numbers.length > 1 ? "seats" : "seat"} ${list(numbers)}`;
  });
  return rows.join("; ");
}
