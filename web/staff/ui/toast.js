import { byId, fill, h } from "../../lib/dom.js";

let timer = 0;

/**
 * Says how an action went. Bad news stays longer.
 * @param {string} text
 * @param {"good" | "warn" | "bad"} [tone]
 */
export function toast(text, tone = "good") {
  const clear = () => fill(byId("toast"));
  fill(byId("toast"), h("p", { class: `notice ${tone}` }, text));
  clearTimeout(timer);
  timer = setTimeout(clear, tone === "good" ? 5000 : 12_000);
}
