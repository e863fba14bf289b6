export const CONFLICT = Symbol("conflict");

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * A three-way merge of one field. A list whose length nobody changed is merged row by row.
 * @param {unknown} seen The value that both started from.
 * @param {unknown} yours
 * @param {unknown} theirs
 * @returns {unknown} The value that keeps both changes, or `CONFLICT`.
 */
export function merge(seen, yours, theirs) {
  if (same(yours, seen)) return theirs;
  if (same(theirs, seen) || same(theirs, yours)) return yours;
  if (!Array.isArray(seen) || !Array.isArray(yours) || !Array.isArray(theirs)) return CONFLICT;
  if (yours.length !== seen.length || theirs.length !== seen.length) return CONFLICT;
  const rows = seen.map((row, index) => merge(row, yours[index], theirs[index]));
  return rows.includes(CONFLICT) ? CONFLICT : rows;
}
