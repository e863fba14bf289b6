import { blob } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { explain } from "../shop/frame.js";

/** Long enough for a browser that first asks where to save. */
const KEPT_MS = 60_000;

/**
 * The file needs the order's token, which a plain link could carry only in its address.
 * @param {import("./kept.js").View} view
 */
export function calendarButton({ order, link }) {
  const refusal = h("p", { class: "error", role: "alert" });
  const button = h("button", { "data-key": "calendar" }, say("add-to-calendar"));
  button.onclick = async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    fill(refusal);
    try {
      const href = URL.createObjectURL(await blob(`/v1/orders/${order.id}/calendar.ics`, { credential: link.token }));
      h("a", { href, download: `${order.reference}.ics` }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
    } catch (error) {
      fill(refusal, explain(error));
    }
    button.ariaDisabled = null;
  };
  return [button, refusal];
}
