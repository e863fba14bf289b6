// A client that sends a request again, under the same key and to any replica, until it knows what happened.

import { randomInt, randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ADMIN_KEY } from "./cluster.js";
import { replicas } from "./hosts.js";

/** How many calls ended in each way. */
export const outcomes = {};
/** Answers that no fault excuses. */
export const surprises = [];
/** Emits a replica's name as a write leaves for it. */
export const writes = new EventEmitter();

async function attempt(replica, path, request) {
  try {
    const signal = AbortSignal.timeout(20_000);
    const answer = await fetch(`http://${replica.address}:8080/v1/${path}`, { ...request, signal });
    const body = await answer.json();
    const success = answer.headers.has("idempotent-replayed") ? "replayed" : "ok";
    return { status: answer.status, body, outcome: answer.ok ? success : body.code };
  } catch {
    return { outcome: "unanswered" };
  }
}

/** Throws unless the answer is a success, or the refusal that `mayBe` names. */
export async function insist(method, path, body, { token = ADMIN_KEY, etag, mayBe } = {}) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  if (method === "POST") headers["idempotency-key"] = randomUUID();
  if (etag) headers["if-match"] = etag;
  for (;;) {
    const replica = replicas[randomInt(replicas.length)];
    if (method === "POST") writes.emit(replica.name);
    const answer = await attempt(replica, path, { method, headers, body: JSON.stringify(body) });
    const { outcome } = answer;
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    if (answer.status < 300 || outcome === mayBe) return { ...answer.body, replica };
    if (answer.status && answer.status !== 503 && outcome !== "idempotency_key_in_use") {
      const surprise = `${method} ${path} got ${answer.status} ${outcome} from ${replica.name}`;
      if (answer.status < 500) throw new Error(surprise);
      surprises.push(surprise);
    }
    await sleep(100);
  }
}
