// Sends requests, once each, and writes down what went out and what came back.

import { fill, h } from "../lib/dom.js";

/** @typedef {import("../lib/api.js").Options} Options */
/** @typedef {{ status: number, body: any, replayed: boolean }} Answer */
/**
 * `gist` sums up an answer that is no refusal.
 * @typedef {Options & { who: string, method: string, path: string, expect: number[],
 *   gist: (body: any) => string }} Call
 */

const ANSWER_HEADERS = ["ETag", "Idempotent-Replayed"];

/** @type {Record<number, string>} HTTP/2 carries none. */
const REASONS = { 200: "OK", 201: "Created", 207: "Multi-Status", 409: "Conflict", 412: "Precondition Failed" };

export class Transcript {
  /**
   * @param {HTMLElement} element
   * @param {import("./stage.js").Stage} stage
   */
  constructor(element, stage) {
    this.element = element;
    this.stage = stage;
  }

  /**
   * A request that only prepares the race, and so is not written down.
   * @type {(method: string, path: string, options: Options) => Promise<any>}
   */
  async prepare(method, path, options) {
    const response = await this.stage.send(method, path, options);
    if (!response.ok) throw new Error(`Setting it up got a ${response.status}.`);
    return response.json();
  }

  /**
   * Sends the calls at the same moment. A status that a call does not expect is an error.
   * @param {string} title
   * @param {Call[]} calls
   * @returns {Promise<Answer[]>}
   */
  step(title, calls) {
    const entries = calls.map(() => h("details", { class: "exchange" }));
    this.element.append(h("li", {}, h("h3", {}, title), h("div", { class: "exchanges" }, entries)));
    // Whichever leaves first has the edge, so take turns at random.
    const order = [...calls.keys()];
    if (Math.random() < 0.5) order.reverse();
    /** @type {Promise<Answer>[]} */
    const answers = [];
    for (const index of order) answers[index] = this.#record(calls[index], entries[index]);
    return Promise.all(answers);
  }

  /** @type {(call: Call, entry: HTMLElement) => Promise<Answer>} */
  async #record(call, entry) {
    const { who, method, path, ifMatch, key, body: sent } = call;
    const guards = [ifMatch && `If-Match: ${ifMatch}`, key && `Idempotency-Key: ${key}`].filter(Boolean);
    const guardLines = guards.map((line) => h(this.stage.simulated ? "s" : "mark", {}, line));
    const outcome = h("span", { class: "answer" }, "…");
    const request = h("code", {}, `${method} ${path.replace(/\/[\w-]{16,}/, "/{id}")}`, guardLines, json(sent));
    const title = h("strong", {}, who, this.stage.simulated && " (simulated)");
    fill(entry, h("summary", {}, title, request, outcome));

    const response = await this.stage.send(method, path, call);
    const { status, ok, headers } = response;
    const body = await response.json();
    const replayed = headers.has("Idempotent-Replayed");
    const tone = !ok ? "bad" : status === 207 || replayed ? "warn" : "good";
    const statusLine = `${status} ${REASONS[status] ?? ""}`;
    const answered = ANSWER_HEADERS.flatMap((name) => (headers.has(name) ? `${name}: ${headers.get(name)}` : []));
    fill(
      outcome,
      h("span", { class: `badge ${tone}` }, statusLine),
      answered.map((line) => h("code", {}, h("mark", {}, line))),
      h("span", {}, ok ? call.gist(body) : h("code", {}, body.code)),
    );
    const asked = [`${method} ${response.url || path}`, "Authorization: Bearer …", ...guards];
    entry.append(
      h("pre", {}, asked.join("\n"), json(sent, 2)),
      h("pre", {}, [statusLine, ...answered].join("\n"), json(body, 2)),
    );
    if (!call.expect.includes(status)) throw new Error(`${who} got a ${status}.`);
    return { status, body, replayed };
  }
}

/** @type {(body: unknown, indent?: number) => HTMLElement | false} */
const json = (body, indent) => body !== undefined && h("span", {}, JSON.stringify(body, null, indent));
