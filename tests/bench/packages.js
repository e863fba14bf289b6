// Times a package of ten dates, each in a hall of 2,000 seats of which a third are sold.
// Usage: node tests/bench/packages.js BINARY [EMPTY_POSTGRES_URL]

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { cleanUp, median, serve } from "./server.js";

let { origin, api, show, stop } = await serve();

/** `prepare` gives the request, which is all that is timed. */
async function report(what, count, prepare) {
  const times = [];
  while (times.length < count) {
    const [path, options] = await prepare(times.length);
    const started = performance.now();
    const answer = await fetch(`${origin}/v1/${path}`, options);
    const text = await answer.text();
    times.push(performance.now() - started);
    assert.equal(answer.status, 200, text);
  }
  console.log(`${what}: median ${median(times).toFixed(1)} ms, longest ${Math.max(...times).toFixed(1)} ms`);
}

try {
  const show_ids = [];
  while (show_ids.length < 10) {
    const { id } = await show(2000);
    const cart = await api("POST", "carts", { show_id: id });
    const seat_ids = Array.from({ length: 667 }, (_, index) => 1001 + index + 30 * show_ids.length);
    await api("POST", `carts/${cart.id}/holds`, { seat_ids });
    const order = await api("POST", `carts/${cart.id}/checkout`, {});
    await api("POST", `orders/${order.id}/payments`, { method: "cash" });
    show_ids.push(id);
  }
  const prices = ["Stalls", "Circle"].map((category) => ({ category, amount: 19_999 }));
  const { id } = await api("POST", "packages", { title: "Ten dates", show_ids, prices });
  const map = [`packages/${id}/availability`];
  async function hold(wish) {
    const cart = await api("POST", "carts", { show_id: show_ids[0] });
    const headers = { authorization: `Bearer ${cart.token}`, "content-type": "application/json" };
    const body = JSON.stringify({ package_id: id, ...wish });
    return [`carts/${cart.id}/holds/package`, { method: "POST", headers, body }];
  }

  await stop();
  ({ origin, api, show, stop } = await serve());
  await report("The first map after a start, which reads every plan", 1, () => map);
  await report("The map, in a stream of requests", 200, () => sleep(20, map));
  // A view of a hall lasts 0.3 seconds.
  await report("The map, for a lone visitor", 30, () => sleep(350, map));
  await report("Holding two named seats", 100, (round) => hold({ seat_ids: [1 + 2 * round, 2 + 2 * round] }));
  await report("Holding the best two", 100, () => hold({ quantity: 2 }));
} finally {
  await stop();
  await cleanUp();
}
