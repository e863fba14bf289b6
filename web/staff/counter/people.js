// Returning buyers. There are no accounts, so a person is the orders that share an address, or a name and a number.

import { groupBy } from "../../lib/group.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Buyer} Buyer */
/** @typedef {Buyer & { locale: string | null, orders: Order[] }} Person */

/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase().replace(/\s+/g, " ");

/** @param {Buyer} buyer */
export const identityOf = ({ name, email, phone }) =>
  email ? folded(email) : `${folded(name ?? "")}\n${phone?.replace(/\P{N}/gu, "") ?? ""}`;

/** @type {(orders: Order[]) => Person[]} From the newest order first, so each has the latest details given. */
export function peopleIn(orders) {
  // An order that was reopened was only a step on the way to another.
  const known = orders.filter(({ buyer, reopened_as }) => !reopened_as && (buyer.name || buyer.email || buyer.phone));
  return [...groupBy(known, ({ buyer }) => identityOf(buyer)).values()].map((own) => ({
    name: own.find(({ buyer }) => buyer.name)?.buyer.name ?? null,
    email: own[0].buyer.email,
    phone: own.find(({ buyer }) => buyer.phone)?.buyer.phone,
    locale: own.find((order) => order.locale)?.locale ?? null,
    orders: own,
  }));
}
