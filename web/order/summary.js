// Where an order stands, and what it cost.

import { h } from "../lib/dom.js";
import { dotted, money } from "../lib/format.js";
import { when } from "../shop/frame.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */

/** @type {(order: Order, show: Show, shop: import("../lib/types.js").Shop) => [title: string, text: string]} */
export function headline(order, show, shop) {
  const confirming = order.payments.some(({ status }) => status === "pending");
  const charge =
    order.amount_paid > 0
      ? "Your refund is shown below as soon as it is made."
      : "You have not been charged.";
  if (
    show.status === "cancelled" &&
    !order.tickets.some((ticket) => ticket.status === "valid" && ticket.show_id !== show.id)
  ) {
    return ["This performance is cancelled", `We are sorry. ${charge}`];
  }
  if (confirming && (order.status === "pending" || order.status === "expired")) {
    return [
      "Waiting for your payment",
      "If you have paid, your tickets will appear here in a moment. If not, you can return to the payment page while your places are kept.",
    ];
  }
  switch (order.status) {
    case "pending":
      return ["Check and pay", "Your places are kept for you until the time runs out."];
    case "paid": {
      const mail = shop.sends_mail && order.buyer.email ? ` A copy goes to ${order.buyer.email}.` : "";
      return ["You’re booked", `Show these tickets at the door, on your phone or on paper.${mail}`];
    }
    case "expired":
      return [
        "This order has expired",
        `It was not paid in time, so its places went back on sale. ${charge}`,
      ];
    case "refunded":
      return ["This order was refunded", "Its tickets are no longer valid."];
    default:
      return ["This order was cancelled", `Its places went back on sale. ${charge}`];
  }
}

const REFUND_STATES = {
  succeeded: "Refunded",
  pending: "Refund on its way",
  failed: "Refund failed: please ask the box office",
};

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
    const saving = ticket.discount > 0 && `${money(ticket.discount, order.currency)} off`;
    const voided = ticket.status === "void" && order.status === "paid" && "no longer valid";
    const detail = dotted(ticket.category, ticket.ticket_type, saving, voided);
    return row([ticket.label, h("span", { class: "hint" }, detail)], ticket.amount);
  });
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
        row("Total", order.total, "total"),
        order.tax > 0 && row("Includes tax of", order.tax, "aside"),
        order.amount_paid > order.total && row("Paid", order.amount_paid, "aside"),
        order.refunds.map((refund) => row(REFUND_STATES[refund.status], refund.amount, "aside")),
      ),
    ),
    (order.buyer.name || order.buyer.email) &&
      h(
        "p",
        { class: "muted small" },
        "In the name of ",
        [order.buyer.name, order.buyer.email].filter(Boolean).join(", "),
      ),
  );
}
