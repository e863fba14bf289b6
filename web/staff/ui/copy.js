import { field, h } from "../../lib/dom.js";

/**
 * Text to pass on. Browsers withhold the clipboard from plain-http origins, where it can still be selected.
 * @param {string} label
 * @param {string} value
 */
export function copyField(label, value) {
  const attributes = { readonly: true, value, onfocus: () => input.select() };
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const input = value.includes("\n") ? h("textarea", { class: "code", ...attributes }) : h("input", attributes);
  const copy = async () => {
    await navigator.clipboard.writeText(value);
    copier.textContent = "Copied";
  };
  const copier = h("button", { type: "button", hidden: !navigator.clipboard, onclick: copy }, "Copy");
  return h("div", { class: "with-button" }, field(label, input), copier);
}
