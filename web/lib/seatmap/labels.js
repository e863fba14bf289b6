// Where the names of rows and sections go.

import { groupBy } from "../group.js";
import { around, contains, distance } from "./geometry.js";

/** @typedef {import("./layout.js").Spot} Spot */
/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./geometry.js").Point & { text: string, spots: Spot[] }} Label */

const ROW = /\p{Nd}+(?!\p{Nd})|\p{Lu}{1,2}(?![\p{Lu}\p{Ll}])|\p{sc=Hiragana}|\p{sc=Katakana}(?=列)/u.source;
const WORDS = /(?:\p{Lu}\p{Ll}|[^\p{Nd}\p{Lu}](?!列))*?/u.source;
/** Such as "B-12", "Row B Seat 12" or "東ブロック3列12番": its block, row and number. */
const WHOLE_LABEL = RegExp(`^(.*?)(${ROW})${WORDS}(\\p{Nd}+)\\D?$`, "u");

/**
 * What to call a seat's section, its row and itself, also in a plan that has only a label for each.
 * @param {import("../types.js").PlanSeat} seat
 */
export function namesOf({ section, row, number }) {
  const parts = row ? null : number.match(WHOLE_LABEL);
  if (!parts) return { section, rowName: row, number };
  const block = parts[1].replace(/(\brow|[\s,-])+$/i, "");
  return { section: `${section} ${block}`.trim(), rowName: parts[2], number: parts[3] };
}

/**
 * @param {Spot[]} row
 * @returns {Label[]}
 */
export function endLabels(row) {
  const text = row[0].rowName;
  if (!text) return [];
  if (row.length === 1) return [{ text, spots: row, x: row[0].x - 1.1, y: row[0].y }];
  return [row.slice(0, 2), row.slice(-2).reverse()].map(([end, inner]) => {
    const step = 1.1 / (distance(end, inner) || 1);
    return { text, spots: row, x: end.x + (end.x - inner.x) * step, y: end.y + (end.y - inner.y) * step };
  });
}

/**
 * Two labels that meet in an aisle would read as row AA, so they become one between them.
 * @param {Label[]} labels
 */
export function oneInEachAisle(labels) {
  return [...groupBy(labels, (label) => label.text).values()].flatMap((alike) =>
    alike.flatMap((label, index) => {
      const twin = alike.findIndex((other) => other !== label && distance(other, label) < 1.3);
      if (twin < 0) return label;
      return twin < index ? [] : { ...label, x: (label.x + alike[twin].x) / 2, y: (label.y + alike[twin].y) / 2 };
    }),
  );
}

/**
 * In front of the middle of the section, which in curved rows lies behind their ends.
 * @param {Spot[]} spots
 * @returns {Label}
 */
export function sectionLabel(spots) {
  const box = around(spots);
  const x = (box.left + box.right) / 2;
  const middle = spots.filter((spot) => Math.abs(spot.x - x) < 3);
  return { text: spots[0].section, spots, x, y: (middle.length ? around(middle) : box).top - 1.2 };
}

/**
 * Labels for the rows and sections that are in sight while their own labels are not. A row's is
 * where the row leaves the view.
 * @param {{ spots: Spot[], rowLabels: Label[], sections: Label[] }} layout
 * @param {Box} view
 * @returns {{ rows: Label[], sections: Label[] }}
 */
export function standIns({ spots, rowLabels, sections }, view) {
  const inSight = spots.filter((spot) => contains(view, spot));
  const labelledRows = new Set(rowLabels.filter((label) => contains(view, label)).map((label) => label.spots));
  const labelledSections = new Set(sections.filter((label) => contains(view, label)).map((label) => label.text));
  const rows = [...groupBy(inSight, (spot) => spot.row)].flatMap(([row, seen]) => {
    const edge = labelledRows.has(row) ? undefined : edgeOf(row, view);
    return edge ? [{ x: edge.x, y: edge.y, text: seen[0].rowName, spots: row }] : [];
  });
  const unlabelled = inSight.filter((spot) => !labelledSections.has(spot.section));
  const parts = [...groupBy(unlabelled, (spot) => spot.section).values()].map(sectionLabel);
  return { rows: rows.filter(({ text }) => text), sections: parts.filter(({ text }) => text) };
}

/**
 * The seat just out of sight at the start of the row, or else at its end.
 * @type {(row: Spot[], view: Box) => Spot | undefined}
 */
function edgeOf(row, view) {
  /** @param {Spot} spot */
  const isSeen = (spot) => contains(view, spot);
  return row[row.findIndex(isSeen) - 1] ?? row[row.findLastIndex(isSeen) + 1];
}
