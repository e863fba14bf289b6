import { fill, h } from "../../lib/dom.js";
import { button, form } from "./form.js";
import { row } from "./layout.js";
import { mayLeave } from "./unsaved.js";

/** @typedef {import("./layout.js").Content} Content */

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * @param {string} title
 * @param {(close: () => void, goBack: HTMLElement) => Content} content
 */
export function dialog(title, content) {
  const element = h("dialog", {
    class: "stack",
    "aria-label": title,
    oncancel: (/** @type {Event} */ event) => mayLeave(element) || event.preventDefault(),
    onclose: () => element.remove(),
  });
  const close = () => element.close();
  fill(element, h("h2", {}, title), content(close, button("Go back", () => mayLeave(element) && close(), "quiet")));
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * A dialog that stays open, with what was typed, until `work` succeeds.
 * @param {string} title
 * @param {Content[]} content
 * @param {Content} buttons
 * @param {(pressed: string) => Promise<unknown>} work
 */
export function ask(title, content, buttons, work) {
  return dialog(title, (close, goBack) =>
    form((pressed) => work(pressed).then(close), content, [buttons, goBack].flat()),
  );
}

/**
 * A question in the middle of an action.
 * @param {string} title
 * @param {Content[]} content
 * @param {Content} buttons
 * @returns {Promise<boolean>} Whether to go on.
 */
export function agree(title, content, buttons) {
  return new Promise((resolve) =>
    ask(title, content, buttons, async () => resolve(true)).addEventListener("close", () => resolve(false)),
  );
}

/**
 * News about money in someone's hand, which must not fade away as a toast does.
 * @param {string} title
 * @param {string} text
 */
export function insist(title, text) {
  dialog(title, (close) => [h("p", { class: "notice warn" }, text), row(button("Understood", close, "primary"))]);
}
