import { byId, fill, h } from "../../lib/dom.js";

let timer = 0;

/** News of one action must not be read as news of the next. */
export const clearToast = () => fill(byId("toast"));

/**
 * Says how an action went. Bad news stays longer.
 * @param {string} text
 * @param {"good" | "warn" | "bad"} [tone]
 */
export function toast(text, tone = "good") {
  fill(byId("toast"), h("p", { class: `notice ${tone}` }, text));
  clearTimeout(timer);
  timer = setTimeout(clearToast, tone === "good" ? 5000 : 12_000);
}
