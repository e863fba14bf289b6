import { h } from "../../lib/dom.js";
import { handBackLine } from "../payments/hand-back.js";
import { refreshOnChange } from "../router.js";
import { get } from "../session.js";
import { card, figures, hint, link } from "../ui/layout.js";
import { pagedList } from "../ui/paged.js";

/**
 * How far the refunds have got, and who has yet to be paid at the counter.
 * @param {import("../../lib/types.js").Show} show
 * @param {AbortSignal} signal
 */
export async function cancellation(show, signal) {
  const read = () => get(`/v1/shows/${show.id}/cancellation`);
  const progress = await read();
  const { orders_left: left, refunds_pending: pending, refunds_succeeded: made, refunds_failed: failed } = progress;
  if (left + pending > 0) refreshOnChange(progress, read, { everyMs: left ? 1500 : 15_000, signal });
  const counts = Object.entries({ "Orders to go": left, "Refunds made": made, Waiting: pending, Failed: failed });
  const owed = { show_id: show.id, to_hand_back: true, limit: 100 };
  return card(
    "Cancellation",
    h("progress", {
      value: made + failed || Number(left + pending === 0),
      max: left + pending + made + failed || 1,
      "aria-label": "Refunds",
    }),
    figures(counts.map(([label, number]) => [label, number.toLocaleString()])),
    failed > 0 && hint(link(`/orders?show=${show.id}&status=owed`, "See who is still owed money")),
    pending > 0 && h("h3", {}, "To hand back at the counter"),
    pending > 0 && (await pagedList("/v1/orders", owed, handBackLine, "Nothing is waiting to be handed back.")),
  );
}
