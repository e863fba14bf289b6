// Reading packages, for every screen that names one.

import { count, dotted, inZone } from "../../lib/format.js";
import { get, getAll } from "../session.js";

/** @typedef {import("../../lib/types.js").Package} Package */
/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { day: "numeric", month: "short", year: "numeric" };

/** @type {() => Promise<Package[]>} Newest first. */
export const allPackages = async () => (await getAll("/v1/packages")).reverse();

/** @type {(showId: string) => Promise<Package[]>} */
export const packagesWith = (showId) => getAll("/v1/packages", { show_id: showId });

/** @type {(id: string) => Promise<Package>} */
export const getPackage = (id) => get(`/v1/packages/${id}`);

/** @type {(id: string) => Promise<Show[]>} Earliest first. */
export const getDates = async (id) => (await get(`/v1/packages/${id}/shows`)).items;

/** @type {(pack: Package, shows: Show[]) => Show[]} In the order of `shows`. */
export const datesAmong = (pack, shows) => shows.filter(({ id }) => pack.show_ids.includes(id));

/** @param {Show[]} dates Earliest first. */
export function datesInShort(dates) {
  const days = [...dates.slice(0, 1), ...dates.slice(-1)].map((show) => inZone(show.starts_at, show.time_zone, DAY));
  return dotted(count(dates.length, "date"), [...new Set(days)].join(" to "));
}
