import { fill, h } from "../../lib/dom.js";
import { button, form } from "./form.js";

/** @typedef {import("./layout.js").Content} Content */

/**
 * @param {string} title
 * @param {(close: () => void) => Content} content
 */
export function dialog(title, content) {
  const element = h("dialog", { class: "stack", "aria-label": title, onclose: () => element.remove() });
  fill(
    element,
    h("h2", {}, title),
    content(() => element.close()),
  );
  document.body.append(element);
  element.showModal();
}

/**
 * A dialog that stays open, with what was typed, until `work` succeeds.
 * @param {string} title
 * @param {Content[]} content
 * @param {Content} buttons
 * @param {(pressed: string) => Promise<unknown>} work
 */
export function ask(title, content, buttons, work) {
  dialog(title, (close) =>
    form((pressed) => work(pressed).then(close), content, [buttons, button("Go back", close, "quiet")].flat()),
  );
}
