// A field for an access code, which says why one is refused.

import { isProblem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { accessRefusal } from "./access.js";
import { explain } from "./frame.js";
import { objection } from "./objection.js";

/** @type {(error: unknown, product: import("./offer.js").Product) => string} */
export const whyRefused = (error, { time_zone }) =>
  accessRefusal(error, time_zone) ?? (isProblem(error, 429) ? say("promo-refusal.too_many") : explain(error));

/**
 * @param {string} id
 * @param {string} label
 * @param {(code: string) => Promise<void>} use
 */
export function codeForm(id, label, use) {
  const input = h("input", {
    "aria-label": label,
    required: true,
    maxlength: 50,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const refusal = objection(id, input);
  const submit = h("button", { class: "primary" }, say("access-code.use"));
  const form = h("form", { class: "promo" }, input, submit);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaDisabled) return;
    submit.ariaDisabled = "true";
    await use(input.value.trim());
    submit.ariaDisabled = null;
  };
  return { elements: [form, refusal.element], input, refuse: refusal.raise, withdraw: () => fill(refusal.element) };
}
