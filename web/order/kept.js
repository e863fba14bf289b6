// Tickets that have been opened once open again without a network.

import { staffKey } from "../lib/staff-key.js";
import { canStore } from "../lib/storage.js";
import { rememberOrder, savedOrders, savedTickets } from "../shop/storage.js";

/** @typedef {import("../shop/storage.js").KeptOrder} KeptOrder */

/**
 * The order as it was last read here with this token.
 * @type {(id: string, token: string) => KeptOrder | null}
 */
export function keptOrder(id, token) {
  const kept = savedTickets(id).get();
  return kept?.link.token === token ? kept : null;
}

/**
 * Says whether this browser now knows the order. A desk's does not keep every order that it prints,
 * but has to keep an unpaid one, as the payment page sends the buyer back without the token.
 * @param {KeptOrder} view
 */
export function keep(view) {
  const { order, link } = view;
  if (!canStore || (staffKey() && order.status !== "pending" && !savedOrders.get()[order.id])) return false;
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
