// Times the programme of 500 dates, each in a hall of 1,000 seats.
// Usage: node tests/bench/programme.js BINARY [EMPTY_POSTGRES_URL]

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { cleanUp, median, serve } from "./server.js";

const { origin, api, show, buy, stop } = await serve();

async function time() {
  const started = performance.now();
  const text = await (await fetch(`${origin}/v1/programme?limit=1000`)).text();
  const took = performance.now() - started;
  assert.equal(JSON.parse(text).items.length, 500);
  return took;
}

async function report(what, count, before) {
  const times = [];
  while (times.length < count) {
    await before(times.length);
    times.push(await time());
  }
  console.log(`${what}: median ${median(times).toFixed(0)} ms, longest ${Math.max(...times).toFixed(0)} ms`);
}

try {
  const ids = [];
  for (let run = 0; run < 20; run++) {
    const production = await api("POST", "productions", { title: `Run ${run}`, description: "Words. ".repeat(200) });
    const first = await show(1000, { production_id: production.id });
    const dates = Array.from({ length: 24 }, (_, day) => `2099-02-${`${day + 1}`.padStart(2, "0")}`);
    const { items } = await api("POST", `shows/${first.id}/copies`, { dates });
    for (const { id } of items) await api("PATCH", `shows/${id}`, { status: "on_sale" });
    ids.push(first.id, ...items.map(({ id }) => id));
  }
  for (const id of ids) await buy(id, 1);
  await sleep(1000);
  await report("The first request, which counts every hall", 1, () => {});
  await report("In a stream of requests", 200, () => sleep(50));
  // Counts last five seconds.
  await report("A lone visitor", 7, () => sleep(5100));
  await report("A lone visitor, after sales on 20 dates", 7, async (round) => {
    for (const id of ids.slice(0, 20)) await buy(id, 2 + round);
    await sleep(5100);
  });
} finally {
  await stop();
  await cleanUp();
}
