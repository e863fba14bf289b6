// The API, for every page:
//
//   const show = await api("GET", `/v1/shows/${id}`);
//   await api("PATCH", `/v1/shows/${id}`, { credential, ifMatch: show.etag, body: { title } });
//   await api("POST", `/v1/orders/${id}/payments`, { credential, key: newKey(), body });
//
// A refusal throws a Problem. So does a lost connection, with status 0 and code "network".

/**
 * @typedef {object} Options
 * @property {string | null} [credential] A staff key, cart token or order token.
 * @property {unknown} [body] Sent as JSON, unless it is a Blob.
 * @property {string} [type] The content type of a Blob, where its own will not do.
 * @property {Record<string, string | number | boolean | null | undefined>} [query] Blanks are left out.
 * @property {string | null} [ifMatch]
 * @property {string} [key] The Idempotency-Key. Keep it for as long as the outcome is unknown.
 * @property {boolean} [retry] Whether a repeat is harmless. By default it is for a GET or with a key.
 * @property {AbortSignal} [signal] Replaces the default timeout.
 */

const PAUSES_MS = [300, 1000, 2500];
const TIMEOUT_MS = 20_000;
/** Somebody is waiting, so no attempt begins later than this after the first. */
const PATIENCE_MS = 9000;

export class Problem extends Error {
  /**
   * @param {number} status
   * @param {Record<string, any>} body
   */
  constructor(status, body) {
    super(body.detail);
    this.status = status;
    this.body = body;
    /** @type {string} */
    this.code = body.code;
    /** @type {string} */
    this.detail = body.detail;
    /** @type {import("./types.js").Fault[]} */
    this.errors = body.errors ?? [];
    /** The resource as it now is, after a 412. */
    this.current = body.current;
    /** Whether the request was one that changes nothing. */
    this.isRead = false;
    /** Whether the same request can be sent again without doing the thing twice. */
    this.isRepeatable = false;
    /** The request may have been carried out, so only a repeat under the same key is safe. */
    this.uncertain = status === 0 || status >= 500 || body.code === "idempotency_key_in_use";
    /** An earlier attempt got no definite answer, so this refusal may be of a repeat of what worked. */
    this.afterLostAnswer = false;
  }
}

/**
 * Whether `error` is a Problem with one of these codes or statuses.
 * @param {unknown} error
 * @param {...(string | number)} kinds
 * @returns {error is Problem}
 */
export function isProblem(error, ...kinds) {
  return error instanceof Problem && kinds.some((kind) => kind === error.code || kind === error.status);
}

/**
 * The answer's JSON, or null if it has no body.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export function api(method, path, options = {}) {
  return exchange(method, path, options, async (response) => JSON.parse((await response.text()) || "null"));
}

/**
 * A file that needs a credential, such as a QR code or an export.
 * @param {string} path
 * @param {Options} [options]
 */
export function blob(path, options = {}) {
  return exchange("GET", path, options, (response) => response.blob());
}

/**
 * Every item of a list, from all its pages.
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any[]>}
 */
export async function listAll(path, options = {}) {
  const items = [];
  let cursor = null;
  do {
    const page = await api("GET", path, { ...options, query: { limit: 1000, ...options.query, cursor } });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}

/**
 * One attempt, whatever its status.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 */
export function send(method, path, { credential, body, type, query = {}, ifMatch, key, signal } = {}) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(query)) {
    if (value != null && value !== "") url.searchParams.set(name, String(value));
  }
  const isFile = body instanceof Blob;
  const headers = new Headers();
  if (credential) headers.set("Authorization", `Bearer ${credential}`);
  if (ifMatch) headers.set("If-Match", ifMatch);
  if (key) headers.set("Idempotency-Key", key);
  if (body !== undefined) headers.set("Content-Type", type ?? (isFile ? body.type : "application/json"));
  signal ??= isFile ? undefined : AbortSignal.timeout(TIMEOUT_MS);
  return fetch(url, { method, headers, body: isFile ? body : JSON.stringify(body), signal });
}

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function exchange(method, path, options, read) {
  const isRepeatable = options.retry ?? (method === "GET" || Boolean(options.key));
  const pauses = isRepeatable ? [...PAUSES_MS] : [];
  const giveUpAt = performance.now() + PATIENCE_MS;
  let answerWasLost = false;
  for (;;) {
    let problem;
    let askedPause = 0;
    try {
      const response = await send(method, path, options);
      if (response.ok) return await read(response);
      askedPause = 1000 * Number(response.headers.get("Retry-After")) || 0;
      problem = await refusal(response);
    } catch (error) {
      if (options.signal?.aborted) throw error;
      const detail = "The box office could not be reached. Check your connection and try again.";
      problem = new Problem(0, { code: "network", detail });
    }
    problem.isRead = method === "GET";
    problem.isRepeatable = isRepeatable;
    problem.afterLostAnswer = answerWasLost;
    // A 429 is given before the request is looked at, so it says nothing of an earlier attempt.
    problem.uncertain ||= answerWasLost && problem.status === 429;
    answerWasLost ||= problem.uncertain;
    const pause = pauses.shift();
    const passing =
      [0, 429, 502, 503, 504].includes(problem.status) || problem.code === "idempotency_key_in_use";
    if (!passing || pause === undefined || performance.now() + askedPause > giveUpAt) throw problem;
    await sleep(Math.max(pause, askedPause) * (1 + Math.random() / 4));
  }
}

/** @param {Response} response */
async function refusal(response) {
  const ours = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  const detail = `The box office is not answering properly (${response.status}). Try again shortly.`;
  return new Problem(response.status, ours ? await response.json() : { code: "gateway", detail });
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** An Idempotency-Key. Browsers withhold `crypto.randomUUID` from plain-http origins. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
