// Why a show's start may be a slip. The server allows all of these.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { sameName } from "../../lib/format.js";
import { agree } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { wallClockName } from "../words.js";
import { isTimeZone, toInstant } from "../zones.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {Pick<Show, "title" | "venue" | "starts_at" | "time_zone"> & { id?: string }} Planned */

/** @param {Planned} show */
const instantOf = (show) => Date.parse(toInstant(show.starts_at.slice(0, 16), show.time_zone));

/** @type {(show: Planned, shows: Show[]) => string[]} The others at that time with its title or at its venue. */
export function clashesOf(show, shows) {
  // The server refuses a zone that does not exist.
  if (!isTimeZone(show.time_zone)) return [];
  const instant = instantOf(show);
  return shows
    .filter((other) => other.id !== show.id && other.status !== "cancelled" && Date.parse(other.starts_at) === instant)
    .filter((other) => other.title === show.title || (other.venue !== "" && sameName(other.venue, show.venue)))
    .map((other) => `${wallClockName(show.starts_at.slice(0, 16))} already has “${other.title}”.`);
}

/** @type {(show: Planned, shows: Show[]) => string[]} For one that is yet to be made. */
export function doubtsAbout(show, shows) {
  const isPast = isTimeZone(show.time_zone) && instantOf(show) < serverNow();
  return [...(isPast ? [`${wallClockName(show.starts_at)} is in the past.`] : []), ...clashesOf(show, shows)];
}

/** @param {string[]} doubts */
export const doubtNotices = (doubts) => [...new Set(doubts)].map((doubt) => h("p", { class: "notice warn" }, doubt));

/** @type {(doubts: string[], action: string) => Promise<boolean>} Asks only if there are any. */
export const agreeDespite = async (doubts, action) =>
  doubts.length === 0 || agree("Is the date right?", doubtNotices(doubts), submit(action));
