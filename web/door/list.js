// A show's tickets, kept on the device with their codes hashed.

/** @import { ListedTicket, Target } from "./types.js" */

import { listAll } from "../lib/api.js";
import { staffKey } from "../lib/staff-key.js";
import { result, transact } from "./database.js";

const FRESH_MS = 60_000;
/** An arena's list is read less often than a theatre's. */
const FRESH_MS_PER_TICKET = 10;
const KEPT_MS = 7 * 24 * 3600 * 1000;

export class TicketList {
  /**
   * @param {ListedTicket[]} tickets
   * @param {number} readAt By the device's clock.
   */
  constructor(tickets, readAt) {
    this.tickets = tickets;
    this.readAt = readAt;
    this.validCount = tickets.filter((ticket) => ticket.valid).length;
    /** @type {string[] | undefined} */
    this.searchTexts = undefined;
  }

  /** @param {string} showId */
  static async stored(showId) {
    const stored = await transact(["lists"], "readonly", (lists) => result(lists.get(listsOf(showId))));
    return stored ? new TicketList(stored.tickets, stored.readAt) : null;
  }

  /**
   * Replaces the stored list, and drops other shows' old ones.
   * @param {string} showId
   */
  static async download(showId) {
    const readAt = Date.now();
    const tickets = await listAll(`/v1/shows/${showId}/door-list`, { credential: staffKey() });
    await transact(["lists"], "readwrite", async (lists) => {
      const keys = /** @type {[string, number][]} */ (await result(lists.getAllKeys()));
      keys.filter(([id, at]) => id === showId || at < readAt - KEPT_MS).forEach((key) => lists.delete(key));
      if (staffKey()) lists.put({ tickets, readAt }, [showId, readAt]);
    });
    return new TicketList(tickets, readAt);
  }

  /** Lists hold guests' names, so they leave with the key. */
  static forgetAll() {
    return transact(["lists"], "readwrite", (lists) => result(lists.clear()));
  }

  get stale() {
    return Math.abs(Date.now() - this.readAt) > Math.max(FRESH_MS, this.tickets.length * FRESH_MS_PER_TICKET);
  }

  /** @param {Target} target */
  async find(target) {
    if ("ticket_id" in target) return this.tickets.find((ticket) => ticket.ticket_id === target.ticket_id);
    const hash = await shortHash(target.code);
    return this.tickets.find((ticket) => ticket.code_hash === hash);
  }

  /**
   * Every word, in any order, with or without its accents.
   * @param {string} query
   */
  search(query) {
    const words = plain(query).split(/[\s,]+/);
    const texts = (this.searchTexts ??= this.tickets.map(({ name, reference }) => plain(`${name ?? ""} ${reference}`)));
    return this.tickets.filter((_, index) => words.every((word) => texts[index].includes(word)));
  }
}

/** @param {string} showId */
function listsOf(showId) {
  return IDBKeyRange.bound([showId], [showId, Infinity]);
}

/** @param {string} text */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}|['’]/gu, "").toUpperCase();
}

/** @param {string} code */
async function shortHash(code) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(code));
  return Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The last run of letters and digits, as the server reads it.
 * @param {string} scanned
 */
export function codeIn(scanned) {
  return scanned.match(/[a-z0-9]+/gi)?.at(-1)?.toUpperCase() ?? "";
}

/**
 * Whether a hand scanner typed this, rather than a person.
 * @param {string} text
 */
export function looksScanned(text) {
  return codeIn(text).length >= 24;
}
