// A verdict, in words.

/** @import { Message, Tone } from "./board.js" */
/** @import { Show, Verdict } from "./types.js" */

import { h } from "../lib/dom.js";
import { dateTime, dotted, time } from "../lib/format.js";
import { settings } from "./settings.js";
import { balanceText } from "./words.js";

/** @type {Record<string, [Tone, string, string?]>} */
const WORDS = {
  admitted: ["go", "Admit"],
  scanned_out: ["leave", "Scanned out"],
  already_used: ["stop", "Already used"],
  not_inside: ["check", "Not inside", "This ticket is not scanned in, so it cannot be scanned out."],
  void: ["stop", "Void ticket", "It was refunded or moved, or the show was cancelled."],
  wrong_show: ["check", "Wrong show"],
  unknown: ["stop", "Not a ticket", "No ticket has this code. Try finding the guest by name."],
  not_listed: ["check", "Not on the list", "It may be for another show, or sold since this device was last online."],
  no_list: ["check", "Cannot check", "The box office is not answering, and this device has no list that it can use."],
};

/**
 * @param {Verdict} verdict
 * @param {Show} show
 * @returns {Message}
 */
export function verdictMessage(verdict, show) {
  const [tone, headline, advice] = WORDS[verdict.result] ?? ["check", "Ask the box office"];
  const holder = dotted(verdict.name, verdict.ticket_type);
  const detail = advice ?? particulars(verdict, show);
  const balance = balanceText(verdict);
  const lines = [
    verdict.label && h("p", { class: "seat" }, verdict.label),
    holder && h("p", {}, holder),
    balance && h("p", { class: "balance" }, balance),
    detail && h("p", {}, detail),
    verdict.alone && verdict.label && h("p", { class: "small" }, "Checked on this device"),
  ];
  return { tone, headline, about: dotted(balance, verdict.name, verdict.label), lines };
}

/**
 * @param {Verdict} verdict
 * @param {Show} show
 */
function particulars({ result, valid, admission, show_id }, show) {
  if (result === "scanned_out") return `This ticket ${valid === false ? "cannot" : "can"} come back in.`;
  if (result === "wrong_show") {
    const right = settings().shows.find(({ id }) => id === show_id);
    return `It is for ${right ? `${right.title}, ${dateTime(right.starts_at, right.time_zone)}` : "another show"}.`;
  }
  if (result !== "already_used" || !admission?.last_scanned_at) return null;
  return `Came in at ${time(admission.last_scanned_at, show.time_zone)} (${admission.last_door}).`;
}
