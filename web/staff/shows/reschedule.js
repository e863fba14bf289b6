// A new start for a show, and what hangs on the old one.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { session } from "../session.js";
import { agree } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { check, twoLines } from "../ui/layout.js";
import { wallClockName } from "../words.js";
import { isTimeZone, shiftWallClock, toInstant, toWallClock } from "../zones.js";
import { allShows, getBuyers } from "./data.js";
import { clashesOf, doubtNotices } from "./doubts.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {{ buyers: number, start: string }} Told How many get mail, and of which start. */

const NOTHING_ALONG = { body: {}, query: {} };

/** @param {number} buyers Those without an address, or all where no mail is set up. */
export const untoldNotice = (buyers) =>
  h("p", { class: "notice" }, `${count(buyers, "buyer gets", "buyers get")} no email, and must be told another way.`);

/**
 * Asks what is to move with the start, if anything could.
 * @param {Show} show As it is stored.
 * @param {{ starts_at?: string, time_zone?: string, sales_end?: string | null }} changes
 * @returns {Promise<{ body: object, query: Record<string, boolean>, told?: Told } | null>} What to add to the edit,
 *   or null if it is called off.
 */
export async function askAboutNewStart(show, changes) {
  const from = show.starts_at.slice(0, 16);
  const { starts_at: to = from, time_zone: zone = show.time_zone } = changes;
  // The server refuses a zone that does not exist.
  if (!isTimeZone(zone)) return NOTHING_ALONG;
  const start = toInstant(to, zone);
  if (to === from && start === toInstant(from, show.time_zone)) return NOTHING_ALONG;
  const [booked, shows] = await Promise.all([getBuyers(show.id), allShows()]);
  const { orders, with_email: reachable, on_collection: collections } = booked;
  const clashes = clashesOf({ ...show, ...changes }, shows);
  const isPast = Date.parse(start) < serverNow();
  const oldEnd = "sales_end" in changes || to === from ? null : show.sales_end?.slice(0, 16);
  const newEnd = oldEnd && shiftWallClock(oldEnd, from, to);
  if (orders === 0 && !oldEnd && !isPast && clashes.length === 0) return NOTHING_ALONG;

  const told = session.sendsMail ? reachable : 0;
  const [end, deadlines, tell] = [newEnd, collections, told].map((applies) =>
    h("input", { type: "checkbox", checked: Boolean(applies) }),
  );
  const buyers = `This show has ${count(orders, "order")}. Tickets stay valid for the new date.`;
  const inOldZone = `${wallClockName(toWallClock(start, show.time_zone))} in ${show.time_zone}`;
  const rezoned = `The time zone changes the real start: this time in ${zone} is ${inOldZone}.`;
  const shift =
    `${count(collections, "unpaid order")}, by as much. ` +
    "A deadline that would then be past stays, or becomes the new start if that is sooner and still to come.";
  const content = [
    twoLines(["To ", h("strong", {}, wallClockName(to))], `From ${wallClockName(from)}`),
    zone !== show.time_zone && h("p", { class: "notice warn" }, rezoned),
    isPast && h("p", { class: "notice bad" }, "The new start is in the past."),
    ...doubtNotices(clashes),
    orders > 0 && h("p", { class: "notice warn" }, buyers),
    newEnd && check(twoLines("Move the close of online sales", `To ${wallClockName(newEnd)}`), end),
    collections > 0 && check(twoLines("Move collection deadlines", shift), deadlines),
    told > 0 && check(twoLines("Tell the buyers", `${count(told, "email")}, one for each order`), tell),
    told < orders && untoldNotice(orders - told),
  ];
  if (!(await agree("Change the date?", content, submit("Change the date")))) return null;
  return {
    // Named even where it stays, or the server might move it.
    body: oldEnd ? { sales_end: end.checked ? newEnd : oldEnd } : {},
    query: { tell_buyers: tell.checked, move_deadlines: deadlines.checked },
    told: tell.checked ? { buyers: told, start } : undefined,
  };
}
