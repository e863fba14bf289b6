import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";

const LAST_SECONDS = 60;
/** An offer to the waiting list can have days. */
const LONGEST_CLOCK_SECONDS = 2 * 3600;

/** @param {AbortSignal} signal The time that a sale has left, which no show that is added to it extends. */
export function countdown(signal) {
  const element = h("span", { class: "badge number", role: "timer" });
  let deadline = 0;
  const show = () => {
    const left = Math.max(0, Math.ceil((deadline - serverNow()) / 1000));
    const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const length = left > LONGEST_CLOCK_SECONDS ? `${Math.floor(left / 3600)} hours` : clock;
    element.textContent = left ? `${length} left` : "Time ran out";
    element.classList.toggle("bad", left <= LAST_SECONDS);
  };
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : show()), 1000);
  return {
    element,
    /** @param {string | null} instant */
    set(instant) {
      deadline = instant ? Date.parse(instant) : 0;
      show();
    },
  };
}
