// How much of what is due the buyer pays now.

import { field, fill, h } from "../../lib/dom.js";
import { money, parseMoney } from "../../lib/format.js";
import { newDeadline } from "../orders/deadline.js";
import { readMoney } from "../ui/fields.js";
import { invalid } from "../ui/form.js";
import { check, stack } from "../ui/layout.js";

const KINDS = {
  all: "All of it",
  split: "Part of it, and the rest another way",
  deposit: "A deposit, and the rest later",
  part: "Part of it",
};

/** @typedef {keyof typeof KINDS} Kind */

/**
 * @param {Kind[]} kinds The first is chosen. With only one, nothing is asked.
 * @param {{ due: number, currency: string, deadline: string | number, zone: string | undefined }} terms
 */
export function portionFields(kinds, { due, currency, deadline, zone }) {
  const radios = kinds.map((value, index) => h("input", { type: "radio", name: "portion", value, checked: !index }));
  const kind = () => kinds[radios.findIndex((radio) => radio.checked)];
  const amount = h("input", { name: "amount", inputmode: "decimal", autocomplete: "off", required: true });
  const rest = h("p", { class: "notice", role: "status" });
  const dueDate = newDeadline(deadline, zone, "The rest is due by");
  const dateBox = h("fieldset", {}, dueDate.element);
  const partBox = h("fieldset", { class: "stack" }, field(`Amount now, in ${currency}`, amount), dateBox, rest);
  const update = () => {
    // A hidden control that is required would stop the form unless it is disabled.
    partBox.hidden = partBox.disabled = kind() === "all";
    dateBox.hidden = dateBox.disabled = kind() !== "deposit";
    const typed = parseMoney(amount.value, currency) ?? 0;
    fill(rest, typed > 0 && typed <= due && `That leaves ${money(due - typed, currency)} of ${money(due, currency)}.`);
  };
  const choices = kinds.map((name, index) => check(KINDS[name], radios[index]));
  const element = stack(kinds.length > 1 && h("fieldset", {}, h("legend", {}, "The buyer pays"), choices), partBox);
  element.addEventListener("input", update);
  update();

  const get = () => {
    if (kind() === "all") return { amount: due };
    const sum = readMoney(amount, currency);
    if (sum === 0) throw invalid("amount", "must be more than zero");
    if (sum > due) throw invalid("amount", `must be at most ${money(due, currency)}`);
    return { amount: sum, until: kind() === "deposit" ? dueDate.get() : undefined };
  };
  return { element, kind, get };
}
