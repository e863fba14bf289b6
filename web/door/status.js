// The line that says whether the door is online, how many are inside, and what is unsent.

/** @import { TicketList } from "./list.js" */
/** @import { Show } from "./types.js" */

import { h } from "../lib/dom.js";
import { count, time } from "../lib/format.js";

/**
 * @param {Show} show
 * @param {{ online: boolean, list: TicketList | null, inside: number, queued: number }} state
 */
export function statusLine(show, { online, list, inside, queued }) {
  const ready = list && isSecureContext && navigator.serviceWorker?.controller;
  const listed = list ? `list of ${time(list.readAt, show.time_zone)}` : "no list";
  return [
    online
      ? h("span", { class: "badge good" }, ready ? "Online, ready for offline" : "Online")
      : h("span", { class: "badge warn" }, `Offline, ${listed}`),
    h("span", {}, headCount(inside, list?.validCount)),
    queued > 0 && h("span", { class: "badge warn" }, `${count(queued, "scan")} to sync`),
  ];
}

/**
 * @param {number} inside
 * @param {number | undefined} valid Fewer, if guests were refunded or moved after they came in.
 */
function headCount(inside, valid) {
  if (valid === undefined) return `${inside.toLocaleString()} inside`;
  if (inside > valid) return `${inside.toLocaleString()} inside, ${count(valid, "valid ticket")}`;
  return `${inside.toLocaleString()} of ${valid.toLocaleString()} inside`;
}
