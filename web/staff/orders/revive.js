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
import { showName } from "../words.js";
import { dateCount, firstOf } from "./dates.js";
import { newDeadline, shortly } from "./deadline.js";
import { isToHandBack } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */

/** A show's availability can be this old, and so not yet show what has caused a refusal. */
const AVAILABILITY_LAG_MS = 500;

/** @type {(order: Order, show: Show) => Promise<string[]>} Those that are now held, sold or blocked. */
async function placesGone(order, show) {
  /** @type {import("../../lib/types.js").Availability} */
  const { states, areas } = await get(`/v1/shows/${show.id}/availability`);
  const tickets = order.tickets.filter((ticket) => ticket.show_id === show.id);
  const seats = tickets.filter(({ seat_id: seat }) => seat && states[seat - 1] !== "a");
  const standing = groupBy(tickets, (ticket) => ticket.area_id);
  const short = areas.flatMap(({ id, remaining }) => {
    const wanted = standing.get(id) ?? [];
    return wanted.length > remaining ? `${wanted.length - remaining} of its places in ${wanted[0].label}` : [];
  });
  const date = dateCount(order.tickets) > 1 ? ` (${showName(show)})` : "";
  return [...seats.map((ticket) => ticket.label), ...short].map((place) => place + date);
}

/** @type {(order: Order, shows: Show[], code: string) => Promise<string>} */
async function obstacle(order, shows, code) {
  if (code === "promo_code_used_up") return "Its promo code has too few uses left";
  if (code === "access_code_used_up") return "Its access code has been used up since";
  await sleep(AVAILABILITY_LAG_MS);
  const gone = (await Promise.all(shows.map((show) => placesGone(order, show).catch(() => [])))).flat();
  return `${gone.length > 0 ? list(firstOf(gone, 6)) : "Some of its places"} can no longer be had`;
}

/** @type {(order: Order, booked: Show[]) => void} Its shows come soonest first, and at least one goes ahead. */
export function askToRevive(order, booked) {
  const shows = booked.filter(({ status }) => status !== "cancelled");
  const [show] = shows;
  const cancelled = booked.filter((other) => !shows.includes(other)).map(showName);
  const deadline = newDeadline(shortly(), show.time_zone);
  const hasDeposit = order.amount_owed > 0 || order.refunds.some(isToHandBack);
  const content = [
    h("p", {}, "If all its places are still free, it gets them again at the same price. Take no money until then."),
    hasDeposit && h("p", {}, "A deposit that has not been handed back counts again."),
    cancelled.length > 0 && h("p", { class: "notice warn" }, `It goes on without the cancelled ${list(cancelled)}.`),
    order.invoices.length > 0 && h("p", {}, "An invoice that a credit note has cancelled stays so. Issue a new one."),
    deadline.element,
  ];
  ask("Revive this order?", content, submit("Revive"), async () => {
    await postOnce(`/v1/orders/${order.id}/revive`, order, { expires_at: deadline.get() }).catch(async (error) => {
      if (!isProblem(error, "seats_unavailable", "promo_code_used_up", "access_code_used_up")) throw error;
      const why = await obstacle(order, shows, error.code);
      throw new Refusal(`${why}, so the order stays expired. Make a new sale at the counter.`);
    });
    const [now] = await Promise.all([readAgain(order), refresh()]);
    if (now?.status === "pending") askForPayment(now, show, "The order has its places again.");
  });
}
