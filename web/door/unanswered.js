// Scans that got no answer, and whose guests the device turned away. The server may have let them pass.

/** @import { Direction } from "./types.js" */

import { slot } from "../lib/storage.js";

const MOST_KEPT = 200;

/** Shared by the tabs, as a phone's camera app opens a new one for the second try. */
const stored = slot("localStorage", "door-unanswered", /** @type {string[]} */ ([]));

/**
 * @param {Direction} direction
 * @param {string} scanId
 */
export function noteUnanswered(direction, scanId) {
  stored.set([...stored.get(), `${direction} ${scanId}`].slice(-MOST_KEPT));
}

/**
 * Whether this is such a scan. True only once, as it stands for one guest.
 * @param {Direction} direction
 * @param {string} scanId
 */
export function claimUnanswered(direction, scanId) {
  const scans = stored.get();
  const others = scans.filter((scan) => scan !== `${direction} ${scanId}`);
  stored.set(others);
  return others.length < scans.length;
}
