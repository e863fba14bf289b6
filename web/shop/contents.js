// A cart's items as a buyer thinks of them: a subscription is one thing, however many dates it has.

import { list } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { sum } from "./cost.js";
import { firstShowId } from "./offer.js";

/** @typedef {import("../lib/types.js").Item} Item */
/** @typedef {Item & { items: Item[] }} Line A place, or a subscription at its whole price. */

/** @param {Item} item The package that it was reserved with, or else its show. */
export const productIdOf = (item) => item.package_id ?? item.show_id;

/** @type {(items: Item[]) => Line[]} */
export function linesOf(items) {
  const groups = groupBy(items, (item) => (item.package_id ? `${item.package_id} ${item.package_seat}` : item.id));
  return [...groups.values()].map((items) => ({ ...items[0], amount: sum(items, ({ amount }) => amount), items }));
}

/**
 * One for each of a product's places, with the seat ids of its plan.
 * @type {(product: import("./offer.js").Product, items: Item[]) => Item[]}
 */
export const itemsOf = (product, items) =>
  items.filter((item) => productIdOf(item) === product.id && item.show_id === firstShowId(product));

/** @param {{ package_id?: string | null }[]} lines "2 tickets and 1 subscription" */
export function contentsText(lines) {
  const count = lines.filter((line) => line.package_id).length;
  const tickets = lines.length > count ? [say("ticket-count", { count: lines.length - count })] : [];
  return list(count > 0 ? [...tickets, say("subscription-count", { count })] : tickets);
}
