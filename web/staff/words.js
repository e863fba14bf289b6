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
  part_paid: ["Part paid", "warn"],
  balance_due: ["Balance due", "warn"],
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
  called_off: ["Called off", ""],
  owed: ["Still owed", "bad"],
  disputed: ["Disputed", "bad"],
  revoked: ["Revoked", ""],
  not_on_sale: ["Not on sale", "bad"],
  opens_later: ["Opens later", "warn"],
  over: ["Over", ""],
  offered: ["Offered", "warn"],
  not_offered: ["Not offered", "bad"],
  renewed: ["Renewed", "good"],
  declined: ["Declined", ""],
  lapsed: ["Lapsed", ""],
  unconfirmed: ["Unconfirmed", ""],
  taken: ["Taken", "good"],
};

/** @type {Record<string, string>} */
const METHODS = {
  cash: "Cash",
  terminal: "Card terminal",
  transfer: "Bank transfer",
  comp: "Complimentary",
  stripe: "Stripe",
  test: "Test",
};

/** @type {Record<string, [verb: string, how: string]>} */
const WAYS_BACK = {
  cash: ["hand back", "in cash"],
  terminal: ["refund", "on the card terminal"],
  transfer: ["send back", "by bank transfer"],
};

/** The methods whose money staff move themselves. */
export const BY_HAND = Object.keys(WAYS_BACK);

/** @param {string} method */
export const isByHand = (method) => BY_HAND.includes(method);

/** @param {string} method Follows an amount. */
export const wayBack = (method) =>
  isByHand(method) ? `to ${WAYS_BACK[method].join(" ")}` : "back to the card that paid online";

/** @param {string} method One that is by hand. */
export const paidBy = (method) => WAYS_BACK[method][1];

export const DISPUTE_WARNING =
  "The buyer's bank has taken the money back, so it cannot be refunded. Do not pay them back yourself.";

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
  if (failure && isByHand(refund.method)) return "The order was revived, so this deposit counts again.";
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
