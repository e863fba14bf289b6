// Changing how fast the room lets people in, while the screen around it keeps changing.

import { isProblem } from "../../lib/api.js";
import { field, fill, h } from "../../lib/dom.js";
import { slot } from "../../lib/storage.js";
import { Refusal } from "../refusals.js";
import { call } from "../session.js";
import { asSeenBy } from "../ui/as-seen.js";
import { button, form, NOTHING_TO_SAVE, submit } from "../ui/form.js";
import { hint } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { hasRoom } from "./data.js";
import { redraw } from "./redraw.js";
import { rateName } from "./words.js";

/** @typedef {import("../../lib/types.js").Show} Show */

const atSameRate = asSeenBy((/** @type {Show} */ show) => show.queue_per_minute);
/** A pause is right whatever the rate has become, but must not bring back a room that was switched off. */
const whileItHasRoom = asSeenBy(hasRoom);

/**
 * @param {Show} show
 * @param {() => Promise<void>} readNow
 */
export function rateControl(show, readNow) {
  /** A paused show no longer knows its rate. */
  const lastRate = slot("localStorage", `rate.${show.id}`, /** @type {number | null} */ (null));
  const input = h("input", { name: "queue_per_minute", type: "number", required: true, min: 1, max: 1_000_000 });
  /** The show as it was when the typing began, which is what the typed rate was decided on. */
  let seen = show;
  let isTyped = false;
  input.addEventListener("input", () => (isTyped = true));

  /** @param {Show} current */
  const update = (current) => {
    show = current;
    const rate = show.queue_per_minute;
    if (rate) lastRate.set(rate);
    const known = String(rate || (lastRate.get() ?? ""));
    if (!isTyped) seen = show;
    if (!isTyped && input.value !== known) input.value = known;
    const losesFocus = rate === 0 && document.activeElement === pause;
    [element.hidden, pause.hidden] = [rate === null, rate === 0];
    redraw(apply, rate === 0 ? "Resume" : "Set rate");
    redraw(advice, rate === 0 && !known && "The rate from before the pause is not known here. Say how many to let in.");
    // Not to Resume, which a second press of the same key would set off.
    if (losesFocus) element.focus();
  };

  /** @type {(rate: number, from: Show, asSeen: typeof atSameRate) => Promise<void>} */
  const save = async (rate, from, asSeen) => {
    /** @param {string} ifMatch */
    const send = (ifMatch) =>
      call("PATCH", `/v1/shows/${show.id}`, { body: { queue_per_minute: rate }, ifMatch, retry: true }).catch(
        (error) => {
          if (!isProblem(error, 412) || !error.current) throw error;
          update(error.current);
          // By a lost answer, or by someone of the same mind.
          return error.current.queue_per_minute === rate ? error.current : Promise.reject(error);
        },
      );
    const saved = await asSeen(from, send).catch((error) => {
      if (!isProblem(error, 412) || !error.current) throw error;
      seen = error.current;
      const news = `Someone else has changed the waiting room: it is now ${rateName(seen.queue_per_minute)}.`;
      throw new Refusal(hasRoom(seen) ? `${news} Press “${apply.textContent}” if you still want yours.` : news);
    });
    isTyped = false;
    fill(/** @type {Element} */ (element.querySelector("[role=alert]")));
    update(saved);
    toast(rate === 0 ? "The room is paused." : `The rate is now ${rateName(rate)}.`);
    readNow();
  };

  const [apply, advice] = [submit("Set rate"), hint()];
  const pause = button("Pause", () => save(0, show, whileItHasRoom), "danger");
  const controls = h("div", { class: "rate" }, field("People a minute", input), apply, pause);
  const element = form(() => save(Number(input.value), seen, atSameRate), [controls, advice], null, NOTHING_TO_SAVE);
  element.tabIndex = -1;
  return { element, update };
}
