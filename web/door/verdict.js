// A verdict, told by word, shape, colour, sound and touch.

/** @import { Show, Verdict } from "./types.js" */

import { h } from "../lib/dom.js";
import { dateTime, dotted, time } from "../lib/format.js";
import { settings } from "./settings.js";

/** @typedef {keyof typeof SHAPES} Tone */

const SHAPES = {
  idle: "M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5M7 12h10",
  go: "M12 2a10 10 0 1 0 .01 0M7 12.5l3.5 3.5L17 9",
  leave: "M10 3H4v18h6M9 12h12M16 7l5 5-5 5",
  check: "M12 2.5 22.5 21h-21zM12 9.5v5M12 17.75v.01",
  stop: "M8 2h8l6 6v8l-6 6H8l-6-6V8zM8.5 8.5l7 7M15.5 8.5l-7 7",
};

/** @type {Record<string, [Tone, string, string?]>} */
const WORDS = {
  admitted: ["go", "Admit"],
  scanned_out: ["leave", "Scanned out", "This ticket can come back in."],
  already_used: ["stop", "Already used"],
  not_inside: ["check", "Not inside", "This ticket is not scanned in, so it cannot be scanned out."],
  void: ["stop", "Void ticket", "It was refunded, or the show was cancelled."],
  wrong_show: ["check", "Wrong show"],
  unknown: ["stop", "Not a ticket", "No ticket has this code. Try finding the guest by name."],
  not_listed: ["check", "Not on the list", "It may be for another show, or sold since this device was last online."],
  no_list: ["check", "Cannot check", "The box office is not answering, and this device has no list that it can use."],
};

/**
 * @param {Tone} tone
 * @param {string} headline
 * @param {import("../lib/dom.js").Child} lines
 */
export function panel(tone, headline, lines) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(path).setAttribute("d", SHAPES[tone]);
  return h("div", { class: `verdict ${tone}` }, svg, h("h2", {}, headline), lines);
}

/**
 * Sounds the verdict, and returns its panel.
 * @param {Verdict} verdict
 * @param {Show} show
 */
export function tell(verdict, show) {
  const [tone, headline, advice] = WORDS[verdict.result] ?? ["check", "Ask the box office"];
  const holder = dotted(verdict.name, verdict.ticket_type);
  const detail = advice ?? particulars(verdict, show);
  signal(tone === "go" || tone === "leave");
  return panel(tone, headline, [
    verdict.label && h("p", { class: "seat" }, verdict.label),
    holder && h("p", {}, holder),
    detail && h("p", {}, detail),
    verdict.alone && verdict.label && h("p", { class: "small" }, "Checked on this device"),
  ]);
}

/**
 * @param {Verdict} verdict
 * @param {Show} show
 */
function particulars({ result, admission, show_id }, show) {
  if (result === "wrong_show") {
    const right = settings().shows.find(({ id }) => id === show_id);
    return right ? `It is for ${right.title}, ${dateTime(right.starts_at, right.time_zone)}.` : "It is for another date.";
  }
  if (result !== "already_used" || !admission?.last_scanned_at) return null;
  return `Came in at ${time(admission.last_scanned_at, show.time_zone)} (${admission.last_door}).`;
}

/** @type {AudioContext | undefined} */
let audio;

/**
 * A short high note, or a long low one.
 * @param {boolean} passed
 */
function signal(passed) {
  // Browsers allow neither sound nor vibration before the first touch or key.
  if (!navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(passed ? 60 : [200, 80, 200]);
  audio ??= new AudioContext();
  const note = new OscillatorNode(audio, { type: "triangle", frequency: passed ? 1320 : 220 });
  note.connect(new GainNode(audio, { gain: 0.3 })).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + (passed ? 0.1 : 0.5));
}
