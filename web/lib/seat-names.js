import { h } from "./dom.js";
import { list } from "./format.js";
import { groupBy } from "./group.js";
import { say } from "./messages.js";

/** The API writes a seat's label in English, and a ticket has no other record of its row and number. */
const LABEL = /^(?:Row (?<rowAlone>.+)|(?<section>.+?)(?:, row (?<row>.+))?), seat (?<number>.+)$/;

/**
 * The `label` of a seat, an item or a ticket in the page's language: "Parkett, Reihe A, Platz 3".
 * @param {{ label: string }} place
 */
export function placeName({ label }) {
  const parts = label.match(LABEL)?.groups;
  if (!parts) return label;
  const { section, rowAlone, row = rowAlone, number } = parts;
  const name = seatNames([{ section, row, number }]);
  return section ? name : name.replace(/^./, (first) => first.toUpperCase());
}

/**
 * The same for a narrow column, where it breaks at its commas and so keeps each word with its number.
 * @param {{ label: string }} place
 */
export const placeLabel = (place) =>
  placeName(place).split(/(?<=,) /).flatMap((piece, index) => [index > 0 && " ", h("span", { class: "piece" }, piece)]);

/**
 * "Stalls, row A, seats 3 and 4; Balcony, row B, seat 1"
 * @param {{ section: string, row: string, number: string }[]} seats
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
