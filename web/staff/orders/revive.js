// Giving an expired order its places again, for money that came late.

import { isProblem, sleep } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { list } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { askForPayment, readAgain } from "../payments/take.js";
import { Refusal } from "../refusals.js";
import { refresh } from "../router.js";
import { get, postOnce } from "../session.js";
import { ask } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { newDeadline, shortly } from "./deadline.js";
import { isToHandBack } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/** A show's availability can be this old, and so not yet show what has caused a refusal. */
const AVAILABILITY_LAG_MS = 500;

/** @type {(order: Order, show: { id: string }) => Promise<string[]>} Those that are now held, sold or blocked. */
async function placesGone(order, show) {
  await sleep(AVAILABILITY_LAG_MS);
  /** @type {import("../../lib/types.js").Availability} */
  const { states, areas } = await get(`/v1/shows/${show.id}/availability`);
  const seats = order.tickets.filter(({ seat_id: seat }) => seat && states[seat - 1] !== "a");
  const standing = groupBy(order.tickets, (ticket) => ticket.area_id);
  const short = areas.flatMap(({ id, remaining }) => {
    const wanted = standing.get(id) ?? [];
    return wanted.length > remaining ? `${wanted.length - remaining} of its places in ${wanted[0].label}` : [];
  });
  return [...seats.map((ticket) => ticket.label), ...short];
}

/** @type {(order: Order, show: { id: string }, code: string) => Promise<string>} */
async function obstacle(order, show, code) {
  if (code === "promo_code_used_up") return "Its promo code has too few uses left";
  const gone = await placesGone(order, show).catch(() => []);
  return `${gone.length > 0 ? list(gone) : "Some of its places"} can no longer be had`;
}

/** @type {(order: Order, show: import("../../lib/types.js").Show) => void} */
export function askToRevive(order, show) {
  const deadline = newDeadline(shortly(), show.time_zone);
  const hasDeposit = order.amount_owed > 0 || order.refunds.some(isToHandBack);
  const content = [
    h("p", {}, "If all its places are still free, it gets them again at the same price. Take no money until then."),
    hasDeposit && h("p", {}, "A deposit that has not been handed back counts again."),
    deadline.element,
  ];
  ask("Revive this order?", content, submit("Revive"), async () => {
    await postOnce(`/v1/orders/${order.id}/revive`, order, { expires_at: deadline.get() }).catch(async (error) => {
      if (!isProblem(error, "seats_unavailable", "promo_code_used_up")) throw error;
      const why = await obstacle(order, show, error.code);
      throw new Refusal(`${why}, so the order stays expired. Make a new sale at the counter.`);
    });
    const [now] = await Promise.all([readAgain(order), refresh()]);
    if (now?.status === "pending") askForPayment(now, show, "The order has its places again.");
  });
}
