// One change to many dates. Each is saved by itself under the tag that the admin saw, so some may go through
// while others do not.

import { isProblem } from "../../lib/api.js";
import { list } from "../../lib/format.js";
import { explain, isUnanswered } from "../refusals.js";
import { call } from "../session.js";
import { getShow } from "../shows/data.js";

/** @typedef {import("../../lib/types.js").Show} Show */

/**
 * @typedef {object} Change
 * @property {string} done What a date is once it is changed, as in "on sale".
 * @property {Partial<Show>} body
 * @property {(show: Show) => boolean} isSo
 * @property {(show: Show) => string | false} [obstacle] Why it must not be sent to this date.
 * @property {(seen: Show, current: Show) => string | false} [loss] What of someone else's edit it would undo.
 */

/**
 * @typedef {object} Outcome
 * @property {"changed" | "already" | "refused" | "edited" | "unsure" | "left"} kind
 * @property {Show} seen
 * @property {Show} [current] Of a date that someone else has edited.
 * @property {string} [reason]
 * @property {[path: string, label: string]} [remedy]
 * @property {boolean} [wasSent] Whether an attempt got no answer.
 */

/** @type {(show: Show, change: Change) => string | false | undefined} */
export const obstacleTo = (show, change) =>
  show.status === "cancelled" ? "It is cancelled." : change.obstacle?.(show);

/** @type {(seen: Show, error: unknown) => Outcome} */
function refusal(seen, error) {
  const path = `/shows/${seen.id}`;
  /** @type {(reason: string, remedy?: Outcome["remedy"]) => Outcome} */
  const refused = (reason, remedy) => ({ kind: "refused", seen, reason, remedy });
  if (isProblem(error, 404)) return refused("It has been deleted.");
  if (isProblem(error, 422) && error.body.unpriced)
    return refused(`To be on sale, it needs a price for ${list(error.body.unpriced)}.`, [`${path}/edit`, "Edit it"]);
  // The other changes of status that the server refuses are never sent.
  if (isProblem(error, 422) && error.errors[0]?.pointer === "/status")
    return refused("It has no seating plan.", [`${path}/plan`, "Add a plan"]);
  return refused(explain(error));
}

/**
 * @param {Show} seen
 * @param {Change} change
 * @param {boolean} [wasSent] Whether an earlier attempt may have gone through.
 * @returns {Promise<Outcome>}
 */
async function changeDate(seen, change, wasSent = false) {
  /** @type {Show | undefined} */
  let current;
  if (!change.isSo(seen)) {
    try {
      // Under the same tag, a repeat cannot be carried out twice.
      await call("PATCH", `/v1/shows/${seen.id}`, { body: change.body, ifMatch: seen.etag, retry: true });
      return { kind: "changed", seen };
    } catch (error) {
      if (!isUnanswered(error) && !isProblem(error, 412, 429)) return refusal(seen, error);
      wasSent ||= isUnanswered(error) || (isProblem(error, 412) && error.afterLostAnswer);
      if (isProblem(error, 412)) current = error.current;
    }
  }
  try {
    // Also a date that seemed to need no change, as the screen may be old.
    current ??= await getShow(seen.id);
  } catch (error) {
    if (isProblem(error, 404)) return refusal(seen, error);
    const reason = wasSent ? "No answer came, so it may have been changed all the same." : explain(error);
    return { kind: "unsure", seen, wasSent, reason };
  }
  if (change.isSo(current)) return { kind: wasSent ? "changed" : "already", seen };
  if (current.etag !== seen.etag) return { kind: "edited", seen, current };
  return { kind: "unsure", seen, wasSent, reason: "The change has not got through so far." };
}

/**
 * Stops sending once the server does not answer, as each further date would take as long to fail.
 * @param {Pick<Outcome, "seen" | "wasSent">[]} dates
 * @param {Change} change
 * @param {HTMLProgressElement} [progress]
 */
export async function changeDates(dates, change, progress) {
  /** @type {Outcome[]} */
  const outcomes = [];
  for (const { seen, wasSent } of dates) {
    if (progress) Object.assign(progress, { hidden: false, max: dates.length, value: outcomes.length });
    outcomes.push(
      outcomes.at(-1)?.kind === "unsure"
        ? { kind: "unsure", seen, wasSent, reason: "It has not been tried yet." }
        : await changeDate(seen, change, wasSent),
    );
  }
  return outcomes;
}
