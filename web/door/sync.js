// Handing in a show's offline scans, and learning of the other doors'.

import { api, isProblem } from "../lib/api.js";
import { staffKey } from "../lib/staff-key.js";
import { learn, readLedger, startOver } from "./ledger.js";
import { settings } from "./settings.js";

const SCANS_PER_SYNC = 500;

/**
 * @param {string} showId
 * @param {number} patienceMs For each request.
 */
export async function syncShow(showId, patienceMs) {
  for (let more = true; more; ) {
    const ledger = await readLedger(showId);
    const { device, known, queue } = ledger;
    const body = { device, known, door: settings().door || undefined, scans: queue.slice(0, SCANS_PER_SYNC) };
    const options = { credential: staffKey(), body, signal: AbortSignal.timeout(patienceMs) };
    try {
      const answer = await api("POST", `/v1/shows/${showId}/scans/sync`, options);
      await learn(showId, answer);
      more = answer.more || queue.length > SCANS_PER_SYNC;
    } catch (error) {
      if (!isProblem(error, "scan_out_of_sequence")) throw error;
      await startOver(ledger);
    }
  }
}
