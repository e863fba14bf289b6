// Who is signed in, and the API as they call it.

import { TicketList } from "../door/list.js";
import { mayLeaveUnsentScans } from "../door/unsent.js";
import { api, blob, isProblem, listAll, newKey } from "../lib/api.js";
import { loadShop } from "../lib/clock.js";
import { adoptStaffKey, forgetStaffKey } from "../lib/staff-key.js";
import { canStore, storage } from "../lib/storage.js";
import { mayLeave } from "./ui/unsaved.js";

/** @typedef {import("../lib/api.js").Options} Options */

const TAB_ID = "boxoffice.tab-id";
let tabId = "";

export const session = {
  credential: "",
  /** @type {import("../lib/types.js").Staff} */
  staff: { id: "", name: "", role: "door" },
  sendsMail: false,
  /** Staff may have opened the console at an address that the public cannot. */
  shopUrl: "",
};

export const isAdmin = () => session.staff.role === "admin";

/** A seller or an admin. The console's only other users are viewers, who read. */
export const isSeller = () => session.staff.role === "seller" || isAdmin();

/** @param {string} key */
export async function signIn(key) {
  const [identity, shop] = await Promise.all([adoptStaffKey(key), loadShop()]);
  Object.assign(session, identity, { sendsMail: shop.sends_mail, shopUrl: shop.public_url ?? location.origin });
  tabId ||= claimTabId();
}

/** A duplicated tab gets a copy of the storage, so the id is there only between one page and the next. */
function claimTabId() {
  const stored = storage("sessionStorage");
  const id = stored.getItem(TAB_ID) ?? newKey();
  stored.removeItem(TAB_ID);
  addEventListener("pagehide", () => stored.setItem(TAB_ID, id));
  addEventListener("pageshow", () => stored.removeItem(TAB_ID));
  return id;
}

export async function signOut() {
  if (!mayLeave(document.body) || !(await mayLeaveUnsentScans())) return;
  forgetStaffKey();
  if (canStore) await TicketList.forgetAll().catch(reportError);
  closeConsole();
}

/** Leaves nothing of this tab's work behind, and does not ask: whoever signed out may have walked away. */
export function closeConsole() {
  document.body.replaceChildren();
  if (canStore) sessionStorage.clear();
  location.replace(location.pathname);
}

/** @type {(error: unknown) => never} Starting afresh says that the key has been revoked, and asks for another. */
function restartIfRevoked(error) {
  if (isProblem(error, 401)) location.reload();
  throw error;
}

/** @type {(method: string, path: string, options?: Options) => Promise<any>} */
export const call = (method, path, options) =>
  api(method, path, { credential: session.credential, ...options }).catch(restartIfRevoked);

/** @type {(path: string, query?: Options["query"]) => Promise<any>} */
export const get = (path, query) => call("GET", path, { query });

/** @type {(path: string) => Promise<any>} Null if there is no such thing. */
export const find = (path) => get(path).catch((error) => (isProblem(error, 404) ? null : Promise.reject(error)));

/** @type {(path: string, body?: unknown) => Promise<any>} */
export const post = (path, body) => call("POST", path, { body });

/** @type {(path: string, query?: Options["query"]) => Promise<any[]>} */
export const getAll = (path, query) => listAll(path, { credential: session.credential, query }).catch(restartIfRevoked);

/** @type {(path: string, options?: Options) => Promise<Blob>} */
export const getFile = (path, options) =>
  blob(path, { credential: session.credential, ...options }).catch(restartIfRevoked);

/** @type {(path: string, version: string) => string} An Idempotency-Key that only this tab makes. */
export const keyFor = (path, version) => `${tabId}:${path}:${version.replaceAll('"', "")}`;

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
  return call("POST", path, { body, key: keyFor(path, seen.etag), ...options });
}
