// Telling staff what became of the attempts that got no answer, and so what to do with the money.

import { byId } from "../../lib/dom.js";
import { list, money } from "../../lib/format.js";
import { keepFresh } from "../../lib/fresh.js";
import { payee, sumOf } from "../orders/state.js";
import { refresh } from "../router.js";
import { insist, isDialogOpen } from "../ui/dialog.js";
import { hasEdits } from "../ui/unsaved.js";
import { isByHand, paidBy } from "../words.js";
import { findOut, forget, stillUnsettled, unsettled } from "./attempts.js";
import { sayNotToPay } from "./hand-back.js";
import { outcomeText } from "./preview.js";
import { tenderText } from "./take.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("./attempts.js").Attempt} Attempt */
/** @typedef {import("./preview.js").Share} Share */

/** @type {(order: Order, shares: Share[]) => (string | false)[]} */
function refundAdvice(order, shares) {
  const paid = shares.filter(({ amount }) => amount > 0);
  const [byHand, online] = [true, false].map((wanted) => paid.filter(({ method }) => isByHand(method) === wanted));
  const ways = byHand.map(({ method, amount }) => `${money(amount, order.currency)} ${paidBy(method)}`);
  return [
    ways.length > 0 ? `Now pay ${payee(order)} ${list(ways)}.` : `Hand nothing back to ${payee(order)}.`,
    online.length > 0 && `${outcomeText({ waived: 0, shares: online }, order.currency)}.`,
  ];
}

/** @type {(attempt: Attempt, order: Order, moved: Share[]) => void} */
function sayMade({ kind, hasStoppedAnother }, order, moved) {
  const { currency, balance_due: due } = order;
  const isPayment = kind === "payment";
  const sentences = [
    `Your ${hasStoppedAnother ? "earlier " : ""}${kind} went through.`,
    hasStoppedAnother && "What you tried after it was not done.",
    ...(isPayment ? [`Recorded for ${payee(order)}: ${tenderText(moved[0], currency)}.`] : refundAdvice(order, moved)),
    due > 0 ? `${money(due, currency)} is due.` : isPayment && order.status === "paid" && "The order is paid.",
  ];
  const sum = sumOf(moved);
  const title = sum > 0 ? `${isPayment ? "Payment" : "Refund"} of ${money(sum, currency)}` : "It went through";
  insist(title, sentences.filter(Boolean).join(" "));
}

async function settle() {
  for (const attempt of unsettled()) {
    // In an open dialog the same button can still be pressed again, which gives the news itself.
    const outcome = !isDialogOpen() && (await findOut(attempt));
    if (!outcome) continue;
    const { order, moved } = outcome;
    const refund = order.refunds.find(({ id }) => id === attempt.refundId);
    if ((moved || refund) && !hasEdits(byId("screen"))) await refresh();
    const kept = stillUnsettled(attempt);
    if (!kept || isDialogOpen()) continue;
    forget(attempt);
    if (moved) sayMade(kept, order, moved);
    else if (refund) sayNotToPay(order, refund);
  }
}

export let settleNow = async () => {};

/** For as long as the console is open, whichever screen it shows. */
export function watchAttempts() {
  settleNow = keepFresh(settle, { everyMs: 15_000 });
  document.addEventListener("close", settleNow, { capture: true });
  settleNow();
}
