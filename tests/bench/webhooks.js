// Times deliveries to a receiver on loopback: a backlog, and then beside the sales that cause them.
// Usage: node tests/bench/webhooks.js BINARY [EMPTY_POSTGRES_URL]

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const KEY = "an-admin-key-for-tests";
const folder = await mkdtemp(join(tmpdir(), "boxoffice-"));
const [binary, database = `sqlite://${folder}/bench.db`] = process.argv.slice(2);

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

const flags = "--listen=127.0.0.1:0 --rate-limit=0 --test-payments --webhook-network=127.0.0.1 --log-level=warn";
const server = spawn(binary, ["serve", ...flags.split(" "), "--admin-key", KEY, "--database-url", database], {
  env: {},
  stdio: ["ignore", "pipe", "inherit"],
});
const [greeting] = await once(createInterface(server.stdout), "line");
const { origin } = new URL(greeting.split(" ").at(-1));

async function api(method, path, body) {
  const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json", "if-match": "*" };
  const answer = await fetch(`${origin}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

/** Returns the purchases a second, and how many events they made. */
async function sell() {
  const options = ["bench", "--url", origin, "--admin-key", KEY, "--scenario=purchases", "--json"];
  const [run] = JSON.parse((await promisify(execFile)(binary, options, { env: {} })).stdout).runs;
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
  server.kill();
  await once(server, "exit");
  receiver.close();
  await rm(folder, { recursive: true });
}
