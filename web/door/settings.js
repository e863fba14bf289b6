// What every tab of this device shares. A phone's camera app opens a new tab for each ticket.

/** @import { Direction, Show } from "./types.js" */

import { slot } from "../lib/storage.js";

/**
 * @typedef {{ show: Show | null, shows: Show[], door: string, direction: Direction,
 *   venue: Pick<import("../lib/types.js").Profile, "name" | "logo"> }} Settings
 */

const stored = slot("localStorage", "door", {});

/** @returns {Settings} */
export function settings() {
  return { show: null, shows: [], door: "", direction: "in", venue: { name: null, logo: null }, ...stored.get() };
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  stored.set({ ...settings(), ...changes });
}
