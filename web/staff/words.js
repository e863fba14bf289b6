// What staff call the API's values. An unknown one is shown as it comes.

import { h } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";

/** @type {Record<string, [label: string, tone: string]>} */
const STATUSES = {
  draft: ["Draft", ""],
  on_sale: ["On sale", "good"],
  closed: ["Counter only", "warn"],
  cancelled: ["Cancelled", "bad"],
  pending: ["Unpaid", "warn"],
  paid: ["Paid", "good"],
  expired: ["Expired", ""],
  refunded: ["Refunded", ""],
  valid: ["Valid", "good"],
  void: ["Void", ""],
  waiting: ["Waiting", "warn"],
  succeeded: ["Done", "good"],
  failed: ["Failed", "bad"],
  to_hand_back: ["To hand back", "warn"],
  refund_waiting: ["Refund waiting", "warn"],
  refund_failed: ["Refund failed", "bad"],
  revoked: ["Revoked", ""],
};

/** @type {Record<string, string>} */
const METHODS = { cash: "Cash", terminal: "Card terminal", comp: "Complimentary", stripe: "Stripe", test: "Test" };

/** @type {Record<string, string>} */
const REFUND_FAILURES = {
  declined: "The buyer's bank declined it.",
  expired_or_canceled_card: "The card has expired or was cancelled.",
  insufficient_funds: "The Stripe balance stayed too low for it.",
  lost_or_stolen_card: "The card was reported lost or stolen.",
  merchant_request: "It was stopped at the venue's request.",
  unknown: "Stripe does not know why.",
};

/** @type {Record<string, string>} */
const REFUND_DELAYS = {
  charge_pending: "The payment itself has not cleared yet.",
  insufficient_funds: "The Stripe balance is too low. Top it up in Stripe's dashboard.",
  processing: "Stripe is working on it.",
};

/** @param {import("../lib/types.js").Refund} refund */
export const isDisputed = (refund) => /disput/i.test(refund.failure_reason ?? "");

/** @param {import("../lib/types.js").Refund} refund Why it failed or still waits, if that is known. */
export function refundReason(refund) {
  const { failure_reason: failure, pending_reason: delay } = refund;
  if (isDisputed(refund)) return "The buyer has disputed the payment.";
  return failure ? (REFUND_FAILURES[failure] ?? failure) : delay && (REFUND_DELAYS[delay] ?? delay);
}

/** @param {string} status */
export const statusName = (status) => STATUSES[status]?.[0] ?? status;

/** @param {string} status */
export const badge = (status) => h("span", { class: `badge ${STATUSES[status]?.[1] ?? ""}` }, statusName(status));

/** @param {string} method */
export const methodName = (method) => METHODS[method] ?? method;

/** @param {string} wallClock As in "2031-03-27T19:30". */
export const wallClockName = (wallClock) => dateTime(`${wallClock}Z`, "UTC");

/** @param {import("../lib/types.js").Show} show */
export const when = (show) => dateTime(show.starts_at, show.time_zone);

/** @param {import("../lib/types.js").Show} show */
export const showName = (show) => `${show.title} · ${when(show)}`;
