import { fill, h } from "../lib/dom.js";
import { say } from "../lib/messages.js";

/** Most answers come sooner, and a line that flashed up for each would only make the page jump. */
const NOTICED_MS = 700;
const SLOW_MS = 4000;

/** Tells a buyer who is kept waiting that the page is still at work. */
export class Progress {
  element = h("p", { class: "progress muted small", role: "status" });
  /** @type {number[]} */
  #timers = [];

  /** @param {boolean} isWaiting */
  set(isWaiting) {
    if (isWaiting === this.#timers.length > 0) return;
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    fill(this.element);
    if (!isWaiting) return;
    this.#timers = [
      setTimeout(() => fill(this.element, say("working")), NOTICED_MS),
      setTimeout(() => fill(this.element, say("working.slow")), SLOW_MS),
    ];
  }
}
