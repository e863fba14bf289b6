import { serverNow } from "../lib/clock.js";
import { announce, h } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";
import { say } from "../lib/messages.js";

const LAST_MINUTE = 60;
/** Further off than this, a deadline is a date. */
const COUNTED_SECONDS = 3600;

/** @param {string} deadline */
export const isFarOff = (deadline) => Date.parse(deadline) - serverNow() > 1000 * COUNTED_SECONDS;

/** Time left by the server's clock. A screen reader hears only a warning at one minute. */
export class Countdown {
  element = h("span", { class: "badge countdown", role: "timer" });
  #timer = 0;
  #onEnd;

  /** @param {() => void} [onEnd] Called each second from the deadline until `set` is given another. */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** @type {(deadline: string | null | undefined, timeZone: string | undefined) => void} */
  set(deadline, timeZone) {
    clearInterval(this.#timer);
    this.element.hidden = !deadline;
    if (!deadline) return;
    const show = () => {
      const left = Math.max(0, Math.floor((Date.parse(deadline) - serverNow()) / 1000));
      this.element.textContent =
        left > COUNTED_SECONDS
          ? say("time-until", { time: dateTime(deadline, timeZone) })
          : say("time-left", { time: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` });
      const wasCalm = !this.element.classList.contains("bad");
      if (this.element.classList.toggle("bad", left <= LAST_MINUTE) && wasCalm) announce(say("last-minute"));
      return left;
    };
    show();
    this.#timer = setInterval(() => show() === 0 && this.#onEnd?.(), 1000);
  }
}
