// Closing what is open between us and a buyer when the usual way will not do.

import { h } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { creditNotice } from "../invoices/state.js";
import { actOn } from "../orders/act.js";
import { refresh } from "../router.js";
import { ask } from "../ui/dialog.js";
import { done, submit } from "../ui/form.js";
import { check } from "../ui/layout.js";
import { BY_HAND, methodName, wayBack } from "../words.js";
import { attemptAsSeen } from "./attempts.js";
import { announce, reasonField } from "./refund.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/** @param {Order} order */
export function askToWaive(order) {
  const [due, reason] = [money(order.balance_due, order.currency), reasonField()];
  const about = h("p", {}, "The buyer keeps the tickets and need not pay the rest. No money goes back.");
  const content = [about, creditNotice(order), reason.element];
  ask(`Waive ${due}?`, content, submit("Waive the balance"), async () => {
    await actOn(order, "refunds", { amount: order.balance_due, reason: reason.get() });
    await done(`The balance of ${due} is waived.`);
  });
}

/** @param {Order} order */
export function askToPayBack(order) {
  const owed = money(order.amount_owed, order.currency);
  const radios = BY_HAND.map((value) => h("input", { type: "radio", name: "method", value, required: true }));
  const ways = radios.map((radio) => check(methodName(radio.value), radio));
  const content = [
    h("p", {}, "Record it first, then pay: you are told if another desk has changed the order."),
    h("fieldset", {}, h("legend", {}, "How the money goes back"), ways),
  ];
  ask(`Pay back ${owed} another way`, content, submit("Record"), async () => {
    const [{ value: method }] = radios.filter((radio) => radio.checked);
    const body = { amount: order.amount_owed, method };
    await attemptAsSeen(order, { kind: "refund", action: "refunds", body }, async () => {
      await refresh();
      announce(`Recorded: ${owed} ${wayBack(method)}.`, [body], order.currency);
    });
  });
}

/** @param {Order} order */
export function askToCloseDispute(order) {
  const owed = money(order.amount_owed, order.currency);
  const text = `If the dispute has ended for the buyer, their bank has returned the ${owed}, and nothing is owed.
    It is recorded as a refund by bank transfer.`;
  ask("Has the buyer's bank kept the money?", [h("p", {}, text)], submit("Record"), async () => {
    const reason = "Returned by your bank after a dispute";
    await actOn(order, "refunds", { amount: order.amount_owed, method: "transfer", reason });
    await done("Recorded. Pay the buyer nothing.");
  });
}
