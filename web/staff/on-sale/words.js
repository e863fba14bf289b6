// How an on-sale stands, in words.

import { serverNow } from "../../lib/clock.js";
import { count, dateTime } from "../../lib/format.js";
import { hasRoom } from "./data.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("./data.js").Room} Room */

export const NO_DRAW = "Online sales have no opening time, so there is no draw: it is first come, first served.";
export const DRAWN_ALREADY = "The draw has been made already and is not made again, so newcomers join at the back.";
export const ROOM_FIRST =
  "Offers are held back for those who joined the list since the room was last open with nobody waiting.";

/** @param {number} seconds */
function roughly(seconds) {
  if (seconds < 100) return count(Math.max(1, Math.ceil(seconds)), "second");
  if (seconds < 2 * 3600) return count(Math.round(seconds / 60), "minute");
  return seconds < 2 * 86_400 ? count(Math.round(seconds / 3600), "hour") : count(Math.round(seconds / 86_400), "day");
}

/** @param {number | null} rate */
export const rateName = (rate) => (rate === null ? "off" : rate === 0 ? "paused" : `${rate.toLocaleString()} a minute`);

/** @type {(show: Show, room: Room | null) => [label: string, tone: string, text: string]} */
export function roomState(show, room) {
  if (!hasRoom(show)) return ["Off", "", "This show has no waiting room, so buyers go straight to the seats."];
  if (show.status === "draft") return ["Not open", "", "The room opens once this draft is put on sale."];
  if (!room || room.state === "closed") return ["Closed", "", "Online sales are closed, so nobody is let in."];
  if (room.state === "sold_out") return ["Sold out", "bad", "Every place is sold."];
  // The room's own answer may be two seconds behind a pause.
  const isPaused = show.queue_per_minute === 0;
  if (room.state === "countdown" && show.sales_start) {
    const left = (Date.parse(show.sales_start) - serverNow()) / 1000;
    const opens = `Sales open in ${roughly(left)}, on ${dateTime(show.sales_start, show.time_zone)}.`;
    const draw = `${opens} ${room.seed ? DRAWN_ALREADY : "The draw is made then."}`;
    return ["Countdown", "warn", isPaused ? `${draw} The room is paused, so nobody will be let in.` : draw];
  }
  if (isPaused) return ["Paused", "warn", "Nobody is let in. Everybody keeps their place, and those inside can buy."];
  return ["Open", "good", `People are let in at ${rateName(show.queue_per_minute)}.`];
}

/** @type {(show: Show, now: import("./data.js").Sample) => string} Empty unless there is a line that can move. */
export function outlook({ queue_per_minute: rate, status }, { waiting, left, holding }) {
  if (!rate || status !== "on_sale" || waiting === 0 || left + holding === 0) return "";
  const line = `At this rate, letting in the ${waiting.toLocaleString()} waiting takes about`;
  return `${line} ${roughly((60 * waiting) / rate)}.${waiting > left ? " They outnumber the places left." : ""}`;
}

/** @type {(show: Show, room: Room | null) => string | false} Why the list, or its newer part, gets no offers. */
export function whyNoOffers(show, room) {
  const isAhead = (/** @type {string} */ instant) => Date.parse(instant) > serverNow();
  const all = "Offers for this date are held back, because";
  if (show.status !== "on_sale" || !isAhead(show.sales_end ?? show.starts_at))
    return `${all} it is not on sale to the public.`;
  if (show.sales_start && isAhead(show.sales_start))
    return `${all} online sales do not open until ${dateTime(show.sales_start, show.time_zone)}.`;
  if (show.queue_per_minute === 0) return `The waiting room is paused. ${ROOM_FIRST}`;
  const waiting = room && hasRoom(show) ? room.entries - room.admitted_through : 0;
  return waiting > 0 && `The waiting room has ${count(waiting, "person", "people")} in it. ${ROOM_FIRST}`;
}
