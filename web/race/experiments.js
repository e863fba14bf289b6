// The three races. Each verdict is worked out from the answers that arrived.

import { api, newKey } from "../lib/api.js";
import { count, list, money } from "../lib/format.js";
import { staged } from "./stage.js";

/** @typedef {import("./transcript.js").Transcript} Transcript */
/** @typedef {import("./transcript.js").Call} Call */
/** @typedef {{ title: string, control: string, question: string, run: (log: Transcript) => Promise<string> }} Experiment */

/** @type {Experiment[]} */
export const EXPERIMENTS = [
  {
    title: "Two editors",
    control: "ETag and If-Match",
    question:
      "One cart is open on a phone and a laptop. Each changes a different detail and saves the whole form. Does one overwrite the other?",
    run: twoEditors,
  },
  {
    title: "Two buyers",
    control: "State-based holds",
    question:
      "Ada and Ben each ask for three seats, and two of them are the same. Neither takes a lock or names a version. Who gets what?",
    run: twoBuyers,
  },
  {
    title: "One payment, five times",
    control: "Idempotency-Key",
    question:
      "A bad connection sends one payment five times at once. How often is the buyer charged? Each run buys one seat with play money.",
    run: fivePayments,
  },
];

/** @param {Transcript} log */
function twoEditors(log) {
  return staged({ carts: 1, seats: 0 }, async ([{ path, token: credential, etag }]) => {
    await api("PATCH", path, {
      credential,
      ifMatch: etag,
      body: { buyer: { name: "Ada", email: "old@example.org" } },
    });
    const editors = [
      { who: "Phone", change: { name: "Ada Buyer" } },
      { who: "Laptop", change: { email: "new@example.org" } },
    ];
    /** @param {import("../lib/types.js").Cart} cart */
    const gist = (cart) => `${cart.buyer.name}, ${cart.buyer.email}, tag ${cart.etag}`;
    /** @type {(editor: typeof editors[0], seen: import("../lib/types.js").Cart, expect: number[]) => Call} */
    const save = ({ who, change }, seen, expect) => ({
      who,
      method: "PATCH",
      path,
      credential,
      ifMatch: seen.etag,
      body: { buyer: { ...seen.buyer, ...change } },
      expect,
      gist,
    });

    const reads = await log.step(
      "Both read the cart",
      editors.map(({ who }) => ({ who, method: "GET", path, credential, expect: [200], gist })),
    );
    const saves = await log.step(
      "Both save under that tag",
      editors.map((editor, index) => save(editor, reads[index].body, [200, 412])),
    );
    const late = saves.findIndex(({ status }) => status === 412);
    if (late < 0) throw new Error("Both saves were accepted, so one edit was lost.");
    const [{ body: cart }] = await log.step("The loser merges with the cart that came in its 412", [
      save(editors[late], saves[late].body.current, [200]),
    ]);
    return `The ${editors[late].who.toLowerCase()} came second and got a 412 instead of overwriting. After its merge the buyer is ${cart.buyer.name}, ${cart.buyer.email}.`;
  });
}

/** @param {Transcript} log */
function twoBuyers(log) {
  return staged({ carts: 2, seats: 4 }, async (carts, seats) => {
    const ids = seats.map((seat) => seat.id);
    const names = ["Ada", "Ben"];
    /** @param {import("../lib/types.js").HoldResult} result */
    const gist = ({ held, unavailable }) =>
      `held ${held.join(", ")}${unavailable.length ? `; lost ${unavailable.map((seat) => seat.seat_id).join(", ")}` : ""}`;
    /** @type {(buyer: number, seat_ids: number[]) => Call} */
    const hold = (buyer, seat_ids) => ({
      who: names[buyer],
      method: "POST",
      path: `${carts[buyer].path}/holds`,
      credential: carts[buyer].token,
      body: { seat_ids },
      expect: [200, 207, 409],
      gist,
    });

    const answers = await log.step("Both ask at once", [hold(0, ids.slice(0, 3)), hold(1, ids.slice(1))]);
    const retries = answers.flatMap(({ body }, buyer) =>
      body.alternatives?.length ? hold(buyer, body.alternatives) : [],
    );
    if (retries.length) await log.step("Whoever fell short takes the alternatives on offer", retries);
    /** @type {number[][]} */
    const [ada, ben] = answers.map(({ body }) => body.held ?? []);
    const shared = ada.filter((id) => ben.includes(id));
    if (shared.length) throw new Error(`Both were given seat ${shared[0]}.`);
    const results = answers.map(
      ({ status, body }, buyer) => `${names[buyer]} got ${body.held?.length ?? 0} of 3 with a ${status}`,
    );
    return `${list(results)}. No seat went to both, and nobody had to start again.`;
  });
}

/** @param {Transcript} log */
function fivePayments(log) {
  return staged({ carts: 1, seats: 1 }, async ([{ path, token: credential }], [seat]) => {
    const { cart } = await api("POST", `${path}/holds`, { credential, body: { seat_ids: [seat.id] } });
    const buyer = { name: "Ada Buyer", email: "ada@example.org" };
    const { id, currency } = await api("POST", `${path}/checkout`, {
      credential,
      ifMatch: cart.etag,
      key: newKey(),
      body: { buyer },
    });
    const key = newKey().slice(0, 8);
    /** @type {(copy: number) => Call} */
    const pay = (copy) => ({
      who: `Copy ${copy}`,
      method: "POST",
      path: `/v1/orders/${id}/payments`,
      credential,
      key,
      body: { method: "test" },
      expect: [201, 409],
      gist: (payment) => `payment …${payment.id.slice(-6)}`,
    });

    const answers = await log.step("Five copies leave together, under one key", [1, 2, 3, 4, 5].map(pay));
    /** @param {import("../lib/types.js").Order} order */
    const gist = (order) =>
      `${count(order.payments.length, "payment")}, ${money(order.amount_paid, currency)} paid of ${money(order.total, currency)}`;
    const [{ body: order }] = await log.step("The order afterwards", [
      { who: "Buyer", method: "GET", path: `/v1/orders/${id}`, credential, expect: [200], gist },
    ]);
    if (order.amount_paid !== order.total) throw new Error(`The order shows ${gist(order)}.`);
    return `Five requests made ${gist(order)}. ${answers.filter(({ replayed }) => replayed).length} of them got the first one’s answer again.`;
  });
}
