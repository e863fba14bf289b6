// The live seat map, as staff see it.

import { watchAvailability } from "../../lib/availability.js";
import { h } from "../../lib/dom.js";
import { money, sameName } from "../../lib/format.js";
import { SeatMap } from "../../lib/seatmap/index.js";
import { session } from "../session.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Plan} Plan */
/** @typedef {import("../../lib/seatmap/index.js").Options} Options */

/** @type {(show: Show) => Options} Prices in the legend, and the same colours as in the shop. */
export const legendOf = (show) => ({
  categories: show.prices.map((price) => price.category),
  price: (category) => {
    const price = show.prices.find((price) => sameName(price.category, category));
    return price ? money(price.amount, show.currency, { short: true }) : "(no price)";
  },
});

/**
 * `map` is null for a hall that has only standing areas.
 * @param {Show} show
 * @param {Plan} plan
 * @param {AbortSignal} signal
 * @param {Options & { onChange?: (now: import("../../lib/types.js").Availability) => void }} options
 */
export function liveMap(show, plan, signal, { onChange, ...options }) {
  const map = plan.seats.length ? new SeatMap(plan, { staff: true, ...legendOf(show), ...options }) : null;
  const offline = h("p", { class: "notice warn", hidden: true }, "Reconnecting. The seats may be out of date.");
  watchAvailability(
    show.id,
    (now) => {
      map?.setStates(now.states);
      onChange?.(now);
    },
    { credential: session.credential, signal, onLive: (live) => (offline.hidden = live) },
  );
  return { map, element: h("div", { class: "stack" }, offline, map?.element) };
}
