// The seats that are free on all of a package's dates. There is no stream of them, so they are polled.

import { h } from "../../lib/dom.js";
import { keepFresh } from "../../lib/fresh.js";
import { SeatMap } from "../../lib/seatmap/index.js";
import { legendOf } from "../seats/map.js";
import { get } from "../session.js";
import { hint, stack } from "../ui/layout.js";

const EVERY_MS = 4000;
const MEANING =
  "A free seat is free on every date, and its price is for them all. " +
  "One shown as blocked is blocked or missing on some date, or has no price in this package.";

/**
 * @param {import("./offers.js").Offer} offer
 * @param {AbortSignal} signal
 * @param {NonNullable<Parameters<typeof import("../seats/map.js").liveMap>[3]>} options
 */
export function packageMap({ season, show, prices, plan }, signal, { onChange, ...options }) {
  const map = new SeatMap(plan, { staff: true, ...legendOf({ ...show, prices }), ...options });
  const offline = h("p", { class: "notice warn", hidden: true }, "Reconnecting. The seats may be out of date.");
  const read = async () => {
    const now = await get(`/v1/packages/${season?.id}/availability`).catch(() => null);
    offline.hidden = now !== null;
    if (!now) return;
    map.setStates(now.states);
    onChange?.(now);
  };
  const readNow = keepFresh(read, { everyMs: EVERY_MS, signal });
  return { map, element: stack(offline, map.element, hint(MEANING)), readNow };
}
