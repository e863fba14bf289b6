// Where an order stands.

import { h } from "../lib/dom.js";
import { dateTime, money } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { isCalledOff, isPartPaid, mayHavePaid } from "../shop/orders.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/types.js").Shop} Shop */

/** @type {(order: Order, shows: Show[], shop: Shop) => string[]} A title, then sentences. */
export function headline(order, shows, shop) {
  const isAwaited = mayHavePaid(order);
  const knownCharge = order.amount_paid > 0 ? say("charge-returned") : say("charge-none");
  const charge = isAwaited ? say("charge-unknown") : knownCharge;
  if (order.reopened_as) return [say("order-changed"), say("order-changed.text")];
  if (isCalledOff(shows)) return [say("order-called-off"), say("order-called-off.text"), charge];
  switch (order.status) {
    case "pending":
      if (isAwaited) return [say("order-awaited"), say("order-awaited.text")];
      return isPartPaid(order) ? partPaid(order, shows[0]) : [say("order-pending"), say("order-pending.text")];
    case "paid":
      return [say("order-paid"), say("order-paid.text"), ...balance(order), ...copy(order, shop)];
    case "expired": {
      if (isAwaited) return [say("order-awaited"), say("order-awaited.text-late")];
      const why = order.amount_paid > 0 ? say("order-expired.text-part-paid") : say("order-expired.text");
      return [say("order-expired"), why, charge];
    }
    case "refunded":
      return [say("order-refunded"), say("order-refunded.text")];
    default:
      return [say("order-cancelled"), say("order-cancelled.text"), charge];
  }
}

/** @type {(order: Order, show: Show) => string[]} */
function partPaid({ total, balance_due, currency, expires_at }, show) {
  const [paid, due] = [total - balance_due, balance_due].map((amount) => money(amount, currency));
  const time = dateTime(expires_at ?? "", show.time_zone);
  return [say("order-part-paid"), say("order-part-paid.text", { paid, due, time })];
}

/** @param {Order} order */
function balance({ balance_due, currency, payments }) {
  if (balance_due > 0) return [say("order-paid.balance", { amount: money(balance_due, currency) })];
  return payments.filter(({ status }) => status === "succeeded").length > 1 ? [say("order-paid.in-full")] : [];
}

/** @type {(order: Order, shop: Shop) => string[]} */
const copy = ({ buyer: { email } }, shop) => (shop.sends_mail && email ? [say("order-paid.mail", { email })] : []);

/**
 * Money of the buyer's for which no refund is under way. After a dispute it is their bank that returns it.
 * @param {Order} order
 */
export function owedNotice({ amount_owed, currency, refunds }) {
  const amount = money(amount_owed, currency);
  const isDisputed = refunds.some(({ failure_reason }) => /disput/i.test(failure_reason ?? ""));
  const text = isDisputed ? say("owed.disputed", { amount }) : say("owed", { amount });
  return amount_owed > 0 && h("p", { class: "notice warn no-print" }, text);
}
