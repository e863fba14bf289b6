// Times sales with and without a message going out to 20,000 holders, through a mail server on loopback.
// Usage: node tests/bench/messages.js BINARY [EMPTY_POSTGRES_URL]

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { mailSink } from "./neighbours.js";
import { cleanUp, median, serve } from "./server.js";

const [HOLDERS, RUNS] = [20_000, 3];

const reached = [];
const sink = await mailSink((recipient) => recipient.startsWith("holder") && reached.push(recipient));

// Without mail, so that the holders' tickets are not sent first.
let server = await serve();

/** The buyers' own tickets are mailed too, and those of one run must not weigh on the next. */
async function sell() {
  const { per_second } = await server.sell();
  const hasTicketsToSend = ({ items }) => items.some(({ kind }) => kind === "send_mail");
  while (hasTicketsToSend(await server.api("GET", "jobs/backlog"))) await sleep(200);
  return Math.round(per_second);
}

async function rates() {
  const all = [];
  while (all.length < RUNS) all.push(await sell());
  return all;
}

try {
  const { id } = await server.show(HOLDERS);
  let seat = 0;
  const buyer = async () => {
    while (++seat <= HOLDERS) await server.buy(id, seat, { email: `holder${seat}@example.org` });
  };
  await Promise.all(Array.from({ length: 32 }, buyer));
  await server.stop();
  server = await serve(...sink.flags);

  const before = await rates();
  const started = performance.now();
  const seconds = () => ((performance.now() - started) / 1000).toFixed(1);
  await server.api("POST", `shows/${id}/messages`, { subject: "We start late", text: "Sorry. ".repeat(100) });
  console.log(`Queued in ${seconds()} s`);
  const during = await rates();
  assert.ok(reached.length < HOLDERS, "the message was over before the sales");
  console.log(`${reached.length} sent by the end of the sales, after ${seconds()} s`);
  while (reached.length < HOLDERS) await sleep(100);
  console.log(`All sent after ${seconds()} s`);
  const after = await rates();
  assert.deepEqual([reached.length, new Set(reached).size], [HOLDERS, HOLDERS]);
  const share = (200 * median(during)) / (median(before) + median(after));
  console.log(`Purchases a second: ${before} before, ${during} during, ${after} after: ${share.toFixed(0)}%`);
} finally {
  await server.stop();
  sink.close();
  await cleanUp();
}
