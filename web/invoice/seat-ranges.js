import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { placeName } from "../lib/seat-names.js";

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/**
 * "Stalls, row A, seats 1–10, 12; Standing"
 * @param {{ label: string, seat_id: number | null }[]} places
 */
export function seatRanges(places) {
  const rows = groupBy(places.map(rowAndNumber), ({ row }) => row);
  const names = [...rows].sort(([a], [b]) => inOrder(a, b)).map(([row, seats]) => {
    const numbers = [...new Set(seats.flatMap(({ number }) => number ?? []))].sort(inOrder);
    if (numbers.length === 0) return row;
    return row + say("seats-in-row", { count: numbers.length, numbers: runs(numbers).join(", ") });
  });
  return names.join("; ");
}

/**
 * The row is a seat's name in the page's language, up to the word for "seat".
 * @param {{ label: string, seat_id: number | null }} place
 */
function rowAndNumber({ label, seat_id }) {
  const number = seat_id === null ? undefined : label.match(/.*, seat (.+)$/)?.[1];
  if (!number) return { row: label };
  return { row: placeName({ label }).slice(0, -say("seats-in-row", { count: 1, numbers: number }).length), number };
}

/** @param {string[]} numbers In order. Three or more that follow each other become a range. */
function runs(numbers) {
  /** @type {string[][]} */
  const found = [];
  for (const [index, number] of numbers.entries()) {
    if (Number(number) === Number(numbers[index - 1]) + 1) found[found.length - 1].push(number);
    else found.push([number]);
  }
  return found.flatMap((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run));
}
