// What the room says in each phase of a visit.

import { serverNow } from "../../lib/clock.js";
import { announce, h } from "../../lib/dom.js";
import { time } from "../../lib/format.js";
import { locale } from "../../lib/language.js";
import { say } from "../../lib/messages.js";

/** @typedef {import("./visit.js").Visit} Visit */
/** @typedef {import("./visit.js").Queue} Queue */
/** @typedef {import("../cart.js").CartClient} Cart */
/** @typedef {import("../../lib/dom.js").Leaf} Leaf */

/** @type {(text: string, style?: string) => HTMLElement} */
const line = (text, style) => h("p", { class: style }, text);

/** @type {(visit: Visit, cart: Cart) => Leaf[]} */
export function body(visit, cart) {
  // An access code reserved them before the start.
  const hasKept = visit.hasPlaces && !visit.isEarly && !["turn", "shopping"].includes(visit.phase);
  return [hasKept && line(say("room.kept"), "notice good"), ...phaseLines(visit, cart)];
}

/** @type {(visit: Visit, cart: Cart) => Leaf[]} */
function phaseLines({ phase, queue, entry, show, isEarly }, cart) {
  const stay = line(say("room.stay"), "muted small");
  const people = queue ? queue.entries - queue.admitted_through : 0;
  const newcomer = queue ? [people > 0 && line(say("room.behind", { count: people })), ...outlook(queue, people)] : [];
  switch (phase) {
    case "early":
      return [line(say("room.fair"))];
    case "entered":
      return [line(say("room.fair")), stay];
    case "drawing":
      return [stay];
    case "open":
      return [line(say("room.why")), ...newcomer];
    case "waiting":
      return [...(queue ? standing(queue, entry?.position ?? 0, isEarly) : []), stay];
    case "turn":
      return [line(turnText(entry?.turnEndsAt ?? "", cart, show.time_zone))];
    case "over":
      return [line(say("room.over")), ...newcomer];
    case "bought":
      return [line(say("room.bought")), ...newcomer];
    case "sold_out":
      return [line(say("room.sold-out"))];
    default:
      return [];
  }
}

/** @type {(endsAt: string, cart: Cart, zone: string) => string} */
function turnText(endsAt, { deadline, current }, zone) {
  // A cart that has another show's pass is used even while it is empty.
  const until = deadline ?? (current?.status === "open" && current.passes_for && current.expires_at);
  if (!until) return say("room.turn", { time: time(endsAt, zone) });
  return say("room.turn-with-basket", { time: time(endsAt, zone), deadline: time(until, zone) });
}

/** @type {(queue: Queue, position: number, isEarly: boolean) => Leaf[]} */
function standing(queue, position, isEarly) {
  const steps = Math.max(1, position - queue.admitted_through);
  const isMoving = queue.per_minute > 0 && !isEarly;
  const ahead = [`${say("room.ahead")} `, h("strong", {}, (steps - 1).toLocaleString(locale))];
  return [
    h("p", { class: "standing" }, steps > 1 ? ahead : h("strong", {}, say("room.next"))),
    line(say("room.place", { position, count: Math.min(queue.admitted_through, position - 1) }), "muted small"),
    isMoving && line(estimate(steps / queue.per_minute), "facts"),
    ...outlook(queue, steps - 1),
  ];
}

/** @param {number} minutes */
function estimate(minutes) {
  if (minutes < 1) return say("room-wait.short");
  if (minutes < 120) return say("room-wait.minutes", { count: Math.round(minutes) });
  return say("room-wait.hours", { count: Math.round(minutes / 60) });
}

/** @type {(queue: Queue, ahead: number) => Leaf[]} */
function outlook({ state, places_left: count }, ahead) {
  const shortage = count === 0 ? say("room.all-held") : ahead > count && say("room.few-left", { count });
  return [state === "paused" && line(say("room.paused"), "notice"), shortage && line(shortage, "notice warn")];
}

/** @param {string} start "2 days 3:04:05" */
export function timeUntil(start) {
  const left = Math.max(0, Math.ceil((Date.parse(start) - serverNow()) / 1000));
  const [days, hours, minutes] = [left / 86_400, (left / 3600) % 24, (left / 60) % 60].map(Math.floor);
  const parts = left < 3600 ? [minutes, left % 60] : [hours, minutes, left % 60];
  const clock = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
  return days > 0 ? say("room.days", { count: days, time: clock }) : clock;
}

/** @type {(text: string, isUrgent: boolean) => void} */
export function tell(text, isUrgent) {
  announce(text);
  // A browser refuses it to a page that has not been touched.
  if (isUrgent && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
}
