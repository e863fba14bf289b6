// Holds what the clients were told against what is stored.

import { isDeepStrictEqual } from "node:util";
import { insist, surprises } from "./client.js";
import { audit } from "./cluster.js";
import { PRICE, catchUp, followed, purchases, shows } from "./load.js";

const ids = (items) => items.map((it) => it.id);

async function storedOrders() {
  const orders = new Map();
  for (let cursor = ""; cursor != null; ) {
    const page = await insist("GET", `orders?limit=1000&cursor=${cursor}`);
    for (const order of page.items) orders.set(order.id, order);
    cursor = page.next_cursor;
  }
  return orders;
}

function isAsTold({ show, seats, payment, refunds, isReturned }, order) {
  const told = {
    status: isReturned ? "refunded" : "paid",
    tickets: seats.map((seat) => [show, seat, isReturned ? "void" : "valid"]),
    payments: [[payment, "succeeded", PRICE * seats.length]],
    refunds: refunds.map((it) => [it.id, "succeeded", it.amount]),
  };
  return isDeepStrictEqual(told, {
    status: order.status,
    tickets: order.tickets.map((it) => [it.show_id, it.seat_id, it.status]),
    payments: order.payments.map((it) => [it.id, it.status, it.amount]),
    refunds: order.refunds.map((it) => [it.id, it.status, it.amount]),
  });
}

/** Those that are not in both lists equally often. */
function unmatched(some, others) {
  const counts = new Map();
  for (const it of some) counts.set(it, (counts.get(it) ?? 0) + 1);
  for (const it of others) counts.set(it, (counts.get(it) ?? 0) - 1);
  return [...counts.keys()].filter((it) => counts.get(it) !== 0);
}

function eventsAmiss(feed) {
  const due = purchases.flatMap(({ order, refunds }) => [
    ...["order.created", "payment.succeeded", "order.paid"].map((type) => `${type} ${order}`),
    ...refunds.map(() => `order.refunded ${order}`),
  ]);
  const counted = feed.filter(({ type }) => /^(order\.(created|paid|refunded)|payment\.succeeded)$/.test(type));
  return unmatched(due, counted.map((it) => `${it.type} ${it.order_id}`));
}

async function hallsAmiss(kept) {
  const amiss = [];
  for (const show of shows) {
    const { sold, held } = await insist("GET", `shows/${show}/availability`);
    const told = kept.filter((it) => it.show === show).flatMap((it) => it.seats).length;
    if (sold !== told || held > 0) amiss.push(`${show} with ${sold} sold and ${held} held, for ${told} bought`);
  }
  return amiss;
}

/** The cases of each kind of difference. */
export async function differences() {
  const [orders, feed] = [await storedOrders(), await catchUp([])];
  const told = new Set(purchases.map((it) => it.order));
  const changed = purchases.filter((it) => orders.has(it.order) && !isAsTold(it, orders.get(it.order)));
  const kept = purchases.filter((it) => !it.isReturned);
  const seats = kept.flatMap(({ show, seats }) => seats.map((seat) => `seat ${seat} of ${show}`));
  return {
    "Acknowledged orders that are lost": [...told].filter((order) => !orders.has(order)),
    "Orders that nobody was told were paid": [...orders.keys()].filter((order) => !told.has(order)),
    "Orders with other tickets, payments or refunds than were told": changed.map((it) => it.order),
    "Seats sold twice": unmatched(seats, new Set(seats)),
    "Halls that differ from the purchases": await hallsAmiss(kept),
    "Events missing, doubled or without cause": eventsAmiss(feed),
    "Events that the feed's reader missed, met twice or saw vanish": unmatched(ids(feed), ids(followed)),
    "Answers that no fault excuses": surprises,
    "Failed audits": await audit().then(() => [], (error) => [error.stdout + error.stderr]),
  };
}
