// The staff key, which the console and the door share.

import { api, isProblem, Problem } from "./api.js";
import { canStore } from "./storage.js";

const ENTRY = "boxoffice.staff-key";
/** The door must know it without a network. A key's role never changes. */
const ROLE_ENTRY = "boxoffice.staff-role";

/**
 * Where nothing may be stored. In the tab's history, a key would outlive signing out.
 * @type {{ credential: string, role: string } | null}
 */
let unstored = null;

export function staffKey() {
  return canStore ? localStorage.getItem(ENTRY) : (unstored?.credential ?? null);
}

export function staffRole() {
  return canStore ? localStorage.getItem(ROLE_ENTRY) : (unstored?.role ?? null);
}

export function forgetStaffKey() {
  if (canStore) for (const entry of [ENTRY, ROLE_ENTRY]) localStorage.removeItem(entry);
  unstored = null;
}

/**
 * Calls `listener` when another tab or page of this browser has signed out, or in with another key.
 * @param {() => void} listener
 */
export function onKeyChanged(listener) {
  addEventListener("storage", ({ key }) => (key ?? ENTRY) === ENTRY && listener());
  // A page that the browser keeps for Back hears no events meanwhile.
  addEventListener("pagehide", () => {
    const key = staffKey();
    addEventListener("pageshow", () => key !== null && staffKey() !== key && listener(), { once: true });
  });
}

/** @param {string} link A sign-in link, or just its fragment. */
export function keyInLink(link) {
  const [, fragment] = link.match(/#(key=.*)/) ?? [];
  return fragment ? new URLSearchParams(fragment.replaceAll("+", "%2B")).get("key") : null;
}

/**
 * Keeps a key if the server knows it, and otherwise fails with a 401.
 * @param {string} text The key, or its sign-in link.
 * @param {import("./api.js").Options} [options]
 * @returns {Promise<{ credential: string, staff: import("./types.js").Staff }>}
 */
export async function adoptStaffKey(text, options) {
  const credential = keyInLink(text) ?? text;
  const detail = "That key is not known here. It may be mistyped, or have been revoked.";
  const refusal = new Problem(401, { code: "unauthorized", detail });
  // Anything else could not even be sent in a header.
  if (!/^[ -~]+$/.test(credential)) throw refusal;
  const staff = await api("GET", "/v1/me", { ...options, credential }).catch((error) => {
    throw isProblem(error, 401, 403) ? refusal : error;
  });
  if (canStore) {
    // The role first, as other tabs act on the key.
    localStorage.setItem(ROLE_ENTRY, staff.role);
    localStorage.setItem(ENTRY, credential);
  } else unstored = { credential, role: staff.role };
  return { credential, staff };
}
