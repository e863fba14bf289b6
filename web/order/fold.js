// Parts of the page that open and close.

import { h } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @type {Map<string, boolean>} What the buyer chose outlasts a new drawing. */
const chosen = new Map();

/** @type {(key: string, isOpen: boolean, summary: Child, content: Child) => HTMLElement} */
export function fold(key, isOpen, summary, content) {
  const onclick = () => chosen.set(key, !details.open);
  const handle = h("summary", { "data-key": key, onclick }, summary);
  const details = h("details", { open: chosen.get(key) ?? isOpen }, handle, content);
  return details;
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details")].filter(({ open }) => !open);
  for (const details of closed) details.open = true;
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});
