// How much of an order is invoiced, and what follows from that.

import { h } from "../../lib/dom.js";
import { inZone } from "../../lib/format.js";
import { linesCharged, sumOf } from "../orders/state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").InvoiceSummary} InvoiceSummary */

/** @param {Order} order Its invoices less its credit notes. */
export const amountInvoiced = (order) => order.invoices.reduce((sum, { total }) => sum + total, 0);

/** @param {Order} order What is lowered is credited at once, so any difference waits for an invoice. */
export const amountToInvoice = (order) => Math.max(0, sumOf(linesCharged(order)) - amountInvoiced(order));

/** @param {Order} order */
export const lastInvoice = (order) => order.invoices.filter(({ kind }) => kind === "invoice").at(-1);

/** @param {Order} order The invoice that asks for its balance, if one does. */
export const unpaidInvoice = (order) => (order.balance_due > amountToInvoice(order) ? lastInvoice(order) : undefined);

/** @param {InvoiceSummary} invoice */
export const invoiceName = ({ kind, number }) => `${kind === "invoice" ? "Invoice" : "Credit note"} ${number}`;

/** @type {(instant: string, zone: string | undefined) => string} An invoice names days, not times. */
export const invoiceDay = (instant, zone) => inZone(instant, zone, { dateStyle: "medium" });

/** @type {(invoice: InvoiceSummary, zone: string | undefined) => string | null} */
export const dueDay = ({ due_at: due }, zone) => due && `due ${invoiceDay(due, zone)}`;

/** @type {(orderId: string, invoice: InvoiceSummary) => HTMLElement} To the page that prints it. */
export function invoiceLink(orderId, invoice) {
  const href = `/invoice?${new URLSearchParams({ order: orderId, id: invoice.id })}`;
  return h("a", { class: "title", href, target: "_blank" }, invoiceName(invoice));
}

/** @param {Order} order What to say before its charges are lowered. Empty if no invoice stands. */
export function creditWarning(order) {
  if (amountInvoiced(order) <= 0) return "";
  return amountToInvoice(order) > 0
    ? "If this lowers what has been invoiced, a credit note will be issued."
    : "The order is invoiced, so a credit note will be issued.";
}

/** @param {Order} order */
export function creditNotice(order) {
  const text = creditWarning(order);
  return text !== "" && h("p", { class: "notice" }, text);
}
