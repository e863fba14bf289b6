// Making a refund, and saying what to hand over.

import { field, fill, h } from "../../lib/dom.js";
import { count, money } from "../../lib/format.js";
import { actOn } from "../orders/act.js";
import { hasDispute, sumOf } from "../orders/state.js";
import { refresh } from "../router.js";
import { ask, insist } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { DISPUTE_WARNING } from "../words.js";
import { needsHands, outcomeText } from "./preview.js";
import { refundChoice } from "./refund-choice.js";
import { readAgain } from "./take.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Refund} Refund */
/** @typedef {import("./preview.js").Outcome} Outcome */

export function reasonField() {
  const input = h("input", { name: "reason", maxlength: 500, autocomplete: "off" });
  return { element: field("Reason", input, "Optional. The buyer can read it."), get: () => input.value.trim() || null };
}

/**
 * @param {Order} order
 * @param {number} [owed] An amount to begin with.
 */
export function askToRefund(order, owed) {
  const choice = refundChoice(order, owed);
  const reason = reasonField();
  const warning = hasDispute(order) && h("p", { class: "notice warn" }, DISPUTE_WARNING);
  const summary = h("p", { class: "notice", role: "status" });
  const update = () => {
    const { outcome, voided, notes } = choice.preview();
    const sums = warning ? [] : [`${outcomeText(outcome, order.currency)}.`, ...notes];
    const tickets = voided > 0 ? `${count(voided, "ticket")} will stop working.` : "No ticket changes.";
    fill(summary, [...sums, tickets].join(" "));
  };
  choice.element.addEventListener("input", update);
  update();
  const content = [warning, choice.element, reason.element, summary];
  ask(`Refund order ${order.reference}`, content, submit("Make the refund"), async () => {
    const first = await actOn(order, "refunds", { ...choice.request(), reason: reason.get() });
    await sayRefunded(order, first, choice.preview().outcome);
  });
}

/** @type {(order: Order, first: Refund, expected: Outcome) => Promise<void>} */
async function sayRefunded(order, first, expected) {
  // The answer is one refund, though there is one for each payment that it has drawn on.
  const [now] = await Promise.all([readAgain(order), refresh()]);
  const shares = now?.refunds.filter((refund) => refund.created_at === first.created_at) ?? expected.shares;
  const text = outcomeText({ ...expected, shares }, order.currency);
  const waits = shares.some(({ method, amount }) => method === "stripe" && amount > 0);
  const news = waits ? `${text}. Stripe is asked: if that fails, the order says why.` : `Refunded: ${text}.`;
  const isMixed = new Set(shares.map(({ method }) => method)).size > 1;
  if (isMixed && needsHands(shares)) insist(`Refund of ${money(sumOf(shares), order.currency)}`, news);
  else toast(news);
}
