// Why something was not done, in the words of a box office.

import { isProblem, Problem } from "../lib/api.js";
import { sentence } from "../lib/format.js";
import { refusalText } from "../lib/refusal.js";

/** These mean that the screen was out of date, so they are said beside a fresh one. */
const STALE = {
  idempotency_key_reused: "Your earlier attempt went through, so this one was not made. Look it over.",
  not_found: "That is no longer there. Someone may have deleted it.",
  not_on_sale: "A show is cancelled or not on sale, so nothing was done.",
  nothing_to_invoice: "This order has nothing left to invoice, so no invoice was made. Look it over.",
  order_already_paid: "This order has been paid in the meantime, so nothing was done.",
  order_cancelled: "This order has been cancelled, and its seats are back on sale.",
  order_expired: "This order was not paid in time, and its seats are back on sale.",
  order_not_paid: "This order has no valid tickets, so nothing was done.",
  precondition_failed: "This has changed since you opened it, so nothing was done. Look it over, then try again.",
  price_changed: "The price has changed since you opened this, so nothing was done. Look it over, then try again.",
  show_has_orders: "Tickets have been ordered for this show or moved to it, so it can only be cancelled.",
  ticket_void: "That ticket has been refunded in the meantime, so nothing was done.",
  wrong_state: "That no longer applies, so nothing was done. Look it over.",
};

/** @type {import("../lib/refusal.js").Refusals} */
const WORDS = {
  ...STALE,
  unsure: "No answer came, so this may have been done all the same. Check before you do it again.",
  unreachable: "The server could not be reached. Check the connection, then try again.",
  busy: "The server is busy. Try again in a moment.",
  refused: "That was refused, and nothing was done. Reload the page, then try again.",
  broken: "Something went wrong on this page. Reload it and try again.",
  access_code_used_up: "The access code for those places has been used up or withdrawn, so nothing was done.",
  already_sent: "The tickets were sent less than a minute ago, from here or another desk. They are not sent twice.",
  cart_expired: "Time ran out, and the seats are back on sale.",
  cart_limit: "That is more tickets or shows than one sale may have. Finish this sale, then start another.",
  forbidden: "Your key does not allow that. Ask an admin.",
  last_admin_key: "This is the last admin key. Make another before you revoke it.",
  payload_too_large: "That is too large to send.",
  payment_in_progress: "The buyer is paying online at this moment. Take no money yet, and try again in a minute.",
  promo_code_used_up: "The promo code has too few uses left for this sale. Apply it again, or clear it.",
  refund_exceeds_payment: "That is more than is left to refund.",
  request_timeout: "The connection was too slow, so nothing was done. Try again.",
  seats_in_use: "Some of those places are held or sold. Move or refund their tickets first.",
  seats_unavailable: "Those places are not free. Choose others, or fewer.",
  unauthorized: "That key is not known here. It may be mistyped, or have been revoked.",
};

const REPEATABLE = {
  ...WORDS,
  unsure: "No answer came, so this may have been done all the same. Press the same button again: it counts only once.",
};

/** A refusal that the page has worded itself. */
export class Refusal extends Error {}

/**
 * A fault in one control, shaped like the server's.
 * @param {string} name The control's.
 * @param {string} detail
 */
export function invalid(name, detail) {
  return new Problem(422, { code: "validation_failed", detail, errors: [{ pointer: `/${name}`, detail }] });
}

/** @param {unknown} error */
export const isStale = (error) => isProblem(error, ...Object.keys(STALE));

/** @param {unknown} error Whether a change was sent that may or may not have been made. */
export const isUnanswered = (error) => error instanceof Problem && error.uncertain && !error.isRead;

/** @param {import("../lib/types.js").Fault} fault Loses the advice that names the API's members. */
export const faultText = ({ detail }) =>
  sentence(detail.replace("`sales_start`", "online sales open").replace(/; [^;]*`.*$/, ""));

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  if (isProblem(error, "validation_failed") && error.errors.length > 0) return error.errors.map(faultText).join(" ");
  return refusalText(error, error instanceof Problem && error.isRepeatable ? REPEATABLE : WORDS);
}
