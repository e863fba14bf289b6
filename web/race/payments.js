// The card that is charged twice, and the key that prevents it.

import { newKey } from "../lib/api.js";
import { count, money } from "../lib/format.js";

/** @typedef {import("../lib/types.js").Order} Order */

/** @type {import("./types.js").Race} */
export const fivePayments = {
  title: "One payment, five times",
  question: "A bad connection sends one payment, in play money, five times at once. How often is the buyer charged?",
  guard: "Idempotency key",
  term: "An idempotency key",
  definition:
    "is a name that the client makes up for one payment and sends with every copy of it, " +
    "so that the server does the work once and gives the other copies the first one’s answer.",
  code: {
    guarded: "INSERT INTO idempotency_keys …\nON CONFLICT DO NOTHING\n-- not new? replay its answer",
    unguarded: "SELECT … -- is it unpaid?\nINSERT INTO payments …",
  },
  run,
};

/** @type {import("./types.js").Race["run"]} */
async function run(log) {
  const { path, token: credential } = await log.stage.openCart();
  const { cart } = await log.prepare("POST", `${path}/holds`, { credential, body: { seat_ids: [1] } });
  const checkout = { credential, ifMatch: cart.etag, key: newKey(), body: { buyer: { email: "ada@example.org" } } };
  const { id, currency } = await log.prepare("POST", `${path}/checkout`, checkout);
  const payment = { method: "POST", path: `/v1/orders/${id}/payments`, body: { method: "test" }, credential };
  const key = newKey().slice(0, 8);
  /** @param {{ id: string }} made */
  const named = (made) => `Payment …${made.id.slice(-6)}`;

  const answers = await log.step(
    "Five copies leave together, under one key",
    [1, 2, 3, 4, 5].map((copy) => ({ ...payment, who: `Copy ${copy}`, key, expect: [201], gist: named })),
  );
  /** @param {Order} order */
  const gist = (order) => `${count(order.payments.length, "payment")}, ${money(order.amount_paid, currency)} in all`;
  const [{ body: order }] = await log.step("The order afterwards", [
    { who: "Ada", method: "GET", path: `/v1/orders/${id}`, credential, expect: [200], gist },
  ]);

  const sound = order.amount_paid === order.total;
  const replays = answers.filter(({ replayed }) => replayed).length;
  return {
    sound,
    verdict: sound
      ? `Five requests made one payment. The other ${replays} got the first one’s answer again.`
      : `Each copy found the order unpaid, so Ada was charged ${order.payments.length} times for one seat.`,
    facts: [
      { label: "price", value: money(order.total, currency), wrong: false },
      { label: "charged", value: money(order.amount_paid, currency), wrong: !sound },
    ],
  };
}
