// A buyer never sees a price without its booking fee, nor a fee without the split.

import { h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { say } from "../lib/messages.js";

/** @typedef {{ amount: number, fee: number }} Cost An item, a ticket, or a price with its fee. */

/** @type {(amount: number, fee: number) => Cost} A free ticket has no fee. */
export const costOf = (amount, fee) => ({ amount, fee: amount > 0 ? fee : 0 });

/** @type {<T>(things: T[], amountOf: (thing: T) => number) => number} */
export const sum = (things, amountOf) => things.reduce((total, thing) => total + amountOf(thing), 0);

/** @type {(cost: Cost, currency: string, options?: { short?: boolean }) => string} "€26.50" */
export const fullPrice = ({ amount, fee }, currency, options) => money(amount + fee, currency, options);

/** @type {(cost: Cost, currency: string) => string} "€25 + €1.50 fee", or nothing without a fee. */
export function split(cost, currency) {
  const [price, fee] = [cost.amount, cost.fee].map((amount) => money(amount, currency, { short: true }));
  return cost.fee > 0 ? say("price-split", { price, fee }) : "";
}

/** @type {(cost: Cost, currency: string, options?: { short?: boolean }) => string} "€26.50 (€25 + €1.50 fee)" */
export function priceText(cost, currency, options) {
  const price = fullPrice(cost, currency, options);
  return cost.fee > 0 ? say("price-with-split", { price, split: split(cost, currency) }) : price;
}

/** @type {(cost: Cost, currency: string) => import("../lib/dom.js").Leaf[]} For a column: the split goes below. */
export const stackedPrice = (cost, currency) => [
  fullPrice(cost, currency),
  cost.fee > 0 && h("span", { class: "hint split" }, split(cost, currency)),
];
