// Making a refund, and saying what to hand over.

import { field, fill, h } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { creditWarning } from "../invoices/state.js";
import { ticketCount } from "../orders/dates.js";
import { hasDispute, refundsWith, sumOf } from "../orders/state.js";
import { explain } from "../refusals.js";
import { refresh } from "../router.js";
import { ask, insist } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { DISPUTE_WARNING } from "../words.js";
import { attemptAsSeen } from "./attempts.js";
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
 * @param {import("./ticket-choice.js").Booked} booked
 * @param {number} [owed] An amount to begin with.
 */
export function askToRefund(order, booked, owed) {
  const choice = refundChoice(order, booked, owed);
  const reason = reasonField();
  const warning = hasDispute(order) && h("p", { class: "notice warn" }, DISPUTE_WARNING);
  const summary = h("p", { class: "notice", role: "status" });
  const describe = () => {
    const { outcome, voided, notes, lowersCharges } = choice.preview();
    const sums = warning ? [] : [`${outcomeText(outcome, order.currency)}.`, ...notes];
    const tickets = voided.length > 0 ? `${ticketCount(voided)} will stop working.` : "No ticket changes.";
    return [...sums, tickets, lowersCharges && creditWarning(order)].filter(Boolean).join(" ");
  };
  const update = () => {
    try {
      fill(summary, describe());
      summary.classList.remove("bad");
    } catch (error) {
      fill(summary, `This amount cannot be refunded. ${explain(error)}`);
      summary.classList.add("bad");
    }
  };
  choice.element.addEventListener("input", update);
  update();
  const content = [warning, choice.element, reason.element, summary];
  ask(`Refund order ${order.reference}`, content, submit("Make the refund"), async () => {
    const [body, { outcome }] = [{ ...choice.request(), reason: reason.get() }, choice.preview()];
    const tell = (/** @type {Refund} */ first) => sayRefunded(order, first, outcome);
    await attemptAsSeen(order, { kind: "refund", action: "refunds", body }, tell);
  });
}

/** @type {(order: Order, first: Refund, expected: Outcome) => Promise<void>} */
async function sayRefunded(order, first, expected) {
  const [now] = await Promise.all([readAgain(order), refresh()]);
  const shares = now ? refundsWith(now, first) : expected.shares;
  const text = outcomeText({ ...expected, shares }, order.currency);
  const waits = shares.some(({ method, amount }) => method === "stripe" && amount > 0);
  const news = waits ? `${text}. Stripe is asked: if that fails, the order says why.` : `Refunded: ${text}.`;
  announce(news, shares, order.currency);
}

/** @type {(news: string, shares: Outcome["shares"], currency: string) => void} It stays if staff have to pay. */
export function announce(news, shares, currency) {
  if (needsHands(shares)) insist(`Refund of ${money(sumOf(shares), currency)}`, news);
  else toast(news);
}
