// What admins call the types of event, a webhook's state and its failures.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { dateTime, sentence } from "../../lib/format.js";
import { TEST_TYPE } from "./data.js";

/** @typedef {import("./data.js").Webhook} Webhook */

/** @type {Record<string, string>} */
export const TYPES = {
  "order.created": "Order placed",
  "order.paid": "Order paid",
  "order.updated": "Order's details changed",
  "order.refunded": "Refund started",
  "order.expired": "Order not paid in time",
  "order.cancelled": "Order cancelled",
  "payment.succeeded": "Payment received",
  "payment.failed": "Payment failed",
  "refund.succeeded": "Refund paid out",
  "refund.failed": "Refund failed",
  "invoice.issued": "Invoice issued",
  "credit_note.issued": "Credit note issued",
  "ticket.moved": "Ticket moved",
  "ticket.scanned": "Ticket scanned",
  "show.created": "Show created",
  "show.updated": "Show changed",
  "show.cancelled": "Show cancelled",
  "show.deleted": "Show deleted",
};

/** @param {string} type */
export const typeName = (type) => (type === TEST_TYPE ? "Test" : (TYPES[type] ?? type));

/** @param {Webhook["types"]} types */
export const typeNames = (types) => types?.map(typeName).join(", ") ?? "All events";

/** @type {(label: string, tone: string) => HTMLElement} */
export const tag = (label, tone) => h("span", { class: `badge ${tone}` }, label);

/** @param {Webhook} webhook */
export function stateBadge({ enabled, failing_since: since }) {
  if (since) return tag(enabled ? "Failing" : "Off after failures", "bad");
  return enabled ? tag("On", "good") : tag("Off", "");
}

/** @type {[RegExp, string][]} The first match words an attempt's error. */
const CAUSES = [
  [/--webhook-network/, "The server may not send to this address. Tell whoever runs the server."],
  [/refused/i, "Nothing is listening at this address."],
  [/lookup|resolve/i, "The name in the URL could not be found."],
  [/certificate/i, "The receiver's certificate is not valid."],
];

/** @param {string} error */
export function cause(error) {
  if (/^(no )?answer/.test(error)) return sentence(error.replace(/^answered/, "The receiver answered"));
  return CAUSES.find(([pattern]) => pattern.test(error))?.[1] ?? `The connection failed (${error}).`;
}

/** @param {Webhook} webhook Null unless it is failing, or was turned off for that. */
export function trouble({ failing_since: since, last_error: error }) {
  return since && `Every attempt since ${dateTime(since)} has failed. ${cause(error ?? "")}`;
}

/** @param {Webhook} webhook */
export function overlapText({ overlap_ends_at: end }) {
  const signs = end && Date.parse(end) > serverNow();
  return signs ? `The old secret signs too until ${dateTime(end)}.` : "Only the newest secret signs.";
}
