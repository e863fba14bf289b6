// What this tab remembers of the sales that it has not finished.
//
// A sale belongs to the screen where it began. Once the seller carries it to another show, it belongs to none, and
// only an address that names it leads to it. So no screen opens by chance with another show's seats in its basket.

import { storage } from "../../lib/storage.js";
import { pathOf } from "./offers.js";

/**
 * @typedef {{ id: string, home: string | null, buyer?: unknown[] }} Note
 *   `id` is the cart's, and `home` the path of the screen that it belongs to.
 */

const ENTRY = "boxoffice.counter";

/** @type {() => Note[]} */
export const notes = () => JSON.parse(storage("sessionStorage").getItem(ENTRY) ?? "[]");

/** @param {Note[]} all */
const store = (all) => storage("sessionStorage").setItem(ENTRY, JSON.stringify(all));

/** @param {string | null | undefined} id */
export const noteOf = (id) => notes().find((note) => note.id === id);

/** @param {string} id */
export const dropNote = (id) => store(notes().filter((note) => note.id !== id));

/** @param {Note} note Keeps the buyer, unless it has another. */
export const keepNote = (note) =>
  store([...notes().filter(({ id }) => id !== note.id), { ...noteOf(note.id), ...note }]);

/** @type {(path: string, cartId: string) => string} The address of a screen with that sale in hand. */
export const withSale = (path, cartId) => `${path}?sale=${cartId}`;

/** @param {import("../../lib/types.js").Cart} cart Leads to the screen that last added to it. */
export const backTo = ({ id, items }) => withSale(pathOf(items[items.length - 1]), id);

/** @param {URLSearchParams} query */
export const carriedIn = (query) => query.get("sale")?.match(/^\w+$/)?.[0];
