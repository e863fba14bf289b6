// What to refund: everything, some tickets or an amount.

import { field, h } from "../../lib/dom.js";
import { list, money, moneyInput } from "../../lib/format.js";
import { sumOf, validTickets } from "../orders/state.js";
import { readMoney } from "../ui/fields.js";
import { invalid } from "../ui/form.js";
import { check } from "../ui/layout.js";
import { donationOf, feesOf, mostToRefund, outcomeOf, outcomeOfAll, outcomeOfTickets } from "./preview.js";
import { ticketChoice } from "./ticket-choice.js";

/**
 * @param {import("../../lib/types.js").Order} order
 * @param {import("./ticket-choice.js").Booked} booked
 * @param {number} [owed] An amount to begin with.
 */
export function refundChoice(order, booked, owed) {
  const { currency } = order;
  const [tickets, most] = [validTickets(order), mostToRefund(order)];
  // Until an order is paid, it has only its deposit to return.
  const isDeposit = order.status === "pending";
  const [all, some, part] = ["all", "tickets", "amount"].map((value) =>
    h("input", { type: "radio", name: "kind", value, checked: value === (owed || isDeposit ? "amount" : "all") }),
  );
  const ticking = ticketChoice(order, booked);
  const ticketList = ticking.element;
  const amount = h("input", { name: "amount", inputmode: "decimal", value: owed && moneyInput(owed, currency) });
  const amountField = field(`Amount in ${currency}`, amount, `At most ${money(most, currency)}.`);
  const amountBox = h("div", { class: "inset" }, amountField);
  const keep = h("input", { type: "checkbox", name: "keep_fees" });
  const keepBox = check("Keep the booking fees", keep);

  const chosen = () => (all.checked ? tickets : some.checked ? ticking.get() : []);
  const keepsFees = () => keep.checked && feesOf(chosen()) > 0;
  const showParts = () => {
    [ticketList.hidden, amountBox.hidden] = [!some.checked, !part.checked];
    keepBox.hidden = part.checked || feesOf(tickets) === 0;
  };
  const element = h(
    "fieldset",
    { oninput: showParts },
    h("legend", {}, "What to refund"),
    !isDeposit && check("Everything", all),
    tickets.length > 0 && [check("Some tickets", some), ticketList],
    most > 0 && [check(isDeposit ? "An amount of the deposit" : "An amount, keeping the tickets", part), amountBox],
    keepBox,
  );
  showParts();

  const typedAmount = () => {
    const sum = readMoney(amount, currency);
    if (sum === 0) throw invalid("amount", "must be more than zero");
    if (sum > most) throw invalid("amount", `must be at most ${money(most, currency)}`);
    return sum;
  };
  /** Throws if the amount would be refused. */
  const preview = () => {
    const outcome = all.checked
      ? outcomeOfAll(order, keepsFees())
      : some.checked
        ? outcomeOfTickets(order, chosen(), keepsFees())
        : outcomeOf(order, amount.value.trim() ? typedAmount() : 0);
    const donation = donationOf(order) > 0 && `the donation of ${money(donationOf(order), currency)}`;
    const kept = [keepsFees() && "the booking fees", some.checked && donation].flatMap((text) => text || []);
    const notes = [
      all.checked && donation && `That includes ${donation}.`,
      some.checked && chosen().some((ticket) => ticket.package_id) && "A subscription's ticket is worth its share.",
      kept.length > 0 && `We keep ${list(kept)}.`,
    ].flatMap((text) => text || []);
    // A deposit that goes back is due again, and what was owed has been credited already.
    const worth = outcome.waived + sumOf(outcome.shares);
    const lowersCharges = !isDeposit && (chosen().length > 0 || worth > order.amount_owed);
    return { outcome, voided: chosen(), notes, lowersCharges };
  };
  const request = () => {
    if (all.checked) return { all: true, keep_fees: keepsFees() };
    if (some.checked) {
      if (chosen().length === 0) throw invalid("ticket_ids", "choose at least one ticket");
      return { ticket_ids: chosen().map((ticket) => ticket.id), keep_fees: keepsFees() };
    }
    return { amount: typedAmount() };
  };
  return { element, request, preview };
}
