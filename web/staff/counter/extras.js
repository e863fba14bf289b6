// A sale's promo code and donation, which count only once they have been sent.

import { field, h } from "../../lib/dom.js";
import { moneyInput, parseMoney } from "../../lib/format.js";
import { Refusal } from "../refusals.js";
import { readMoney } from "../ui/fields.js";
import { form, invalid, NOTHING_TO_SAVE, submit } from "../ui/form.js";

/** @type {(summary: string, control: HTMLElement, label: string, work: () => unknown) => HTMLDetailsElement} */
function extra(summary, control, label, work) {
  const content = [h("div", { class: "with-button" }, control, submit(label, ""))];
  return h("details", {}, h("summary", { class: "small" }, summary), form(work, content, null, NOTHING_TO_SAVE));
}

/**
 * @param {import("./sale.js").Sale} sale
 * @param {string} currency
 */
export function extras(sale, currency) {
  const code = h("input", { name: "promo_code", autocomplete: "off" });
  const gift = h("input", { name: "donation", inputmode: "decimal", autocomplete: "off" });
  const codeBox = extra("Add a promo code", field("Promo code", code), "Apply", () =>
    sale.edit({ promo_code: code.value.trim() || null }),
  );
  const giftBox = extra("Add a donation", field(`Donation in ${currency}`, gift), "Set", () =>
    sale.edit({ donation: gift.value.trim() ? readMoney(gift, currency) : 0 }),
  );
  const showSale = () => {
    code.value = sale.cart?.promo_code ?? "";
    gift.value = sale.cart?.donation ? moneyInput(sale.cart.donation, currency) : "";
    [codeBox.open, giftBox.open] = [code.value !== "", gift.value !== ""];
  };
  showSale();
  const ensureSent = () => {
    if (code.value.trim() && !sale.cart?.promo_code) throw invalid("promo_code", "apply the promo code, or clear it");
    if (parseMoney(gift.value.trim() || "0", currency) !== (sale.cart?.donation ?? 0))
      throw new Refusal("The donation is not as it is typed. Press Set beside it first.");
  };
  return { elements: [codeBox, giftBox], showSale, ensureSent };
}
