// The orders that this browser knows, as they now stand.

import { DAY_MS, serverNow } from "../lib/clock.js";
import { fill, h } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";
import { keepFresh } from "../lib/fresh.js";
import { say, sayEach } from "../lib/messages.js";
import { forgetOffer } from "./frame.js";
import { isCalledOff, mainShows, mayHavePaid, readOrder, readShows, stateOf } from "./orders.js";
import { forgetLink, rememberOrder, savedOrders, savedTickets } from "./storage.js";

/** Each takes a request or two. */
const MOST_LISTED = 20;
/** @type {Record<string, string | undefined>} */
const TONES = {
  paid: "good",
  pending: "warn",
  part_paid: "warn",
  balance_due: "warn",
  unsettled: "warn",
  called_off: "bad",
};

export function ownOrders() {
  const element = h("div", { class: "stack own-orders" });
  const read = async () => {
    const known = Object.entries(savedOrders.get());
    const current = known.flatMap(([id, order]) => (order && !order.isPast ? [{ id, token: order.token }] : []));
    const lines = (await Promise.all(current.slice(-MOST_LISTED).map(line))).filter((found) => found !== null);
    const list = h("ul", { class: "plain stack" }, lines);
    if (list.isEqualNode(element.querySelector("ul"))) return;
    const section = h("section", { class: "stack" }, h("h2", {}, say("your-orders")), list);
    fill(element, lines.length > 0 && section, known.length > 0 && forgetOffer());
  };
  keepFresh(read, { everyMs: 60_000 })();
  return element;
}

/** @param {{ id: string, token: string }} known */
async function line({ id, token }) {
  const order = await readOrder(id, token);
  if (!order) {
    forgetLink(id, token);
    return null;
  }
  const shows = mainShows(order, await readShows(order));
  // Each change of mind after checkout leaves one of these.
  const cameToNothing = order.status === "cancelled" && order.amount_paid === 0 && !mayHavePaid(order);
  const isOver = shows.every(({ starts_at, sales_end }) =>
    [starts_at, sales_end ?? starts_at].every((time) => Date.parse(time) < serverNow() - DAY_MS),
  );
  if (isOver || (cameToNothing && !isCalledOff(shows))) {
    rememberOrder(id, { token, isPast: true });
    savedTickets(id).clear();
    return null;
  }
  const state = isCalledOff(shows) ? "called_off" : stateOf(order);
  const occasions = shows.map(({ title, starts_at, time_zone }) =>
    say("title-and-time", { title, time: dateTime(starts_at, time_zone) }),
  );
  return h(
    "li",
    { class: "row" },
    h("a", { href: `/order?id=${id}` }, occasions.join("; ")),
    h("span", { class: "muted small" }, order.reference),
    h("span", { class: `badge ${TONES[state] ?? ""}` }, sayEach("order-status")[state]),
  );
}
