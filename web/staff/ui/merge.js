// Three-way merges: of the value that two people started from, yours and theirs.

import { diffArrays } from "../../vendor/diff/libesm/diff/array.js";

export const CONFLICT = Symbol("conflict");

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(seen: unknown, yours: unknown, theirs: unknown) => unknown} What keeps both changes, or `CONFLICT`. */
export function merge(seen, yours, theirs) {
  if (same(yours, seen)) return theirs;
  return same(theirs, seen) || same(theirs, yours) ? yours : CONFLICT;
}

/** @typedef {Record<string, unknown>} Row */

/** @type {(seen: Row, winner: Row, other: Row) => Row} With the other's changes to what the winner left alone. */
export const mergeMembers = (seen, winner, other) =>
  Object.fromEntries(Object.entries(winner).map(([name, own]) => [name, same(own, seen[name]) ? other[name] : own]));

/**
 * Each row's identity: its place in `seen`, or for a new row its name.
 * @param {Row[]} seen
 * @param {Row[]} rows
 * @param {(row: Row) => string} nameOf
 */
function identify(seen, rows, nameOf) {
  const [seenNames, names] = [seen.map(nameOf), rows.map(nameOf)];
  return names.map((name, place) => {
    // A name that is given twice is a fault, which the server reports if both rows reach it.
    if (names.indexOf(name) < place) return `${name} ${place}`;
    if (seenNames.includes(name)) return seenNames.indexOf(name);
    const differences = Object.entries(seen[place] ?? {}).filter(([member, was]) => !same(was, rows[place][member]));
    const isRenamed = differences.length === 1 && !names.includes(seenNames[place]);
    return isRenamed ? place : name;
  });
}

/**
 * Lines up three versions of a list, so that each row can be merged on its own. A version lacks the rows
 * that were added after it or removed from it.
 * @param {Row[]} seen
 * @param {Row[]} yours
 * @param {Row[]} theirs
 * @param {(row: Row) => string} nameOf
 * @returns {[seen?: Row, yours?: Row, theirs?: Row][]}
 */
export function alignRows(seen, yours, theirs, nameOf) {
  const [yourIds, theirIds] = [yours, theirs].map((rows) => identify(seen, rows, nameOf));
  // Order matters, as a category's first price is its default. Theirs holds unless you changed it.
  const ranks = yourIds.map((id) => (typeof id === "number" ? id : Infinity));
  const youReordered = ranks.some((rank, place) => rank < ranks[place - 1]);
  const [order, rest] = youReordered ? [[...yourIds], theirIds] : [[...theirIds], yourIds];
  for (const [place, id] of rest.entries()) {
    if (!order.includes(id)) order.splice(typeof id === "number" ? place : order.length, 0, id);
  }
  return order.map((id) => [
    typeof id === "number" ? seen[id] : undefined,
    yours[yourIds.indexOf(id)],
    theirs[theirIds.indexOf(id)],
  ]);
}

/** Comparing takes time by the square of this, at every key press. Past it, the text counts as rewritten. */
const MOST_CHANGED_WORDS = 400;
/** A number, a word or a sign, with the spaces before it. */
const WORD = / *(?:\p{N}+(?:[.,:]\p{N}+)+|[\p{L}\p{M}\p{N}]+|\S)|\s/gu;

/** @typedef {{ start: number, end: number, text: string }} Change Puts `text` in place of this span of the original. */

/** @type {(before: string, after: string) => Change[]} Word by word. */
export function textChanges(before, after) {
  const words = (/** @type {string} */ text) => text.match(WORD) ?? [];
  const parts = diffArrays(words(before), words(after), { maxEditLength: MOST_CHANGED_WORDS });
  if (!parts) return [{ start: 0, end: before.length, text: after }];
  /** @type {Change[]} */
  const changes = [];
  let at = 0;
  for (const { value, added, removed } of parts) {
    const text = value.join("");
    if ((added || removed) && changes.at(-1)?.end !== at) changes.push({ start: at, end: at, text: "" });
    const change = changes[changes.length - 1];
    if (added) change.text += text;
    else at += text.length;
    if (removed) change.end = at;
  }
  return changes;
}

/** @type {(seen: string, yours: string, theirs: string) => string | null} Null if both changed the same words. */
export function combineTexts(seen, yours, theirs) {
  const changes = [...textChanges(seen, theirs), ...textChanges(seen, yours)]
    .sort((a, b) => a.start - b.start || a.end - b.end)
    .filter((change, index, all) => !same(change, all[index - 1]));
  let [combined, at] = ["", 0];
  for (const { start, end, text } of changes) {
    if (start < at) return null;
    combined += seen.slice(at, start) + text;
    at = end;
  }
  return combined + seen.slice(at);
}
