// What every tab of this device shares. A phone's camera app opens a new tab for each ticket.

/** @import { Direction, Show } from "./types.js" */

/** @typedef {{ show: Show | null, shows: Show[], door: string, direction: Direction }} Settings */

/** The staff console signs in with the same one. */
const KEY = "boxoffice.staff-key";
const SETTINGS = "boxoffice.door";

export function staffKey() {
  return localStorage.getItem(KEY);
}

/** @param {string | null} key */
export function setStaffKey(key) {
  if (key) localStorage.setItem(KEY, key);
  else localStorage.removeItem(KEY);
}

/** @returns {Settings} */
export function settings() {
  return { show: null, shows: [], door: "", direction: "in", ...JSON.parse(localStorage.getItem(SETTINGS) ?? "{}") };
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  localStorage.setItem(SETTINGS, JSON.stringify({ ...settings(), ...changes }));
}
