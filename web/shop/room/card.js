// One show's waiting room on the page.

import { isProblem } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { dotted } from "../../lib/format.js";
import { say, sayEach } from "../../lib/messages.js";
import { Countdown } from "../countdown.js";
import { explain } from "../frame.js";
import { joinList } from "../list/join.js";
import { addressOf, occasion } from "../offer.js";
import { placeCheck } from "./check.js";
import { body, tell, timeUntil } from "./words.js";

/** @typedef {import("./visit.js").Visit} Visit */

/** @type {(booking: import("../booking.js").Booking, visit: Visit) => { element: HTMLElement, update: () => void }} */
export function roomCard(booking, visit) {
  const date = booking.product.dates && occasion(visit.show);
  const title = h("h2", { tabindex: -1 });
  const turn = new Countdown(() => visit.phase === "shopping" && booking.refresh());
  const clock = h("strong", { role: "timer" });
  const opening = h("p", { class: "opening" }, say("room.opens-in"), " ", clock);
  const [text, trouble, list, check] = [h("div", { class: "stack" }), h("p", { role: "alert" }), h("div"), h("div")];
  const enter = h("button", { class: "primary wide", onclick: () => visit.enter(addressOf(booking.product)) });
  const element = h(
    "section",
    { class: "card stack room", "aria-label": dotted(say("room"), date) },
    date && h("p", { class: "eyebrow" }, date),
    h("div", { class: "row spread" }, title, turn.element),
    [opening, text, trouble, enter, list, check],
  );
  /** @type {Record<string, unknown>} */
  const shown = {};
  /** @type {(part: string, state: unknown) => boolean} Drawing a part again would lose what is typed or read in it. */
  const isNew = (part, state) => shown[part] !== (shown[part] = state);

  const update = () => {
    const { phase, entry, queue, show, isEarly, isEntering } = visit;
    const [hadFocus, before] = [element.contains(document.activeElement), shown.phase];
    if (isNew("phase", phase)) {
      element.dataset.phase = phase;
      fill(title, sayEach("room-phase")[phase]);
      fill(list, phase === "sold_out" && !date && joinList(show));
      if (before && phase !== "shopping") tell(dotted(title.textContent, date), phase === "turn");
      if (before === "shopping") visit.poll();
    }
    const { cart } = booking;
    // An empty basket shows no time, but its pass lasts only as long as it does.
    const isEmpty = phase === "shopping" && cart.items.length === 0;
    const deadline = phase === "turn" ? entry?.turnEndsAt : isEmpty ? cart.current?.expires_at : null;
    if (isNew("deadline", deadline)) turn.set(deadline, show.time_zone);
    opening.hidden = !isEarly || phase === "sold_out";
    if (show.sales_start && isEarly) fill(clock, timeUntil(show.sales_start));
    const hasLapsed = phase === "over" && cart.lapsedItems.some((item) => item.show_id === show.id);
    const lines = h("div", {}, hasLapsed && h("p", {}, say("time-ran-out")), body(visit, cart));
    if (phase === "turn" && date && booking.isWaiting) lines.append(h("p", {}, say("room.other-dates")));
    if (isNew("text", lines.textContent)) fill(text, [...lines.children]);

    enter.hidden = !visit.canEnter;
    enter.ariaDisabled = String(isEntering);
    const label = isEntering ? say("room.entering") : entry ? say("room.again") : say("room.enter");
    if (isNew("label", label)) fill(enter, label);
    const fault = !enter.hidden && visit.error ? whyNotEntered(visit.error) : visit.failures > 1 && say("room.offline");
    if (isNew("fault", fault)) fill(trouble, fault);
    trouble.className = fault ? "notice warn" : "visually-hidden";

    const { seed, drawn = 0 } = queue ?? {};
    const draw = entry?.position && seed ? { ...entry, position: entry.position, seed, drawn } : null;
    if (isNew("draw", draw && [draw.pass, seed, drawn].join())) fill(check, draw && placeCheck(draw));
    element.hidden = phase === "shopping" && !draw;
    if (hadFocus && enter.hidden && [enter, document.body].some((it) => it === document.activeElement)) title.focus();
  };
  return { element, update };
}

/** @param {unknown} error */
const whyNotEntered = (error) => (isProblem(error, 429) ? say("room.too-many") : explain(error));
