// What this device knows of a show's scans: who is inside, and its own scans that the server lacks.

/** @import { Admission, Direction, OfflineScan, VersionVector } from "./types.js" */

import { newKey } from "../lib/api.js";
import { result, transact } from "./database.js";

/**
 * @typedef {object} Ledger
 * @property {string} showId
 * @property {string} device
 * @property {number} lastNumber
 * @property {OfflineScan[]} queue
 * @property {VersionVector} known The scans that the server has told this device of.
 * @property {number} clockOffset The server's time less the device's, in milliseconds.
 * @property {Record<string, number>} [refusedAt] When the server last refused a ticket's id or a code's hash.
 */

const STORES = ["ledgers", "admissions"];

/**
 * Reads, changes and writes a ledger in one transaction, so two tabs never take the same number.
 * @template T
 * @param {string} showId
 * @param {(ledger: Ledger, admissions: IDBObjectStore) => Promise<T>} work
 */
function change(showId, work) {
  return transact(STORES, "readwrite", async (ledgers, admissions) => {
    const ledger = await read(ledgers, showId);
    const value = await work(ledger, admissions);
    ledgers.put(ledger);
    return value;
  });
}

/**
 * @param {IDBObjectStore} ledgers
 * @param {string} showId
 * @returns {Promise<Ledger>}
 */
async function read(ledgers, showId) {
  const stored = await result(ledgers.get(showId));
  return stored ?? { showId, device: newKey(), lastNumber: 0, queue: [], known: {}, clockOffset: 0 };
}

/**
 * An index cannot hold a boolean, so the show's id stands for true.
 * @param {IDBObjectStore} admissions
 * @param {string} showId
 * @param {Admission} admission
 */
function put(admissions, showId, admission) {
  const flags = { insideOf: admission.inside ? showId : null, conflictOf: admission.conflict ? showId : null };
  admissions.put({ ...admission, showId, ...flags });
}

/** @param {string} showId */
export function readLedger(showId) {
  return transact(["ledgers"], "readonly", (ledgers) => read(ledgers, showId));
}

/** The ledgers, of any show, that have scans to hand in. */
export async function unsyncedLedgers() {
  /** @type {Ledger[]} */
  const all = await transact(["ledgers"], "readonly", (ledgers) => result(ledgers.getAll()));
  return all.filter((ledger) => ledger.queue.length > 0);
}

/** @param {string} showId */
export function tally(showId) {
  return transact(STORES, "readonly", async (ledgers, admissions) => ({
    queued: (await read(ledgers, showId)).queue.length,
    inside: await result(admissions.index("inside").count(showId)),
    conflicts: await result(admissions.index("conflict").count(showId)),
  }));
}

/**
 * The ids of those of the tickets whose holders are inside.
 * @param {string} showId
 * @param {{ ticket_id: string }[]} tickets
 */
export function whoIsInside(showId, tickets) {
  return transact(["admissions"], "readonly", async (admissions) => {
    const known = await Promise.all(tickets.map(({ ticket_id }) => result(admissions.get([showId, ticket_id]))));
    return new Set(known.filter((admission) => admission?.inside).map(({ ticket_id }) => ticket_id));
  });
}

/**
 * Keeps a refusal that the stored list is too old to know of.
 * @param {string} showId
 * @param {string[]} subjects Tickets' ids and codes' hashes.
 */
export function noteRefused(showId, subjects) {
  return change(showId, async (ledger) => {
    for (const subject of subjects) (ledger.refusedAt ??= {})[subject] = Date.now();
  });
}

/**
 * The server's guarded transition, on this device's knowledge alone.
 * @param {string} showId
 * @param {{ scan_id: string, ticket_id: string, direction: Direction }} scan
 */
export function pass(showId, scan) {
  return change(showId, async (ledger, admissions) => {
    /** @type {Admission | undefined} */
    const before = await result(admissions.get([showId, scan.ticket_id]));
    // The server's answer did not come, but a sync has brought this very scan.
    if (before?.last_scan_id === scan.scan_id) return { passed: true, admission: before };
    const inside = scan.direction === "in";
    if (inside === Boolean(before?.inside)) return { passed: false, admission: before };

    const { version = {}, conflict = false } = before ?? {};
    const now = new Date(Date.now() + ledger.clockOffset).toISOString();
    ledger.queue.push({ ...scan, number: ++ledger.lastNumber, scanned_at: now, seen: version });
    const { ticket_id } = scan;
    const admission = { ticket_id, inside, conflict, version, last_scanned_at: now, last_door: "this door" };
    put(admissions, showId, admission);
    return { passed: true, admission };
  });
}

/**
 * Takes in a sync's answer, or the one admission of an online verdict.
 * @param {string} showId
 * @param {{ admissions: Admission[], known?: VersionVector, now?: string }} answer
 */
export function learn(showId, answer) {
  return change(showId, async (ledger, admissions) => {
    if (answer.now) ledger.clockOffset = Date.parse(answer.now) - Date.now();
    ledger.known = answer.known ?? ledger.known;
    ledger.queue = ledger.queue.filter((scan) => scan.number > (ledger.known[ledger.device] ?? 0));
    // A ticket with a queued scan keeps the state that this device gave it, until that scan is synced.
    const queued = new Set(ledger.queue.map((scan) => scan.ticket_id));
    const keepNewer = async (/** @type {Admission} */ admission) => {
      const stored = await result(admissions.get([showId, admission.ticket_id]));
      if (!stored || includes(admission.version, stored.version)) put(admissions, showId, admission);
    };
    await Promise.all(answer.admissions.filter(({ ticket_id }) => !queued.has(ticket_id)).map(keepNewer));
  });
}

/**
 * Answers can overtake each other. The later one has seen all that the earlier one had.
 * @param {VersionVector} later
 * @param {VersionVector} earlier
 */
function includes(later, earlier) {
  return Object.entries(earlier).every(([device, number]) => (later[device] ?? 0) >= number);
}

/**
 * For when the server disagrees about this device's numbers, as it does after a backup is restored:
 * the queue goes in under a new name, and everything else is learnt afresh.
 * @param {Ledger} refused
 */
export function startOver({ showId, device }) {
  return change(showId, async (ledger, admissions) => {
    if (ledger.device !== device) return;
    const queue = ledger.queue.map((scan, index) => ({ ...scan, number: index + 1 }));
    Object.assign(ledger, { device: newKey(), lastNumber: queue.length, queue, known: {} });
    admissions.delete(IDBKeyRange.bound([showId], [showId, []]));
  });
}
