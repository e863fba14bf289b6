// What a dry run found wrong or doubtful in a plan file, in staff's words.

import { h } from "../../lib/dom.js";
import { count, list, sentence } from "../../lib/format.js";
import { seatNames } from "../../lib/seat-names.js";
import { card, table } from "../ui/layout.js";

/** @typedef {import("../../lib/api.js").Problem} Problem */
/** @typedef {import("../../lib/types.js").PlanSeat} PlanSeat */
/** @typedef {{ code: string, detail: string, count: number, seat_ids: number[], names: string[] }} Warning */

const NAMED_SEATS = 12;

/** @type {Record<string, string | undefined>} By a fault's reason, for a file that could not be read at all. */
const UNREADABLE = {
  wrong_encoding: "Some of its letters could not be read. Choose its text encoding above.",
  unknown_format:
    "This is not a kind of file that can be read here. Use CSV, an Excel workbook (.xlsx) without a password, " +
    "a pretix seating plan, or this box office’s own JSON.",
};

/**
 * The first few seats, and how many more there are.
 * @param {PlanSeat[]} seats
 */
export function someSeats(seats, total = seats.length) {
  const rest = total - NAMED_SEATS;
  return seatNames(seats.slice(0, NAMED_SEATS)) + (rest > 0 ? `; and ${rest.toLocaleString()} more` : "");
}

/** @type {(warning: Warning, seats: PlanSeat[]) => string} */
export function warningText({ code, detail, count: total, seat_ids, names: [first, second] }, seats) {
  const ids = new Set(seat_ids);
  const named = someSeats(seats.filter((seat) => ids.has(seat.id)), total);
  switch (code) {
    case "seats_overlap":
      return `${count(total, "seat")} on top of others: ${named}. The map moves them to where they can be picked.`;
    case "seats_off_canvas":
      return `${count(total, "seat")} off the drawing or far from the rest: ${named}. The map keeps them in sight.`;
    case "sold_category_changed":
      return (
        `“${first}” becomes “${second}” for ${count(total, "place")} already held or sold. ` +
        `Their tickets keep the old name and price, so the sales report will list both categories.`
      );
    case "two_spellings":
      return `“${first}” and “${second}” look like one name, but count as two. Spell them alike if they are one.`;
    default:
      return detail;
  }
}

/**
 * Names the held or sold places that stand in the way of a new plan.
 * @param {import("../../lib/types.js").Plan | null} stored
 * @param {Problem} problem
 */
export function placesInUse(stored, { body }) {
  const { seats = [], areas = [] } = stored ?? {};
  const ids = new Set(body.unavailable.map((/** @type {{ seat_id: number }} */ seat) => seat.seat_id));
  const taken = seats.filter((seat) => ids.has(seat.id));
  const full = areas.filter((area) => body.unavailable_areas.includes(area.id)).map((area) => area.name);
  const sentences = [
    taken.length > 0 && `These seats are held or sold, so they cannot be removed or blocked: ${someSeats(taken)}.`,
    full.length > 0 && `${list(full)} would have fewer places than are held or sold.`,
    "Keep them in the plan, or move or refund their tickets first.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(advice: string, details?: HTMLElement) => HTMLElement} */
export const unusable = (advice, details) =>
  card("This file cannot be used yet", h("p", { class: "notice bad" }, advice), details);

/** @param {Problem} problem */
export function faults({ errors }) {
  const unreadable = UNREADABLE[errors[0]?.reason ?? ""];
  if (unreadable) return unusable(unreadable);
  const rows = errors.map((fault) => {
    const place = [fault.line && `Line ${fault.line}`, fault.column && `column “${fault.column}”`].filter(Boolean);
    return [place.join(", ") || fault.pointer || "The file", sentence(fault.detail.replace(/`(.*?)`/g, "“$1”"))];
  });
  const details = table("Faults", ["Where", "What is wrong"], rows, { numbersFrom: 2 });
  return unusable("Nothing was saved. Correct the file and pick it again.", details);
}
