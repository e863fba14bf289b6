// Sends requests, once each, and writes down what went out and what came back.

import { send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

/** @typedef {import("../lib/api.js").Options} Options */
/** @typedef {{ status: number, body: any, replayed: boolean }} Answer */
/** @typedef {Options & { who: string, method: string, path: string, expect: number[], gist?: (body: any) => string }} Call */

const ANSWER_HEADERS = ["ETag", "Idempotent-Replayed", "Retry-After"];

export class Transcript {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * Sends the calls at the same moment. A status that a call does not expect is an error.
   * @param {string} title
   * @param {Call[]} calls
   * @returns {Promise<Answer[]>}
   */
  step(title, calls) {
    const entries = calls.map(() => h("details", { class: "exchange" }));
    this.element.append(h("div", {}, h("h3", {}, title), h("div", { class: "exchanges" }, entries)));
    // Whichever leaves first has the edge, so take turns at random.
    const order = [...calls.keys()];
    if (Math.random() < 0.5) order.reverse();
    /** @type {Promise<Answer>[]} */
    const answers = [];
    for (const index of order) answers[index] = record(calls[index], entries[index]);
    return Promise.all(answers);
  }
}

/** @type {(call: Call, entry: HTMLElement) => Promise<Answer>} */
async function record(call, entry) {
  const { who, method, path, ifMatch, key, body: sent } = call;
  const asked = [
    ifMatch && `If-Match: ${ifMatch}`,
    key && `Idempotency-Key: ${key}`,
    sent !== undefined && JSON.stringify(sent),
  ];
  const outcome = h("span", { class: "row" }, "…");
  fill(
    entry,
    h(
      "summary",
      {},
      h("strong", {}, who),
      h("code", {}, lines([`${method} ${path.replace(/\/[\w-]{16,}/, "/{id}")}`, ...asked])),
      outcome,
    ),
  );

  const response = await send(method, path, call);
  const { status, ok, headers } = response;
  const body = await response.json();
  const replayed = headers.has("Idempotent-Replayed");
  const tone = !ok ? "bad" : status === 207 || replayed ? "warn" : "good";
  fill(
    outcome,
    h("span", { class: `badge ${tone}` }, status, replayed && " replayed"),
    ok ? call.gist?.(body) : body.code,
  );
  const answered = ANSWER_HEADERS.map((name) => headers.has(name) && `${name}: ${headers.get(name)}`);
  entry.append(
    h("pre", {}, lines([`${method} ${path}`, call.credential && "Authorization: Bearer …", ...asked])),
    h("pre", {}, lines([String(status), ...answered, JSON.stringify(body, null, 2)])),
  );
  if (!call.expect.includes(status)) throw new Error(`${who} got ${status}. ${body.detail ?? ""}`);
  return { status, body, replayed };
}

/** @param {unknown[]} parts */
function lines(parts) {
  return parts.filter(Boolean).join("\n");
}
