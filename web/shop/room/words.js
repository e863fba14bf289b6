// What the room says in each phase of a visit.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { time } from "../../lib/format.js";
import { locale } from "../../lib/language.js";
import { say } from "../../lib/messages.js";

/** @typedef {import("./visit.js").Visit} Visit */
/** @typedef {import("./visit.js").Queue} Queue */
/** @typedef {import("../../lib/dom.js").Leaf} Leaf */

/** @type {(text: string, style?: string) => HTMLElement} */
const line = (text, style) => h("p", { class: style }, text);

/** @param {Visit} visit */
export function body({ phase, queue, entry, show, isEarly }) {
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
      return [line(say("room.turn", { time: time(entry?.turnEndsAt ?? "", show.time_zone) }))];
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

/** @type {(queue: Queue, position: number, isEarly: boolean) => Leaf[]} */
function standing(queue, position, isEarly) {
  const steps = Math.max(1, position - queue.admitted_through);
  const isMoving = queue.per_minute > 0 && !isEarly;
  /** @type {(name: string, value: string) => HTMLElement} */
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return [
    h(
      "dl",
      { class: "standing" },
      figure(say("room.place"), position.toLocaleString(locale)),
      figure(say("room.ahead"), (steps - 1).toLocaleString(locale)),
    ),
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
