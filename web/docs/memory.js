// Carries ids, tags and tokens from answers into the examples that follow.

/** @typedef {{ path: string, method: string, details: any }} Operation */
/**
 * @typedef {{ url: string, method: string, headers: Record<string, string>, body?: unknown,
 *   userFetch?: typeof fetch }} Request
 */

/** As typed, or as it stands in a URL. */
const PLACEHOLDER = /(?:\{\{|%7B%7B)(\w+)(?:\}\}|%7D%7D)/g;

export class Memory {
  /** @type {Map<string, string>} */
  #values = new Map();
  /** @type {Map<string, Operation | undefined>} By URL, since an answer does not say its method. */
  #asked = new Map();
  #operations;

  /** @param {Operation[]} operations */
  constructor(operations) {
    this.#operations = operations;
  }

  /** @param {Request} request */
  fillIn(request) {
    /** @type {(placeholder: string, name: string) => string} */
    const value = (placeholder, name) => {
      // Swagger UI shows a failure to send, but breaks if its interceptor throws.
      if (!this.#values.has(name)) request.userFetch = () => Promise.reject(new Error(this.#advice(name)));
      return this.#values.get(name) ?? placeholder;
    };
    /** @param {string} text */
    const filled = (text) => text.replace(PLACEHOLDER, value);
    request.url = filled(request.url);
    if (typeof request.body === "string") request.body = filled(request.body);
    for (const [name, text] of Object.entries(request.headers)) request.headers[name] = filled(text);

    const url = new URL(request.url, location.href);
    const operation = this.#operations.find(
      ({ path, method }) =>
        method === request.method.toLowerCase() && url.pathname.match(`^${path.replace(/\{\w+\}/g, "[^/]+")}$`),
    );
    this.#asked.set(url.href, operation);
    // Without a key, the reader is the buyer who opened the last cart.
    const isBuyers = ["cart", "order"].includes(operation?.details.security[0].bearer?.[0]);
    const token = this.#values.get("cart_token");
    if (isBuyers && token) request.headers.Authorization ??= `Bearer ${token}`;
    return request;
  }

  /** @param {{ url: string, ok: boolean, body: unknown }} response */
  learnFrom(response) {
    const paths = response.ok ? this.#asked.get(response.url)?.details["x-remember"] : {};
    for (const [name, path] of Object.entries(paths ?? {})) {
      const value = path.split(".").reduce(member, response.body);
      if (value) this.#values.set(name, value);
    }
    return response;
  }

  /** @param {string} name */
  #advice(name) {
    const source = this.#operations.find(({ details }) => details["x-remember"]?.[name]);
    const advice = source ? `Try “${source.details.summary}” first, or type` : "Type";
    return `Nothing was sent, as no answer has given {{${name}}} yet. ${advice} a value in its place.`;
  }
}

/** @type {(parent: any, step: string) => any} */
const member = (parent, step) => (Array.isArray(parent) ? parent.at(Number(step)) : parent?.[step]);
