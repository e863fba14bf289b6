// Times deliveries to a receiver on loopback: a backlog, and then beside the sales that cause them.
// Usage: node tests/bench/webhooks.js BINARY [EMPTY_POSTGRES_URL]

import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

import { cleanUp, serve } from "./server.js";

/** How many milliseconds after its change each event arrived, by id. */
const delays = new Map();
const receiver = createServer((request, response) => {
  let body = "";
  request.on("data", (chunk) => (body += chunk));
  request.on("end", () => {
    delays.set(request.headers["webhook-id"], Date.now() - Date.parse(JSON.parse(body).timestamp));
    response.writeHead(204).end();
  });
}).listen(0, "127.0.0.1");

const server = await serve("--webhook-network=127.0.0.1");
const { api } = server;

/** Returns the purchases a second, and how many events they made. */
async function sell() {
  const run = await server.sell();
  return [Math.round(run.per_second), run.count * types.length];
}

async function arrivalOf(count) {
  while (delays.size < count) await sleep(10);
}

const types = ["order.created", "payment.succeeded", "order.paid"];
try {
  const url = `http://127.0.0.1:${receiver.address().port}/`;
  const { id } = await api("POST", "webhooks", { url, types, enabled: false });
  const [alone, backlog] = await sell();
  const started = performance.now();
  await api("PATCH", `webhooks/${id}`, { enabled: true });
  await arrivalOf(backlog);
  const rate = Math.round((backlog * 1000) / (performance.now() - started));
  console.log(`${alone} purchases a second with the webhook off; their ${backlog} events went at ${rate} a second`);

  delays.clear();
  const [beside, events] = await sell();
  await arrivalOf(events);
  const sorted = [...delays.values()].sort((a, b) => a - b);
  console.log(`${beside} with it on; an event took ${sorted[events >> 1]} ms, and at most ${sorted.at(-1)} ms`);
} finally {
  await server.stop();
  receiver.close();
  await cleanUp();
}
