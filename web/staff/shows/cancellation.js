import { sleep } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { refresh } from "../router.js";
import { get } from "../session.js";
import { card, figures, hint, link, stack } from "../ui/layout.js";

/** @typedef {import("../../lib/types.js").Show} Show */

const POLL_MS = 1500;

/**
 * How far the refunds have got, kept up to date while the screen is open.
 * @param {Show} show
 * @param {AbortSignal} signal
 */
export async function cancellation(show, signal) {
  const body = stack();
  const update = async () => {
    const progress = await get(`/v1/shows/${show.id}/cancellation`);
    const { orders_left: left, refunds_pending: pending, refunds_succeeded: made, refunds_failed: failed } = progress;
    const counts = Object.entries({ "Orders to go": left, "Refunds made": made, Waiting: pending, Failed: failed });
    fill(
      body,
      h("progress", {
        value: made + failed || Number(left + pending === 0),
        max: left + pending + made + failed || 1,
        "aria-label": "Refunds",
      }),
      figures(counts.map(([label, number]) => [label, number.toLocaleString()])),
      pending + failed > 0 &&
        hint("Money to hand back, and failed refunds that are still owed, are on the ", link("/", "overview"), "."),
    );
    return { left, pending };
  };
  const first = await update();
  const follow = async () => {
    for (let now = first; now.left + now.pending > 0;) {
      await sleep(now.left ? POLL_MS : 10 * POLL_MS);
      if (signal.aborted) return;
      now = await update().catch(() => now);
      // The sales beside this card have changed too.
      if (first.left > 0 && now.left === 0) return refresh();
    }
  };
  follow();
  return card("Cancellation", body);
}
