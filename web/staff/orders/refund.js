import { field, fill, h } from "../../lib/dom.js";
import { count, money, moneyInput, parseMoney } from "../../lib/format.js";
import { ask } from "../ui/dialog.js";
import { readMoney } from "../ui/fields.js";
import { done, invalid, submit } from "../ui/form.js";
import { check } from "../ui/layout.js";
import { badge, isDisputed } from "../words.js";
import { actOn } from "./act.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Refund} Refund */

/** @type {Record<string, string>} */
export const ROUTES_BACK = { cash: "to hand back in cash", terminal: "to refund on the card terminal" };

/** @param {Order} order */
export const validTickets = (order) => order.tickets.filter((ticket) => ticket.status === "valid");

/** @param {Order} order */
export const leftToRefund = (order) => order.amount_paid - order.amount_refunded;

/** @param {Refund} refund Whether it waits for staff to hand the money over. */
export const isOwed = (refund) => refund.status === "pending" && refund.method in ROUTES_BACK;

/**
 * Whether a refund failed and has not been made good. It stays `failed` for ever, so a later
 * refund of a plain amount counts as the new attempt.
 * @param {Order} order
 * @param {Refund} refund
 */
export function isUnresolved(order, refund) {
  const later = order.refunds.slice(order.refunds.findIndex(({ id }) => id === refund.id) + 1);
  const repeated = later.reduce((total, next) => total + (next.ticket_ids.length ? 0 : next.amount), 0);
  const disputed = order.refunds.some((other) => other.payment_id === refund.payment_id && isDisputed(other));
  return refund.status === "failed" && !disputed && leftToRefund(order) > 0 && repeated < refund.amount;
}

/** @param {Order} order */
export function disputeNotice(order) {
  const text = "The buyer's bank has taken the money back, so it cannot be refunded. Do not pay them back yourself.";
  return order.refunds.some(isDisputed) && h("p", { class: "notice warn" }, text);
}

/** @param {Order} order Its status, unless the buyer has yet to get money that it calls refunded. */
export function orderBadges(order) {
  const { refunds, status } = order;
  const unsettled = [
    refunds.some((refund) => isUnresolved(order, refund)) && "refund_failed",
    refunds.some(isOwed) && "to_hand_back",
    refunds.some((refund) => refund.status === "pending" && !isOwed(refund)) && "refund_waiting",
  ].flatMap((name) => name || []);
  return (status === "refunded" && unsettled.length > 0 ? unsettled : [status, ...unsettled]).map(badge);
}

/**
 * @param {Order} order
 * @param {number} [owed] The amount of a failed refund, to try again.
 */
export function askToRefund(order, owed) {
  const { currency } = order;
  const [tickets, left] = [validTickets(order), leftToRefund(order)];
  const start = owed ? "amount" : "all";
  const [all, some, part] = ["all", "tickets", "amount"].map((value) =>
    h("input", { type: "radio", name: "kind", value, checked: value === start }),
  );
  const boxes = tickets.map(() => h("input", { type: "checkbox" }));
  const labels = tickets.map((ticket, index) =>
    check(`${ticket.label} · ${money(ticket.amount, currency)}`, boxes[index]),
  );
  const ticketList = h(
    "fieldset",
    { class: "inset", name: "ticket_ids", "aria-label": "Tickets", tabindex: -1 },
    labels,
  );
  const amount = h("input", { name: "amount", inputmode: "decimal", value: owed && moneyInput(owed, currency) });
  const amountBox = h(
    "div",
    { class: "inset" },
    field(`Amount in ${currency}`, amount, `At most ${money(left, currency)}.`),
  );
  const reason = h("input", { name: "reason", maxlength: 500, autocomplete: "off" });
  const warning = disputeNotice(order);
  const summary = h("p", { class: "notice", role: "status" });

  const chosen = () => tickets.filter((_, index) => all.checked || (some.checked && boxes[index].checked));
  /** @type {(sum: number, method: string | undefined) => string} */
  const outcome = (sum, method) => `${money(sum, currency)} ${ROUTES_BACK[method ?? ""] ?? "goes back to the buyer"}`;
  const update = () => {
    ticketList.hidden = !some.checked;
    amountBox.hidden = !part.checked;
    const worth = Math.min(
      left,
      chosen().reduce((total, ticket) => total + ticket.amount, 0),
    );
    const sum = all.checked ? left : some.checked ? worth : (parseMoney(amount.value, currency) ?? 0);
    const method = order.payments.find((payment) => payment.status === "succeeded")?.method;
    const voided = chosen().length ? `${count(chosen().length, "ticket")} will stop working.` : "No ticket changes.";
    fill(summary, warning ? voided : `${outcome(sum, method)}. ${voided}`);
  };
  update();

  const request = () => {
    if (all.checked) return { all: true };
    if (part.checked) {
      const sum = readMoney(amount, currency);
      if (sum === 0) throw invalid("amount", "must be more than zero");
      return { amount: sum };
    }
    if (chosen().length === 0) throw invalid("ticket_ids", "choose at least one ticket");
    return { ticket_ids: chosen().map((ticket) => ticket.id) };
  };
  const kinds = h(
    "fieldset",
    { oninput: update },
    h("legend", {}, "What to refund"),
    check("Everything", all),
    tickets.length > 0 && [check("Some tickets", some), ticketList],
    left > 0 && [check("An amount, keeping the tickets", part), amountBox],
  );
  const content = [warning, kinds, field("Reason", reason, "Optional. The buyer can read it."), summary];
  ask(`Refund order ${order.reference}`, content, submit("Make the refund"), async () => {
    const body = { ...request(), reason: reason.value.trim() || null };
    const refund = await actOn(order, "refunds", body);
    const asked = `Stripe is asked to refund ${money(refund.amount, currency)}. If that fails, the order says why.`;
    await done(refund.status === "pending" ? asked : `Refunded: ${outcome(refund.amount, refund.method)}.`);
  });
}
