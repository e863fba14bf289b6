import { fill, h } from "../lib/dom.js";

/**
 * A place for an objection to this input, which goes when the buyer types.
 * @param {string} id
 * @param {HTMLInputElement} input
 */
export function objection(id, input) {
  const element = h("p", { id, class: "error", role: "alert" });
  input.setAttribute("aria-describedby", id);
  input.addEventListener("input", () => {
    input.removeAttribute("aria-invalid");
    fill(element);
  });
  /** @param {string} text */
  const raise = (text) => {
    fill(element, text);
    input.setAttribute("aria-invalid", "true");
    input.focus();
  };
  /** @param {HTMLElement} field Beside its label and not in it, or the objection would join the input's name. */
  const under = (field) => h("div", { class: "stack objectable" }, field, element);
  return { element, raise, under };
}
