// How long an unpaid order keeps its seats.

import { serverNow } from "../../lib/clock.js";
import { invoiceName, unpaidInvoice } from "../invoices/state.js";
import { call } from "../session.js";
import { editInDialog, patchTo } from "../ui/edit.js";
import { timeField } from "../ui/fields.js";
import { invalid } from "../ui/form.js";
import { toInstant, toWallClock } from "../zones.js";

/** @typedef {import("../../lib/types.js").Order} Order */

const HALF_AN_HOUR_MS = 30 * 60_000;
/** The server takes no later deadline. */
const TEN_YEARS_MS = 3650 * 86_400_000;

/** Long enough for a buyer who is at the desk. */
export const shortly = () => serverNow() + HALF_AN_HOUR_MS;

/** @param {import("../../lib/types.js").Show} show */
export const beforeStart = (show) =>
  Math.min(Math.max(Date.parse(show.starts_at) - HALF_AN_HOUR_MS, shortly()), serverNow() + TEN_YEARS_MS);

const LAPSE = "If it is still unpaid then, the seats go back on sale.";

/**
 * @param {string | undefined} zone
 * @returns {import("../ui/fields.js").Field}
 */
function deadlineField(zone, label = "Keep the seats until", about = LAPSE) {
  const field = timeField("expires_at", label, { required: true, hint: about });
  return { ...field, adapt: (instant) => toWallClock(instant, zone) };
}

/**
 * A field whose `get` gives an instant that is still to come.
 * @param {string | number} suggested
 * @param {string | undefined} zone
 * @param {string} [label]
 * @param {string} [about]
 */
export function newDeadline(suggested, zone, label, about) {
  const field = deadlineField(zone, label, about);
  field.set(toWallClock(suggested, zone));
  const get = () => {
    const until = toInstant(field.get(), zone);
    if (Date.parse(until) <= serverNow()) throw invalid("expires_at", "must be in the future");
    return until;
  };
  return { element: field.element, get };
}

/** @type {(order: Order, until: string) => Promise<Order>} What was just agreed with the buyer wins over any other. */
export const setDeadline = (order, until) =>
  call("PATCH", `/v1/orders/${order.id}`, { body: { expires_at: until }, ifMatch: "*", retry: true });

/** @type {(order: Order, zone: string | undefined) => void} */
export function editDeadline(order, zone) {
  const invoice = unpaidInvoice(order);
  const about = invoice && `${LAPSE} ${invoiceName(invoice)} keeps the due date that is printed on it.`;
  editInDialog("Change deadline", {
    resource: order,
    fields: [deadlineField(zone, undefined, about)],
    save: ({ expires_at: until }, seen) =>
      patchTo(`/v1/orders/${order.id}`)(until ? { expires_at: toInstant(until, zone) } : {}, seen),
  });
}
