// A failure in a person's words. The API's `detail` is for programmers, so each audience has a
// catalogue of its own, and this picks the entry.

import { Problem } from "./api.js";

/**
 * Words for any of the API's codes, and for these kinds, which stand in for the codes that it lacks:
 * - `unsure`: a change was sent and no definite answer came, so it may have been made
 * - `unreachable`: a read got no answer
 * - `busy`: the server asks for patience, and has changed nothing
 * - `refused`: any other refusal
 * - `broken`: a fault in the page itself
 * @typedef {Record<"unsure" | "unreachable" | "busy" | "refused" | "broken", string>
 *   & Record<string, string | undefined>} Refusals
 */

/**
 * @param {unknown} error
 * @param {Refusals} words
 */
export function refusalText(error, words) {
  if (!(error instanceof Problem)) {
    reportError(error);
    return words.broken;
  }
  if (error.uncertain && !error.isRead) return words[error.code] ?? words.unsure;
  if (error.status === 429 || error.status === 503) return words[error.code] ?? words.busy;
  return words[error.code] ?? (error.uncertain ? words.unreachable : words.refused);
}
