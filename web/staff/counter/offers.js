// What one of the counter's screens sells: a show, or a package.

import { count, dotted } from "../../lib/format.js";
import { get, getAll } from "../session.js";
import { getShow } from "../shows/data.js";
import { when } from "../words.js";

/** @typedef {import("../../lib/types.js").Item} Item */
/** @typedef {import("../../lib/types.js").Show} Show */

/**
 * @typedef {object} Offer
 * @property {string} title
 * @property {string} about
 * @property {string} currency
 * @property {import("../../lib/types.js").Price[]} prices
 * @property {Show[]} dates
 * @property {Show} show The date whose plan and seat ids it uses.
 * @property {import("../../lib/types.js").Plan} plan
 * @property {import("../../lib/types.js").Package} [season] If it is a package.
 */

/** @type {(id: string) => Promise<Offer>} */
export async function showOffer(id) {
  const [show, plan] = await Promise.all([getShow(id), get(`/v1/shows/${id}/plan`)]);
  const { title, currency, prices } = show;
  return { title, about: when(show), currency, prices, dates: [show], show, plan };
}

/** @type {(id: string) => Promise<Offer>} */
export async function packageOffer(id) {
  const [season, dates] = await Promise.all([get(`/v1/packages/${id}`), getAll(`/v1/packages/${id}/shows`)]);
  const { title, currency, prices, show_ids: showIds } = season;
  const show = dates.find((date) => date.id === showIds[0]) ?? dates[0];
  const { seats, etag } = await get(`/v1/shows/${show.id}/plan`);
  return { title, about: spanOf(dates), currency, prices, dates, show, plan: { seats, areas: [], etag }, season };
}

/** @param {Show[]} dates Soonest first. */
export const spanOf = (dates) => dotted(count(dates.length, "date"), `from ${when(dates[0])}`);

/** @param {Pick<Item, "show_id" | "package_id">} item Gives the screen that sells it. */
export const pathOf = (item) =>
  item.package_id ? `/counter/packages/${item.package_id}` : `/counter/${item.show_id}`;

/** @type {(offer: Offer, items: Item[]) => Item[]} Those that its map marks. Each show numbers its own seats. */
export const markedOn = ({ show, season }, items) =>
  items.filter((item) => item.show_id === show.id && item.seat_id && (!season || item.package_id === season.id));

/** @type {(currency: string, saleCurrency: string) => string} */
export const otherCurrency = (currency, saleCurrency) =>
  `Sold in ${currency}, and this sale is in ${saleCurrency}. It needs a sale of its own.`;
