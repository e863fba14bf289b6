// Between instants and what a date-and-time field holds, which is a wall clock without a zone.

import { DAY_MS } from "../lib/clock.js";

/**
 * "2031-03-27T19:30"
 * @param {string | number} instant
 * @param {string} [timeZone] By default, the device's.
 */
export function toWallClock(instant, timeZone) {
  // Swedish writes dates as ISO 8601 does.
  return new Date(instant).toLocaleString("sv-SE", { timeZone }).slice(0, 16).replace(" ", "T");
}

/** @param {string} name */
export function isTimeZone(name) {
  try {
    return Boolean(toWallClock(0, name));
  } catch {
    return false;
  }
}

/**
 * A time that the clocks repeat is its first; one that they skip moves on with them.
 * @param {string} wallClock
 * @param {string} [timeZone]
 */
export function toInstant(wallClock, timeZone) {
  const asUtc = Date.parse(`${wallClock}Z`);
  const [early, late] = [asUtc - DAY_MS, asUtc + DAY_MS].map(
    (near) => asUtc - (Date.parse(`${toWallClock(near, timeZone)}Z`) - near),
  );
  return new Date([early, late].find((time) => toWallClock(time, timeZone) === wallClock) ?? early).toISOString();
}

/**
 * A wall clock, moved as far as from `from` to `to`. An hour before the start stays so when the clocks change.
 * @param {string} wallClock
 * @param {string} from
 * @param {string} to
 */
export function shiftWallClock(wallClock, from, to) {
  const [time, start, end] = [wallClock, from, to].map((text) => Date.parse(`${text}Z`));
  return toWallClock(time + end - start, "UTC");
}

/**
 * @param {string} day As in "2031-03-27".
 * @param {number} days
 */
export function addDays(day, days) {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}
