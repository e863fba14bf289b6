import { fill, h } from "../lib/dom.js";

/**
 * A place for an objection to one of these inputs, which goes when the buyer types.
 * @param {string} id
 * @param {HTMLInputElement[]} inputs
 */
export function objection(id, inputs) {
  const element = h("p", { id, class: "error", role: "alert" });
  for (const input of inputs) {
    input.setAttribute("aria-describedby", id);
    input.addEventListener("input", () => {
      input.removeAttribute("aria-invalid");
      fill(element);
    });
  }
  /** @type {(input: HTMLInputElement, text: string) => void} */
  const raise = (input, text) => {
    fill(element, text);
    input.setAttribute("aria-invalid", "true");
    input.focus();
  };
  return { element, raise };
}
