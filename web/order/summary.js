// Where an order stands, and what it cost.

import { h } from "../lib/dom.js";
import { dotted, money } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
import { when } from "../shop/frame.js";
import { isCalledOff, mayHavePaid } from "../shop/orders.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */

/** @type {(order: Order, shows: Show[], shop: import("../lib/types.js").Shop) => string[]} A title, then sentences. */
export function headline(order, shows, shop) {
  const isAwaited = mayHavePaid(order);
  const knownCharge = order.amount_paid > 0 ? say("charge-returned") : say("charge-none");
  const charge = isAwaited ? say("charge-unknown") : knownCharge;
  if (order.reopened_as) return [say("order-changed"), say("order-changed.text")];
  if (isCalledOff(shows)) return [say("order-called-off"), say("order-called-off.text"), charge];
  switch (order.status) {
    case "pending":
      if (isAwaited) return [say("order-awaited"), say("order-awaited.text")];
      return [say("order-pending"), say("order-pending.text")];
    case "paid": {
      const { email } = order.buyer;
      const mail = shop.sends_mail && email ? [say("order-paid.mail", { email })] : [];
      return [say("order-paid"), say("order-paid.text"), ...mail];
    }
    case "expired":
      if (isAwaited) return [say("order-awaited"), say("order-awaited.text-late")];
      return [say("order-expired"), say("order-expired.text"), charge];
    case "refunded":
      return [say("order-refunded"), say("order-refunded.text")];
    default:
      return [say("order-cancelled"), say("order-cancelled.text"), charge];
  }
}

/** @param {import("../lib/types.js").Refund} refund */
const refundState = ({ status, method }) =>
  sayEach("refund-status")[status === "pending" && method !== "stripe" ? "to_collect" : status];

/** @type {(order: Order, show: Show) => HTMLElement} */
export function receipt(order, show) {
  /** @type {(name: import("../lib/dom.js").Child, amount: number, style?: string) => HTMLElement} */
  const row = (name, amount, style) =>
    h(
      "tr",
      { class: style },
      h("th", { scope: "row" }, name),
      h("td", { class: "number" }, money(amount, order.currency)),
    );
  const lines = order.tickets.map((ticket) => {
    const saving = ticket.discount > 0 && say("discount", { amount: money(ticket.discount, order.currency) });
    const voided = ticket.status === "void" && order.status === "paid" && say("ticket-void");
    const wheelchair = ticket.accessible && say("wheelchair-place");
    const detail = dotted(wheelchair, ...new Set([ticket.category, ticket.ticket_type]), saving, voided);
    return row([ticket.label, h("span", { class: "hint" }, detail)], ticket.amount);
  });
  const buyer = [order.buyer.name, order.buyer.email].filter(Boolean).join(", ");
  return h(
    "section",
    { class: "card stack receipt" },
    h("div", {}, h("h2", {}, show.title), h("p", {}, when(show)), h("p", { class: "muted" }, show.venue)),
    h(
      "table",
      {},
      h("tbody", {}, lines),
      h(
        "tfoot",
        {},
        row(say("total"), order.total, "total"),
        order.tax > 0 && row(say("includes-tax"), order.tax, "aside"),
        order.amount_paid > order.total && row(say("amount-paid"), order.amount_paid, "aside"),
        order.refunds.map((refund) => row(refundState(refund), refund.amount, "aside")),
      ),
    ),
    buyer && h("p", { class: "muted small" }, say("in-the-name-of", { buyer })),
  );
}
