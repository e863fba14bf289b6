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
  revoked: ["Revoked", ""],
};

/** @type {Record<string, string>} */
const METHODS = { cash: "Cash", terminal: "Card terminal", comp: "Complimentary", stripe: "Stripe", test: "Test" };

/** @param {string} status */
export const statusName = (status) => STATUSES[status]?.[0] ?? status;

/** @param {string} status */
export const badge = (status) => h("span", { class: `badge ${STATUSES[status]?.[1] ?? ""}` }, statusName(status));

/** @param {string} method */
export const methodName = (method) => METHODS[method] ?? method;

/** @param {import("../lib/types.js").Show} show */
export const when = (show) => dateTime(show.starts_at, show.time_zone);

/** @param {import("../lib/types.js").Show} show */
export const showName = (show) => `${show.title} · ${when(show)}`;
