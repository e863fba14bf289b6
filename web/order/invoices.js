// An order's invoices and credit notes, and how to pay what they ask for.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { day, list, money } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
import { sum } from "../shop/cost.js";
import { isEmbedded } from "../shop/embedded.js";

/** @typedef {import("./kept.js").View} View */
/** @typedef {import("../lib/types.js").Invoice} Invoice */
/** @typedef {import("../lib/types.js").Order} Order */

/** @param {Order} order Leaves out what has been charged since the last invoice. */
function invoicedAndDue({ lines, invoices, balance_due }) {
  const uninvoiced = sum(lines, ({ amount }) => amount) - sum(invoices, ({ total }) => total);
  return balance_due - Math.max(0, uninvoiced);
}

/** @param {Order} order Payments name no invoice, so they are taken to settle the oldest first. */
function unpaidInvoices(order) {
  const asking = order.invoices.filter(({ due_at }) => due_at);
  return asking.filter((_, index) => sum(asking.slice(index + 1), ({ total }) => total) < invoicedAndDue(order));
}

/**
 * Only an invoice tells a buyer where to send the money. It never changes, so it is read once.
 * @type {(order: Order, credential: string, known?: View["payTo"]) => Promise<View["payTo"]>}
 */
export async function readPayTo(order, credential, known) {
  const id = unpaidInvoices(order).at(-1)?.id;
  if (!id) return undefined;
  if (id === known?.id) return known;
  /** @type {Invoice} */
  const { seller } = await api("GET", `/v1/orders/${order.id}/invoices/${id}`, { credential });
  return { id, details: seller.payment_details };
}

/** @type {(view: View, isKept: boolean) => HTMLElement | false} */
export function invoiceList({ order, link, shows: [{ time_zone }], payTo }, isKept) {
  // An invoice cannot be framed, and its own tab sees nothing of what a frame has stored.
  const [token, target] = isKept && !isEmbedded ? [""] : [`#${link.token}`, "_blank"];
  const rows = order.invoices.map(({ id, kind, number, issued_at, total }) => {
    const href = `/invoice?${new URLSearchParams({ order: order.id, id })}${token}`;
    const name = h("a", { href, target, "data-key": id }, sayEach("invoice-name", { number: String(number) })[kind]);
    const issued = h("span", { class: "hint" }, day(issued_at, time_zone));
    const amount = h("span", { class: "number" }, money(total, order.currency));
    return h("li", { class: "row spread" }, h("span", {}, name, issued), amount);
  });
  const unpaid = unpaidInvoices(order);
  const request = unpaid.length > 0 && {
    amount: money(invoicedAndDue(order), order.currency),
    date: day(unpaid[0].due_at ?? "", time_zone),
    count: unpaid.length,
    numbers: list(unpaid.map(({ number }) => String(number))),
  };
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "card stack invoices no-print" },
      h("h2", {}, say("invoices")),
      h("ul", { class: "plain" }, rows),
      request && h("p", {}, say("how-to-pay.request", request)),
      request && payTo?.details && h("p", { class: "notice pay-to" }, payTo.details),
    )
  );
}
