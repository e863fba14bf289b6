// A hand scanner is a keyboard. It types into whatever has the focus, and ends with Enter, Tab,
// some other key or none.

/** @import { Reader } from "./types.js" */

import { field, h } from "../lib/dom.js";
import { endsInCode, looksScanned, scansIn } from "./codes.js";

/** Longer than a scanner leaves between two letters. */
const ENDED_AFTER_MS = 300;
const ENDINGS = ["Enter", "Tab", "Escape"];

/**
 * The field for codes. Scans into any other field of the page count too.
 * @param {Reader} reader
 * @param {AbortSignal} signal
 */
export function codeForm(reader, signal) {
  const input = h("input", {
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  let ended = 0;

  /** @param {HTMLInputElement} target */
  function takeScan(target) {
    const text = typedInto(target);
    if (signal.aborted || !(target === input ? text.trim() : looksScanned(text))) return false;
    target.value = "";
    target.dispatchEvent(new Event("input", { bubbles: true }));
    for (const scan of scansIn(text)) reader.onScan(scan);
    return true;
  }

  document.addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement) {
      if (ENDINGS.includes(event.key) && takeScan(event.target)) event.preventDefault();
    } else if (/^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
      input.focus({ preventScroll: true });
    }
  }, { signal });

  document.addEventListener("input", (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    reader.onUnread();
    clearTimeout(ended);
    if (endsInCode(typedInto(target))) ended = setTimeout(takeScan, ENDED_AFTER_MS, target);
  }, { signal });

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    takeScan(input);
  };
  return h("form", { class: "entry", onsubmit }, field("Code or hand scanner", input), h("button", {}, "Check"));
}

/**
 * A scan lands at the caret, which may be in the middle of a name.
 * @param {HTMLInputElement} input
 */
function typedInto({ value, selectionEnd }) {
  const beforeCaret = value.slice(0, selectionEnd ?? undefined);
  return endsInCode(beforeCaret) ? beforeCaret : value;
}
