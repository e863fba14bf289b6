// Tickets that have been opened once open again without a network.

import { staffKey } from "../lib/staff-key.js";
import { canStore } from "../lib/storage.js";
import { rememberOrder, savedOrders, savedTickets } from "../shop/storage.js";

/** @typedef {import("../shop/storage.js").KeptOrder} KeptOrder */
/**
 * @typedef {KeptOrder & { profile: Partial<import("../lib/types.js").Profile>,
 *   packages: import("../lib/types.js").Package[], payTo?: { id: string, details: string | null } }} View
 */

/**
 * The order as it was last read here with this token.
 * @type {(id: string, token: string) => View | null}
 */
export function keptOrder(id, token) {
  const kept = savedTickets(id).get();
  if (kept?.link.token !== token) return null;
  // Earlier versions kept less.
  const order = { ...withBooks(kept.order), invoices: kept.order.invoices ?? [] };
  return { profile: {}, packages: [], ...kept, order };
}

/**
 * A copy kept by an earlier version has no fees, lines or balance. Without its tag, the next read replaces it.
 * @param {KeptOrder["order"]} order
 */
function withBooks(order) {
  if (order.lines) return order;
  const tickets = order.tickets.map((ticket) => ({ ...ticket, fee: 0 }));
  return { ...order, tickets, lines: [], donation: 0, balance_due: 0, amount_owed: 0, etag: "" };
}

/**
 * Says whether this browser now knows the order. A desk's does not keep every order that it prints,
 * but has to keep one with something to pay, as the payment page sends the buyer back without the token.
 * @param {View} view
 */
export function keep(view) {
  const { order, link } = view;
  if (!canStore || (staffKey() && order.balance_due === 0 && !savedOrders.get()[order.id])) return false;
  rememberOrder(order.id, { token: link.token, isPast: false });
  savedTickets(order.id).clear();
  if (order.status !== "paid") return true;
  try {
    savedTickets(order.id).set(view);
  } catch {
    // The browser has no room for so many tickets, and they still open online.
    return true;
  }
  // Browsers withhold service workers from plain-http origins.
  navigator.serviceWorker?.register("/order-worker.js", { scope: "/order" }).catch(() => {});
  return true;
}
