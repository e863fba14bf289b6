import { serverNow } from "../lib/clock.js";
import { announce, h } from "../lib/dom.js";

const LAST_MINUTE = 60;

/** Time left by the server's clock. A screen reader hears only a warning at one minute. */
export class Countdown {
  element = h("span", { class: "badge countdown", role: "timer" });
  #timer = 0;
  #onEnd;

  /** @param {() => void} onEnd Called each second from the deadline until `set` is given another. */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** @param {string | null | undefined} deadline */
  set(deadline) {
    clearInterval(this.#timer);
    this.element.hidden = !deadline;
    if (!deadline) return;
    const show = () => {
      const left = Math.max(0, Math.floor((Date.parse(deadline) - serverNow()) / 1000));
      this.element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
      const wasCalm = !this.element.classList.contains("bad");
      if (this.element.classList.toggle("bad", left <= LAST_MINUTE) && wasCalm)
        announce("Less than a minute is left.");
      return left;
    };
    show();
    this.#timer = setInterval(() => show() === 0 && this.#onEnd(), 1000);
  }
}
