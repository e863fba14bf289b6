// Who is signed in, and the API as they call it.

import { api, blob, isProblem, listAll, loadShop, newKey, Problem } from "../lib/api.js";

/** @typedef {import("../lib/api.js").Options} Options */

/** The door's page reads the same entry. */
const STORED_KEY = "boxoffice.staff-key";
const TAB_ID = "boxoffice.tab-id";

export const session = {
  credential: "",
  /** @type {import("../lib/types.js").Staff} */
  staff: { id: "", name: "", role: "door" },
  sendsMail: false,
};

export const storedKey = () => localStorage.getItem(STORED_KEY);
export const isAdmin = () => session.staff.role === "admin";

/** @param {string} credential */
export async function signIn(credential) {
  const detail = "That key is not known here. It may be mistyped, or have been revoked.";
  try {
    // Anything else could not even be sent in a header.
    if (!/^[ -~]+$/.test(credential)) throw new Problem(401, { detail });
    const [staff, shop] = await Promise.all([api("GET", "/v1/me", { credential }), loadShop()]);
    Object.assign(session, { credential, staff, sendsMail: shop.sends_mail });
    localStorage.setItem(STORED_KEY, credential);
  } catch (error) {
    throw isProblem(error, 401, 403) ? new Problem(401, { code: "unauthorized", detail }) : error;
  }
}

export function signOut() {
  localStorage.removeItem(STORED_KEY);
  sessionStorage.clear();
  location.replace(location.pathname);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 */
export async function call(method, path, options) {
  try {
    return await api(method, path, { credential: session.credential, ...options });
  } catch (error) {
    // The key has been revoked: starting afresh says so and asks for another.
    if (isProblem(error, 401)) location.reload();
    throw error;
  }
}

/** @type {(path: string, query?: Options["query"]) => Promise<any>} */
export const get = (path, query) => call("GET", path, { query });

/** @type {(path: string, body?: unknown) => Promise<any>} */
export const post = (path, body) => call("POST", path, { body });

/** @type {(path: string, query?: Options["query"]) => Promise<any[]>} */
export const getAll = (path, query) => listAll(path, { credential: session.credential, query });

/** @param {string} path */
export const getFile = (path) => blob(path, { credential: session.credential });

/**
 * A POST that takes effect once for each version of the cart, order or show that this tab has seen.
 * The Idempotency-Key is made from that version, so a double click, a retry and a reload all repeat
 * it, and only someone who has seen the result can do the same thing again.
 * @param {string} path
 * @param {{ etag: string }} seen
 * @param {unknown} body
 * @param {Options} [options]
 */
export function postOnce(path, seen, body, options) {
  const tab = sessionStorage.getItem(TAB_ID) ?? newKey();
  sessionStorage.setItem(TAB_ID, tab);
  return call("POST", path, { body, key: `${tab}:${path}:${seen.etag.replaceAll('"', "")}`, ...options });
}
