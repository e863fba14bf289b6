// Where the seller chooses places: by number, or on the map.

import { h } from "../../lib/dom.js";
import { liveMap } from "../seats/map.js";
import { get } from "../session.js";
import { explain } from "../ui/form.js";
import { lines } from "../ui/layout.js";
import { clearToast, toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { toggleSeat } from "./holds.js";
import { markedOn } from "./offers.js";
import { packageMap } from "./package-map.js";
import { quickAdd } from "./quick-add.js";

/**
 * @param {import("./offers.js").Offer} offer
 * @param {import("./sale.js").Sale} sale
 * @param {AbortSignal} signal
 */
export function hall(offer, sale, signal) {
  const { show, plan, season, dates } = offer;
  const seatIds = () => markedOn(offer, sale.items).flatMap((item) => item.seat_id ?? []);
  const adder = quickAdd(offer, sale, () => map?.reveal(seatIds()));
  let states = "";

  /** @param {import("../../lib/types.js").PlanSeat} seat */
  const pick = async ({ id, label }) => {
    clearToast();
    const wasBlocked = states[id - 1] === "b";
    await toggleSeat(offer, sale, id);
    if (!seatIds().includes(id)) return;
    if (season) return wasBlocked && toast(`${label} is blocked on at least one date.`, "warn");
    const { blocked, note } = await get(`/v1/shows/${show.id}/seats/${id}`);
    if (blocked || note) toast(`${label}${blocked ? " is blocked" : ""}${note ? `: ${note}` : "."}`, "warn");
  };
  /** @type {Parameters<typeof liveMap>[3]} */
  const options = {
    pickable: "ab",
    selectedLabel: "In this sale",
    onPick: ([seat]) => pick(seat).catch((error) => toast(explain(error), "bad")),
    onChange: (now) => {
      states = now.states;
      adder.showRemaining(now);
    },
  };
  const polled = season && packageMap(offer, signal, options);
  const { map, element } = polled ?? liveMap(show, plan, signal, options);
  const datesBox = season && h("details", {}, h("summary", {}, "The dates"), lines(dates.map(showName)));
  return {
    elements: [adder.element, element, datesBox],
    update() {
      map?.setSelected(seatIds());
      polled?.readNow();
    },
  };
}
