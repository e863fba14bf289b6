// What an access code opens: a show or a package.

import { dateTime } from "../../lib/format.js";
import { allPackages, datesAmong } from "../packages/data.js";
import { lastToOpen } from "../packages/state.js";
import { allShows } from "../shows/data.js";
import { showName } from "../words.js";

/** @typedef {import("../../lib/types.js").Show} Show */

/**
 * @typedef {{ kind: "show" | "package", id: string, name: string, dates: Show[], zone: string, isClosed: boolean }}
 *   Target
 */

/** @returns {Promise<Target[]>} */
export async function allTargets() {
  // In this order, every package's dates are among the shows.
  const packages = await allPackages();
  const shows = await allShows();
  /** @type {(kind: Target["kind"], id: string, name: string, dates: Show[], closed?: boolean) => Target} */
  const target = (kind, id, name, dates, closed) => {
    const isClosed = closed || dates.some(({ status }) => status !== "on_sale");
    return { kind, id, name, dates, zone: dates[0]?.time_zone, isClosed };
  };
  return [
    ...packages.map((pack) => target("package", pack.id, pack.title, datesAmong(pack, shows), pack.closed)),
    ...shows.map((show) => target("show", show.id, showName(show), [show])),
  ];
}

/** @param {Target} target When everyone can buy, if that is still to come. */
export function generalSale({ dates }) {
  const last = lastToOpen(dates);
  return last && dateTime(last.sales_start, last.time_zone);
}

/**
 * Why a code would open nothing, or false.
 * @param {Target} target
 * @param {string | null} start The code's.
 */
export function whyUseless(target, start) {
  const last = lastToOpen(target.dates);
  if (!last) {
    const subject = target.kind === "show" ? "This show has no" : "No date of this package has a";
    return `${subject} start of online sales still to come, so a code opens nothing.`;
  }
  if (start && Date.parse(start) >= Date.parse(last.sales_start))
    return `Everyone can buy from ${generalSale(target)}, so a code that starts no earlier opens nothing.`;
  return target.isClosed && `A code opens nothing until this ${target.kind} is on sale in the shop.`;
}
