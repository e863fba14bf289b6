// How often a page asks about the room: seldom while its turn is far off, so that a crowd costs little.

/** @typedef {import("./visit.js").Queue} Queue */

const [SOONEST, LATEST] = [2, 30];

/**
 * @param {Queue} queue
 * @param {number | undefined} position Undefined for somebody who is not waiting.
 * @param {number} now The server's, in milliseconds.
 * @param {number} random From 0 to 1. It keeps a crowd from asking in step.
 */
export function pollSeconds({ state, opens_at, admitted_through, per_minute }, position, now, random) {
  const ahead = (position ?? Infinity) - admitted_through;
  const untilTurn = per_minute > 0 ? (ahead * 60) / per_minute : Infinity;
  const untilOpening = opens_at ? (Date.parse(opens_at) - now) / 1000 : 0;
  const seconds = state === "countdown" ? untilOpening / 2 : Math.min(untilTurn / 2, 2 + ahead / 100);
  return spread(seconds, random);
}

/** @type {(failures: number, random: number) => number} */
export const retrySeconds = (failures, random) => spread(2 ** failures, random);

/** @type {(seconds: number, random: number) => number} */
const spread = (seconds, random) => Math.min(Math.max(seconds, SOONEST), LATEST) * (0.8 + 0.4 * random);
