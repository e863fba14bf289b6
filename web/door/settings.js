// What every tab of this device shares. A phone's camera app opens a new tab for each ticket.

/** @import { Direction, Show } from "./types.js" */

/** @typedef {{ show: Show | null, shows: Show[], door: string, direction: Direction }} Settings */

const SETTINGS = "boxoffice.door";

/** @returns {Settings} */
export function settings() {
  return { show: null, shows: [], door: "", direction: "in", ...JSON.parse(localStorage.getItem(SETTINGS) ?? "{}") };
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  localStorage.setItem(SETTINGS, JSON.stringify({ ...settings(), ...changes }));
}
