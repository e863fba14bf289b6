// Selling to someone at the counter or on the phone.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { keepFresh } from "../../lib/fresh.js";
import { liveMap } from "../seats/map.js";
import { get, getAll } from "../session.js";
import { comingFrom, getShow, staffCanSell } from "../shows/data.js";
import { showTitle } from "../shows/list.js";
import { explain } from "../ui/form.js";
import { columns, empty, heading, lines, link } from "../ui/layout.js";
import { clearToast, toast } from "../ui/toast.js";
import { when } from "../words.js";
import { basket } from "./basket.js";
import { quickAdd } from "./quick-add.js";
import { Sale } from "./sale.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Plan} Plan */

/** @type {import("../router.js").Screen} */
export async function pickShowScreen() {
  const shows = (await getAll("/v1/shows", { from: comingFrom() })).filter(staffCanSell);
  const items = shows.map((show) => showTitle(show, `/counter/${show.id}`));
  return [
    heading("Counter", { about: "Which show?" }),
    items.length ? lines(items, { class: "lines card" }) : empty("No coming show is on sale."),
  ];
}

/** @type {import("../router.js").Screen} */
export async function counterScreen({ id, signal }) {
  const sale = new Sale(id);
  /** @type {[Show, Plan, string | null | undefined]} */
  const [show, plan, orderId] = await Promise.all([getShow(id), get(`/v1/shows/${id}/plan`), sale.resume()]);
  const head = heading(show.title, { back: ["/counter", "Counter"], about: when(show) });
  if (!staffCanSell(show)) return [head, empty("This show is not on sale.")];

  const adder = quickAdd(show, plan, sale, () => map?.reveal(seatIds()));
  const seatIds = () => sale.items.flatMap((item) => item.seat_id ?? []);
  const { map, element } = liveMap(show, plan, signal, {
    pickable: "ab",
    selectedLabel: "In this sale",
    onPick: ([seat]) => pick(seat.id).catch((error) => toast(explain(error), "bad")),
    onChange: adder.showRemaining,
  });
  /** @param {number} seatId */
  const pick = async (seatId) => {
    clearToast();
    await sale.toggleSeat(seatId);
    if (!seatIds().includes(seatId)) return;
    const { blocked, label, note } = await get(`/v1/shows/${id}/seats/${seatId}`);
    if (blocked || note) toast(`${label}${blocked ? " is blocked" : ""}${note ? `: ${note}` : "."}`, "warn");
  };
  const till = basket(show, sale);
  const checkTime = keepFresh(() => sale.checkTime(), { everyMs: 15_000, signal });
  let deadlineTimer = 0;
  signal.addEventListener("abort", () => clearTimeout(deadlineTimer));
  sale.onChange = () => {
    clearTimeout(deadlineTimer);
    const deadline = sale.cart?.expires_at;
    if (deadline) deadlineTimer = setTimeout(checkTime, Date.parse(deadline) - serverNow());
    map?.setSelected(seatIds());
    till.update();
  };
  sale.onChange();
  const unfinished = orderId && [
    "The last sale was interrupted. ",
    link(`/orders/${orderId}`, "Check its order"),
    " before you sell again.",
  ];
  return [
    head,
    unfinished && h("p", { class: "notice warn" }, unfinished),
    columns([adder.element, element], till.element),
  ];
}
