// An order's invoices and credit notes.

import { h } from "../../lib/dom.js";
import { dotted, money } from "../../lib/format.js";
import { card, hint, lines, twoLines } from "../ui/layout.js";
import { amountToInvoice, dueDay, invoiceDay, invoiceLink } from "./state.js";

/** @type {(order: import("../../lib/types.js").Order, zone: string | undefined) => HTMLElement | false} */
export function invoicesCard(order, zone) {
  const items = order.invoices.map((invoice) => [
    twoLines(invoiceLink(order.id, invoice), dotted(invoiceDay(invoice.issued_at, zone), dueDay(invoice, zone))),
    h("span", { class: "number" }, money(invoice.total, order.currency)),
  ]);
  const rest = amountToInvoice(order) > 0 && `${money(amountToInvoice(order), order.currency)} is not yet invoiced.`;
  return items.length > 0 && card("Invoices", lines(items), rest && hint(rest));
}
