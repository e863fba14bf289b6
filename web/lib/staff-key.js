// The staff key, which the console and the door share.

import { api, isProblem, Problem } from "./api.js";

const ENTRY = "boxoffice.staff-key";

export function staffKey() {
  return localStorage.getItem(ENTRY);
}

export function forgetStaffKey() {
  localStorage.removeItem(ENTRY);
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
  localStorage.setItem(ENTRY, credential);
  return { credential, staff };
}
