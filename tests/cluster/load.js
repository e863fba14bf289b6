// Buyers who contend for seats, staff who refund, and a reader of the feed. Each notes what it was told.

import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { insist, surprises } from "./client.js";

const BUYERS = 12;
const MEAN_PAUSE = 400;
const HALL = 4000;
/** Everyone is after this many seats, beyond those sold so far. */
const CONTENDED = 8;
export const PRICE = 2500;

export const shows = [];
export const purchases = [];
export const followed = [];
let isOver = false;

const front = () => 2 * purchases.length;

/** Only between faults, as a show takes no idempotency key. */
export async function keepShowsAhead() {
  while (shows.length * HALL < front() + 2 * HALL) {
    const { id } = await insist("POST", "shows", {
      title: "Ajax",
      starts_at: "2099-01-01T19:30:00",
      time_zone: "UTC",
      currency: "EUR",
      prices: [{ category: "Stalls", amount: PRICE }],
      hold_seconds: 86_400,
      payment_seconds: 86_400,
    });
    const seat = (_, at) => ({ row: `${1 + Math.floor(at / 40)}`, number: `${1 + (at % 40)}`, category: "Stalls" });
    await insist("PUT", `shows/${id}/plan`, { seats: Array.from({ length: HALL }, seat) });
    await insist("PATCH", `shows/${id}`, { status: "on_sale" }, { etag: "*" });
    shows.push(id);
  }
}

async function buy() {
  const began = performance.now();
  const spot = front() + randomInt(CONTENDED);
  const [show, first] = [shows[Math.floor(spot / HALL)], Math.min(1 + (spot % HALL), HALL - 1)];
  const { id: cart, token } = await insist("POST", "carts", { show_id: show });
  const wish = { seat_ids: [first, first + 1] };
  const hold = await insist("POST", `carts/${cart}/holds`, wish, { token, mayBe: "seats_unavailable" });
  const seats = hold.held;
  if (hold.code) return;

  const buyer = { email: `${cart}@example.org` };
  const { id: order } = await insist("POST", `carts/${cart}/checkout`, { buyer }, { token, etag: hold.cart.etag });
  const { id: payment, replica } = await insist("POST", `orders/${order}/payments`, { method: "test" }, { token });
  const purchase = { show, seats, order, payment, refunds: [], replica, began, ended: performance.now() };
  purchases.push(purchase);

  if (randomInt(10) > 0) return;
  // Only its key keeps a small amount from going back twice. A whole refund puts the seats on sale again.
  purchase.isReturned = randomInt(2) === 0;
  const refund = await insist("POST", `orders/${order}/refunds`, purchase.isReturned ? { all: true } : { amount: 500 });
  purchase.refunds.push({ id: refund.id, amount: refund.amount });
}

/** Adds the feed's events after the last of `events`. */
export async function catchUp(events) {
  for (;;) {
    const { items } = await insist("GET", `events?limit=1000${events.length ? `&after=${events.at(-1).id}` : ""}`);
    events.push(...items);
    if (items.length < 1000) return events;
  }
}

async function repeat(work) {
  while (!isOver) {
    await work().catch((error) => surprises.push(error.message));
    await sleep(randomInt(2 * MEAN_PAUSE));
  }
}

/** Returns what ends the load, once everybody has an answer. */
export function startLoad() {
  const clients = [...Array(BUYERS).fill(buy), () => catchUp(followed)].map(repeat);
  return async () => {
    isOver = true;
    await Promise.all(clients);
    await catchUp(followed).catch((error) => surprises.push(error.message));
  };
}
