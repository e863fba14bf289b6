// The document itself. All that it says comes from the invoice as it was issued.

import { h } from "../lib/dom.js";
import { day, list, money, percent } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { linesTable } from "./lines.js";

/** @typedef {import("../lib/types.js").Invoice} Invoice */

/** @type {(invoice: Invoice, name: string) => HTMLElement} */
export function sheet(invoice, name) {
  const { seller, corrects } = invoice;
  const taxNumber = seller.tax_number && say("invoice.tax-number", { number: seller.tax_number });
  const details = [seller.address, seller.contact_phone, seller.contact_email, taxNumber];
  const corrected = { count: corrects.length, numbers: list(corrects.map(String)) };
  return h(
    "article",
    { class: "sheet" },
    h(
      "header",
      {},
      h("p", { class: "seller-name" }, seller.name),
      h("div", { class: "seller" }, details.map((text) => text && h("p", { class: "written" }, text))),
      h("p", { class: "recipient written" }, invoice.billing_address),
    ),
    h("h1", {}, name),
    facts(invoice),
    corrects.length > 0 && h("p", {}, say("invoice.corrects", corrected)),
    linesTable(invoice),
    h("div", { class: "sums" }, taxTable(invoice), totals(invoice), howToPay(invoice)),
  );
}

/** @param {Invoice} invoice */
function facts({ issued_at, due_at, time_zone, order_reference }) {
  /** @type {(term: string, value: string) => HTMLElement} */
  const fact = (term, value) => h("div", {}, h("dt", {}, term), h("dd", {}, value));
  return h(
    "dl",
    {},
    fact(say("invoice.date"), day(issued_at, time_zone)),
    fact(say("invoice.order"), order_reference),
    due_at && fact(say("invoice.due-date"), day(due_at, time_zone)),
  );
}

/** @param {Invoice} invoice */
function taxTable({ taxes, currency, total, tax }) {
  /** @type {(name: string, gross: number, tax: number) => HTMLElement} */
  const row = (name, gross, tax) => {
    const cells = [gross - tax, tax, gross].map((amount) => h("td", { class: "number" }, money(amount, currency)));
    return h("tr", {}, h("th", { scope: "row" }, name), cells);
  };
  const heads = [say("invoice.net"), say("invoice.tax"), say("invoice.gross")];
  const cells = heads.map((text) => h("th", { scope: "col", class: "number" }, text));
  return h(
    "table",
    { class: "taxes" },
    tax !== 0 && h("caption", {}, say("invoice.rounding")),
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, say("invoice.rate")), cells)),
    h("tbody", {}, taxes.map((it) => row(percent(it.tax_basis_points), it.amount, it.tax))),
    taxes.length > 1 && h("tfoot", {}, row(say("invoice.all-rates"), total, tax)),
  );
}

/** @param {Invoice} invoice */
function totals({ kind, total, amount_due, currency }) {
  /** @type {(name: string, amount: number, style?: string) => HTMLElement} */
  const row = (name, amount, style) =>
    h("tr", { class: style }, h("th", { scope: "row" }, name), h("td", { class: "number" }, money(amount, currency)));
  const settlement = kind === "invoice" && [
    row(say("amount-paid"), total - amount_due),
    row(say("balance-due"), amount_due, "total"),
  ];
  return h("table", { class: "totals" }, h("tbody", {}, row(say("total"), total, "total"), settlement));
}

/** @param {Invoice} invoice */
function howToPay({ seller, amount_due, currency, due_at, time_zone, number }) {
  if (!due_at) return null;
  const request = { amount: money(amount_due, currency), date: day(due_at, time_zone), numbers: String(number) };
  return h(
    "section",
    { class: "how-to-pay" },
    h("h2", {}, say("how-to-pay")),
    h("p", {}, say("how-to-pay.request", { ...request, count: 1 })),
    seller.payment_details && h("p", { class: "written" }, seller.payment_details),
  );
}
