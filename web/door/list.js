// A show's tickets, kept on the device with their codes hashed.

/** @import { Guest, ListedTicket, Target } from "./types.js" */

import { listAll } from "../lib/api.js";
import { staffKey } from "../lib/staff-key.js";
import { hashesOf } from "./codes.js";
import { result, transact } from "./database.js";
import { readLedger, whoIsInside } from "./ledger.js";

const FRESH_MS = 60_000;
/** An arena's list is read less often than a theatre's. */
const FRESH_MS_PER_TICKET = 10;
const KEPT_MS = 7 * 24 * 3600 * 1000;

export class TicketList {
  /**
   * @param {string} showId
   * @param {ListedTicket[]} tickets
   * @param {number} readAt By the device's clock.
   */
  constructor(showId, tickets, readAt) {
    this.showId = showId;
    this.tickets = tickets;
    this.readAt = readAt;
    this.validCount = tickets.filter((ticket) => ticket.valid).length;
  }

  /** @param {string} showId */
  static async stored(showId) {
    const ofShow = IDBKeyRange.bound([showId], [showId, Infinity]);
    const stored = await transact(["lists"], "readonly", (lists) => result(lists.get(ofShow)));
    return stored ? new TicketList(showId, stored.tickets, stored.readAt) : null;
  }

  /**
   * Replaces the stored list, and drops other shows' old ones.
   * @param {string} showId
   * @param {TicketList | null} previous
   */
  static async download(showId, previous) {
    const readAt = Date.now();
    /** @type {ListedTicket[]} */
    const listed = await listAll(`/v1/shows/${showId}/door-list`, { credential: staffKey() });
    const tickets = listed.concat(previous ? await previous.#movedWhileInside(listed) : []);
    await transact(["lists"], "readwrite", async (lists) => {
      const keys = /** @type {[string, number][]} */ (await result(lists.getAllKeys()));
      keys.filter(([id, at]) => id === showId || at < readAt - KEPT_MS).forEach((key) => lists.delete(key));
      if (staffKey()) lists.put({ tickets, readAt }, [showId, readAt]);
    });
    return new TicketList(showId, tickets, readAt);
  }

  /**
   * Tickets that have gone to another show, and whose holders have yet to be scanned out of this one.
   * @param {ListedTicket[]} listed
   */
  async #movedWhileInside(listed) {
    const ids = new Set(listed.map((ticket) => ticket.ticket_id));
    const moved = this.tickets.filter((ticket) => !ids.has(ticket.ticket_id));
    const inside = await whoIsInside(this.showId, moved);
    return moved.filter((ticket) => inside.has(ticket.ticket_id)).map((ticket) => ({ ...ticket, valid: false }));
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
    const refused = await this.#refusedSince();
    const ticket = await this.#lookUp(target);
    const reissued = ticket && "code" in target && refused.has(ticket.code_hash);
    return ticket && !reissued ? voidIfAmong(refused, ticket) : undefined;
  }

  /**
   * The guests, with those void whom the server has refused since the list was read.
   * @param {Guest[]} guests
   */
  async corrected(guests) {
    const refused = await this.#refusedSince();
    return guests.map((guest) => voidIfAmong(refused, guest));
  }

  /** @param {Target} target */
  async #lookUp(target) {
    if ("ticket_id" in target) return this.tickets.find((ticket) => ticket.ticket_id === target.ticket_id);
    const withHash = (/** @type {string} */ hash) => this.tickets.find((ticket) => ticket.code_hash === hash);
    const [typed, swapped] = await hashesOf(target.code);
    return withHash(typed) ?? withHash(swapped);
  }

  async #refusedSince() {
    const { refusedAt = {} } = await readLedger(this.showId);
    return new Set(Object.keys(refusedAt).filter((subject) => refusedAt[subject] >= this.readAt));
  }
}

/**
 * @template {Guest} G
 * @param {Set<string>} refused
 * @param {G} guest
 */
function voidIfAmong(refused, guest) {
  return refused.has(guest.ticket_id) ? { ...guest, valid: false } : guest;
}
