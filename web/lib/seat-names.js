import { list } from "./format.js";
import { groupBy } from "./group.js";
import { say } from "./messages.js";

/**
 * "Stalls, row A, seats 3 and 4; Balcony, row B, seat 1"
 * @param {import("./types.js").PlanSeat[]} seats
 */
export function seatNames(seats) {
  const rows = groupBy(seats, ({ section, row }) =>
    [section, row && say("row-named", { row })].filter(Boolean).join(", "),
  );
  const names = [...rows].map(([row, members]) => {
    const numbers = members.map((seat) => seat.number).sort(new Intl.Collator("en", { numeric: true }).compare);
    return `${row && `${row}, `}${say("seats-in-row", { count: numbers.length, numbers: list(numbers) })}`;
  });
  return names.join("; ");
}
