// Tells a verdict by shape, colour, sound and touch. The large panel only ever has the last scan's:
// as soon as anything else is read, that verdict moves to a line below.

import { fill, h } from "../lib/dom.js";
import { dotted } from "../lib/format.js";
import { settings } from "./settings.js";

/** @typedef {keyof typeof SHAPES} Tone */
/** @typedef {{ tone: Tone, headline: string, about?: string, lines: import("../lib/dom.js").Child }} Message */

const SHAPES = {
  idle: "M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5M7 12h10",
  go: "M12 2a10 10 0 1 0 .01 0M7 12.5l3.5 3.5L17 9",
  leave: "M10 3H4v18h6M9 12h12M16 7l5 5-5 5",
  check: "M12 2.5 22.5 21h-21zM12 9.5v5M12 17.75v.01",
  stop: "M8 2h8l6 6v8l-6 6H8l-6-6V8zM8.5 8.5l7 7M15.5 8.5l-7 7",
};

const IDLE = {
  in: ["Ready", "Scan a ticket to let its holder in."],
  out: ["Scanning out", "Scan a ticket as its holder leaves."],
};

export class Board {
  #panel = h("div", { id: "verdict", role: "status", "aria-live": "assertive" });
  #before = h("p", { class: "before small" });
  element = h("div", { class: "board" }, this.#panel, this.#before);
  /** @type {Message | null} The last scan's verdict, or its "Checking…". */
  #shown = null;

  /** Takes the last scan off the panel, or its place there if it has no verdict yet. */
  clear() {
    if (this.#shown) this.idle();
  }

  idle() {
    const [headline, hint] = IDLE[settings().direction];
    this.#replace(null);
    fill(this.#panel, panel({ tone: "idle", headline, lines: h("p", {}, hint) }));
  }

  /** @param {Promise<Message>} verdict */
  async tell(verdict) {
    /** @type {Message} */
    const checking = { tone: "idle", headline: "Checking…", lines: null };
    this.#replace(checking);
    const message = await verdict;
    signal(message.tone === "go" || message.tone === "leave");
    if (this.#shown === checking) this.#replace(message);
    else this.#demote(message);
  }

  /** @param {Message | null} message */
  #replace(message) {
    if (this.#shown && this.#shown.tone !== "idle") this.#demote(this.#shown);
    this.#shown = message;
    if (message) fill(this.#panel, panel(message));
  }

  /** @param {Message} message */
  #demote({ tone, headline, about }) {
    fill(this.#before, "Before: ", h("span", { class: tone }, dotted(headline, about)));
  }
}

/** @param {Message} message */
function panel({ tone, headline, lines }) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(path).setAttribute("d", SHAPES[tone]);
  return h("div", { class: `verdict ${tone}` }, svg, h("h2", {}, headline), lines);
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
