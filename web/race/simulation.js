// A box office without its guards, which lives only in this page. Each route reads, pauses as if for
// its database, and writes. Alone, every request gets the right answer; together, they do not.

import { newKey, sleep } from "../lib/api.js";

const PRICE = 2500;

/** @returns {import("./stage.js").Stage} */
export function simulatedStage() {
  const databasePause = () => sleep(60 + Math.random() * 60);
  const newId = (/** @type {string} */ kind) => `${kind}_${newKey().slice(0, 20)}`;
  /** @type {Map<string, any>} Carts and orders, by id. */
  const stored = new Map();
  const store = (/** @type {any} */ thing) => stored.set(thing.id, thing).get(thing.id);
  /** @type {Set<number>} */
  const taken = new Set();

  /** @type {Record<string, (thing: any, body: any) => Promise<[status: number, body: unknown]>>} */
  const routes = {
    GET: async (thing) => [200, thing],

    // Pays no heed to If-Match.
    PATCH: async (cart, { buyer }) => {
      await databasePause();
      return [200, Object.assign(cart, { buyer, etag: `"${Number(JSON.parse(cart.etag)) + 1}"` })];
    },

    // Writes without asking whether the seats are still free.
    "POST holds": async (cart, { seat_ids }) => {
      const free = seat_ids.filter((/** @type {number} */ id) => !taken.has(id));
      await databasePause();
      for (const id of free) taken.add(id);
      cart.total += PRICE * free.length;
      return [200, { held: free, unavailable: [], cart }];
    },

    "POST checkout": async ({ total }) => [
      201,
      store({ id: newId("order"), total, currency: "GBP", amount_paid: 0, payments: [] }),
    ],

    // Pays no heed to Idempotency-Key, and does not lock the order.
    "POST payments": async (order) => {
      const payment = { id: newId("payment"), amount: order.total - order.amount_paid };
      await databasePause();
      order.payments.push(payment);
      order.amount_paid += payment.amount;
      return [201, payment];
    },
  };

  return {
    simulated: true,
    openCart: async () => {
      const cart = store({ id: newId("cart"), buyer: {}, total: 0, etag: '"1"' });
      return { ...cart, token: "simulated", path: `/v1/carts/${cart.id}` };
    },
    send: async (method, path, { body }) => {
      const [id, action = ""] = path.split("/").slice(3);
      const [status, answer] = await routes[`${method} ${action}`.trim()](stored.get(id), body);
      return new Response(JSON.stringify(answer), { status });
    },
  };
}
