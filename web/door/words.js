// Failures and balances, in words for door staff.

import { money } from "../lib/format.js";
import { refusalText } from "../lib/refusal.js";

const NO_ANSWER = "The box office is not answering. Check this device’s connection, and try again.";
const NO_STORAGE =
  "This browser is not storing the door’s data, so scans work only online. Allow cookies, or reload the page.";

/** @type {import("../lib/refusal.js").Refusals} */
const REFUSALS = {
  unsure: NO_ANSWER,
  unreachable: NO_ANSWER,
  busy: "The box office is busy. Try again in a moment.",
  refused: "The box office did not accept that. Try again, and ask them if it goes on.",
  broken: "Something has gone wrong on this page. Reload it: no scans will be lost.",
  unauthorized: "That key is not known here. It may be mistyped, or have been revoked.",
  not_found: "This show has been deleted. Press Change show.",
  wrong_state: "This show takes offline scans from no more devices. Use another, and tell the box office.",
};

/** @param {unknown} error */
export function faultText(error) {
  return error instanceof DOMException ? NO_STORAGE : refusalText(error, REFUSALS);
}

/**
 * Null unless the ticket is good here and its order has something to pay.
 * @param {import("./types.js").Balance & { valid?: boolean | null }} ticket
 */
export function balanceText({ valid, balance_due, currency }) {
  return valid && balance_due && currency ? `${money(balance_due, currency)} to pay on this order` : null;
}
