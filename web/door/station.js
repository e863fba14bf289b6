// One show's door on this device. The server decides when it answers in time, and the device when not.

/** @import { Direction, Target, Verdict } from "./types.js" */

import { api, isProblem, newKey, Problem } from "../lib/api.js";
import { staffKey } from "../lib/staff-key.js";
import { learn, pass, readLedger, startOver, unsyncedLedgers } from "./ledger.js";
import { TicketList } from "./list.js";
import { settings } from "./settings.js";

const PATIENCE_MS = 2000;
const SCANS_PER_SYNC = 500;
const RESULTS = { in: ["already_used", "admitted"], out: ["not_inside", "scanned_out"] };

/** @typedef {Target & { direction: Direction, scan_id: string }} Request */

export class Station {
  /** False from a request that got no answer until one that does, so that a queue waits only once. */
  online = navigator.onLine;
  /** @type {{ subject: string, scan_id: string } | null} */
  #unanswered = null;
  #downloading = false;

  /** @param {string} showId */
  constructor(showId) {
    this.showId = showId;
    this.list = TicketList.stored(showId);
  }

  /**
   * @param {Target} target
   * @param {Direction} direction
   * @returns {Promise<Verdict>}
   */
  async scan(target, direction) {
    // The server may have admitted a guest whom the device could not. Trying again gets that answer.
    const subject = JSON.stringify([target, direction, settings().door]);
    const scan_id = this.#unanswered?.subject === subject ? this.#unanswered.scan_id : newKey();
    const request = { ...target, direction, scan_id };
    this.#unanswered = null;

    const answer = (await this.#shouldAsk(target)) && (await this.#ask(request));
    if (answer) return answer;
    const verdict = await this.#decideAlone(request);
    if (verdict.result !== RESULTS[direction][1]) this.#unanswered = { subject, scan_id };
    return { ...verdict, alone: true };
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

  /** @param {Request} request */
  async #ask(request) {
    const body = { ...request, door: settings().door || undefined };
    const options = { credential: staffKey(), body, key: request.scan_id, retry: false };
    const path = `/v1/shows/${this.showId}/scans`;
    /** @type {Verdict | null} */
    const verdict = await this.#reach(api("POST", path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }));
    if (verdict?.admission) await learn(this.showId, { admissions: [verdict.admission] });
    return verdict;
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
    if (!ticket.valid) return { ...ticket, result: "void" };
    const { scan_id, direction } = request;
    const { passed, admission } = await pass(this.showId, { scan_id, direction, ticket_id: ticket.ticket_id });
    return { ...ticket, admission, result: RESULTS[direction][Number(passed)] };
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
    await this.#reach(syncShow(this.showId));
    for (const { showId } of this.online ? await unsyncedLedgers() : []) {
      // Another show may have been deleted, which is no fault of this one.
      await this.#reach(syncShow(showId)).catch((error) => isProblem(error, 404) || Promise.reject(error));
    }
  }

  async refreshList() {
    if ((await this.list)?.stale === false || !this.online || this.#downloading) return;
    this.#downloading = true;
    const list = await this.#reach(TicketList.download(this.showId)).finally(() => (this.#downloading = false));
    if (list) this.list = Promise.resolve(list);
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

/** @param {string} showId */
async function syncShow(showId) {
  for (let more = true; more; ) {
    const ledger = await readLedger(showId);
    const { device, known, queue } = ledger;
    const body = { device, known, door: settings().door || undefined, scans: queue.slice(0, SCANS_PER_SYNC) };
    try {
      const answer = await api("POST", `/v1/shows/${showId}/scans/sync`, { credential: staffKey(), body });
      await learn(showId, answer);
      more = answer.more || queue.length > SCANS_PER_SYNC;
    } catch (error) {
      if (!isProblem(error, "scan_out_of_sequence")) throw error;
      await startOver(ledger);
    }
  }
}
