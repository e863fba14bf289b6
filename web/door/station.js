// One show's door on this device. The server decides when it answers in time, and the device when not.

/** @import { Direction, Target, Verdict } from "./types.js" */

import { api, isProblem, newKey, Problem } from "../lib/api.js";
import { staffKey } from "../lib/staff-key.js";
import { learn, noteRefused, pass, readLedger, unsyncedLedgers } from "./ledger.js";
import { TicketList } from "./list.js";
import { settings } from "./settings.js";
import { syncShow } from "./sync.js";
import { claimUnanswered, noteUnanswered } from "./unanswered.js";

const PATIENCE_MS = 2000;
/** Short while online, to notice soon that the network has gone. Then long enough for a slow one. */
const SYNC_PATIENCE_MS = { online: 3000, offline: 20_000 };
const RESULTS = { in: ["already_used", "admitted"], out: ["not_inside", "scanned_out"] };

/** @typedef {Target & { direction: Direction, scan_id: string }} Request */

export class Station {
  /** False from a request that got no answer until one that does, so that a queue waits only once. */
  online = navigator.onLine;
  /** @type {Promise<TicketList | null> | null} */
  #list = null;
  #downloading = false;

  /** @param {string} showId */
  constructor(showId) {
    this.showId = showId;
  }

  /** Null if there is none. One that could not be read is tried again. */
  get list() {
    return (this.#list ??= TicketList.stored(this.showId).catch(() => (this.#list = null)));
  }

  /**
   * @param {Target} target
   * @param {Direction} direction
   * @returns {Promise<Verdict>}
   */
  async scan(target, direction) {
    const request = { ...target, direction, scan_id: newKey() };
    // The server's verdict stands even if this device's storage fails, which the next sync reports.
    const asked = await this.#shouldAsk(target).catch(() => true);
    const answer = asked && (await this.#ask(request));
    if (answer) await this.#remember(target, answer).catch(() => {});
    const verdict = answer || { ...(await this.#decideAlone(request)), alone: true };

    const passed = RESULTS[direction][1];
    if (verdict.result === passed) return verdict;
    if (passedUntold(verdict, direction)) return { ...verdict, result: passed };
    if (asked && !answer) noteUnanswered(direction, request.scan_id);
    return verdict;
  }

  /** @param {Target} target */
  async #shouldAsk(target) {
    const { queue } = await readLedger(this.showId);
    if (this.online && queue.length === 0) return true;
    const ticket = await (await this.#listFor(target))?.find(target);
    // A ticket that was sold after the list was read is worth the wait.
    if (!ticket) return true;
    // The server would let in again a guest whose scan is still in the queue.
    return this.online && !queue.some((scan) => scan.ticket_id === ticket.ticket_id);
  }

  /**
   * @param {Request} request
   * @returns {Promise<Verdict | null>}
   */
  #ask(request) {
    const body = { ...request, door: settings().door || undefined };
    const options = { credential: staffKey(), body, key: request.scan_id, retry: false };
    const path = `/v1/shows/${this.showId}/scans`;
    return this.#reach(api("POST", path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }));
  }

  /**
   * So that the device, when it is alone, does not contradict the server.
   * @param {Target} target
   * @param {Verdict} verdict
   */
  async #remember(target, { result, valid, admission }) {
    if (admission) await learn(this.showId, { admissions: [admission] });
    const refused = valid === false || result === "unknown";
    const listed = refused && (await (await this.#listFor(target))?.find(target));
    if (!listed) return;
    const reissued = result === "unknown" && "code" in target;
    await noteRefused(this.showId, [reissued ? listed.code_hash : listed.ticket_id]);
  }

  /**
   * @param {Request} request
   * @returns {Promise<Verdict>}
   */
  async #decideAlone(request) {
    const list = await this.#listFor(request);
    if (!list) return { result: "no_list" };
    const ticket = await list.find(request);
    if (!ticket) return { result: "not_listed" };
    const { scan_id, direction } = request;
    if (!ticket.valid && direction === "in") return { ...ticket, result: "void" };
    const { passed, admission } = await pass(this.showId, { scan_id, direction, ticket_id: ticket.ticket_id });
    return { ...ticket, admission, result: ticket.valid || passed ? RESULTS[direction][Number(passed)] : "void" };
  }

  /**
   * Browsers hash only on https and localhost.
   * @param {Target} target
   */
  #listFor(target) {
    return "code" in target && !crypto.subtle ? null : this.list;
  }

  /** Hands in the queued scans of every show, and learns of this show's other doors. */
  async sync() {
    await this.#reach(syncShow(this.showId, SYNC_PATIENCE_MS[this.online ? "online" : "offline"]));
    for (const { showId } of this.online ? await unsyncedLedgers() : []) {
      // Another show may have been deleted, which is no fault of this one.
      const other = this.#reach(syncShow(showId, SYNC_PATIENCE_MS.offline));
      await other.catch((error) => isProblem(error, 404) || Promise.reject(error));
    }
  }

  async refreshList() {
    const previous = await this.list;
    if (previous?.stale === false || !this.online || this.#downloading) return;
    this.#downloading = true;
    const download = TicketList.download(this.showId, previous).finally(() => (this.#downloading = false));
    const list = await this.#reach(download);
    if (list) this.#list = Promise.resolve(list);
  }

  /**
   * Null if the server did not answer, or could not. A refusal is thrown.
   * @template T
   * @param {Promise<T>} call
   */
  async #reach(call) {
    try {
      const answer = await call;
      this.online = true;
      return answer;
    } catch (error) {
      const timedOut = error instanceof DOMException && ["TimeoutError", "AbortError"].includes(error.name);
      const unanswered = error instanceof Problem && (error.uncertain || isProblem(error, 408, 429, "gateway"));
      if (!timedOut && !unanswered) throw error;
      this.online = false;
      return null;
    }
  }
}

/**
 * Whether all that stands in the guest's way is an earlier try here, whose answer was lost.
 * @param {Verdict} refusal
 * @param {Direction} direction
 */
function passedUntold({ result, admission }, direction) {
  const mayPass = direction === "out" || result === "already_used";
  return mayPass && admission?.last_scan_id && claimUnanswered(direction, admission.last_scan_id);
}
