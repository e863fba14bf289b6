// A real server and a real browser for one test file:
//
//   const site = useSite();
//   test("…", async (t) => {
//     const show = await site.createShow({ title: "Hamlet" });
//     const page = await site.open(t, `/?show=${show.id}`);
//     await assertAccessible(page);
//   });
//
// TEST_BINARY and TEST_CHROMIUM name other programs than target/debug/boxoffice and the Chromiums below.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";

import { chromium } from "playwright-core";

export const ADMIN_KEY = "browser-tests-admin-key";
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Adds an element, and logs an error, wherever it is taken for HTML. */
export const MARKUP = `<img src=x onerror=alert(1)><b>"&amp;'</b>`;

/** Only this refuses storage to another site's frame. The headless shell runs a test a third faster. */
export const WHOLE_BROWSER = "chromium";

const BINARY =
  process.env.TEST_BINARY ?? fileURLToPath(new URL("../../target/debug/boxoffice", import.meta.url));
const AXE = await readFile(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (name) => `--disable-${name}`,
);
/** The browser logs these itself, for refusals and outages that the pages handle. */
const NETWORK_LINE = /^Failed to load resource: (net::|the server responded with a status of (4\d\d|503))/;

/** A site that lives as long as the file's tests. `flags` go to `serve`. */
export function useSite(flags = ["--test-payments"], browser = "chromium-headless-shell") {
  const site = new Site();
  before(() => site.start(flags, browser));
  after(() => site.stop());
  return site;
}

export class Site {
  async start(flags, browser) {
    this.folder = await mkdtemp(join(tmpdir(), "boxoffice-"));
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("BOXOFFICE_"));
    const env = { ...Object.fromEntries(inherited), BOXOFFICE_LOG_LEVEL: "error", BOXOFFICE_RATE_LIMIT: "0" };
    const args = ["serve", "--listen", "127.0.0.1:0", "--admin-key", ADMIN_KEY, ...flags];
    this.server = spawn(resolve(BINARY), args, {
      cwd: this.folder,
      env: { ...env, TMPDIR: this.folder },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.exited = once(this.server, "exit");
    const greeting = once(createInterface(this.server.stdout), "line");
    const [line] = await Promise.race([greeting, this.exited]);
    assert.equal(typeof line, "string", "the server did not start");
    this.url = new URL(line.split(" ").at(-1)).origin;
    const executablePath = process.env.TEST_CHROMIUM ?? execFileSync("which", [browser]).toString().trim();
    this.browser = await chromium.launch({ executablePath, args: QUIET });
  }

  async stop() {
    await this.browser?.close();
    this.server.kill("SIGKILL");
    await this.exited;
    await rm(this.folder, { recursive: true });
  }

  /** A page in a browser profile of its own. The test fails if it logs an error or breaks the policy. */
  async open(t, path, { expectedError, ...options } = {}) {
    const defaults = {
      baseURL: this.url,
      locale: "en-GB",
      timezoneId: "UTC",
      viewport: { width: 1280, height: 900 },
    };
    const context = await this.browser.newContext({ ...defaults, ...options });
    context.setDefaultTimeout(15_000);
    const errors = [];
    context.on("weberror", (event) => errors.push(event.error().stack));
    context.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" && !NETWORK_LINE.test(text) && !expectedError?.test(text)) errors.push(text);
      const { url } = message.location();
      if (text.includes("a status of 404") && url.includes("/assets/")) errors.push(`no ${url}`);
    });
    // A failing hook skips those after it, so one hook closes all of a test's profiles.
    if (!t.profiles) {
      t.profiles = [];
      t.after(async () => {
        await Promise.all(t.profiles.map((profile) => profile.context.close()));
        assert.deepEqual(
          t.profiles.flatMap((profile) => profile.errors),
          [],
          "the page reported errors",
        );
      });
    }
    t.profiles.push({ context, errors });
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }

  /** Calls the API, by default as an admin, and gives the JSON of a 2xx. A string body is sent as CSV. */
  async api(method, path, body, { credential = ADMIN_KEY, ifMatch } = {}) {
    const isCsv = typeof body === "string";
    const headers = {
      "Content-Type": isCsv ? "text/csv" : "application/json",
      "Idempotency-Key": randomUUID(),
      ...(credential && { Authorization: `Bearer ${credential}` }),
      ...(ifMatch && { "If-Match": ifMatch }),
    };
    const response = await fetch(this.url + path, {
      method,
      headers,
      body: isCsv ? body : JSON.stringify(body),
    });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : null;
  }

  /** A show on sale, by default with rows A to C of ten seats at €25. */
  async createShow({ plan = { seats: rows(3, 10) }, status = "on_sale", ...fields } = {}) {
    const { id } = await this.api("POST", "/v1/shows", {
      title: "Twelfth Night",
      venue: "Corn Exchange",
      starts_at: `${new Date().getFullYear() + 2}-06-12T19:30:00`,
      time_zone: "Europe/Berlin",
      currency: "EUR",
      prices: [{ category: "Standard", amount: 2500 }],
      ...fields,
    });
    await this.api("PUT", `/v1/shows/${id}/plan`, plan);
    return this.api("PATCH", `/v1/shows/${id}`, { status }, { ifMatch: "*" });
  }

  /** A new cart that holds these seats, with its token. */
  async hold(show, seatIds) {
    const { id, token } = await this.api("POST", "/v1/carts", { show_id: show.id });
    const { cart } = await this.api("POST", `/v1/carts/${id}/holds`, { seat_ids: seatIds });
    return { ...cart, token };
  }

  /** An unpaid order for these seats. */
  async order(show, seatIds, buyer = { name: "Ada Buyer", email: "ada@example.org" }) {
    const cart = await this.hold(show, seatIds);
    return this.api("POST", `/v1/carts/${cart.id}/checkout`, { buyer }, { ifMatch: cart.etag });
  }

  /** An order paid in cash, with its tickets' codes. */
  async sell(show, seatIds, buyer) {
    const { id } = await this.order(show, seatIds, buyer);
    await this.api("POST", `/v1/orders/${id}/payments`, { method: "cash" });
    return this.api("GET", `/v1/orders/${id}`);
  }
}

/** Seats for a plan, in rows from A. Their ids run from 1, row by row. */
export function rows(count, length, fields = {}) {
  return Array.from({ length: count * length }, (_, index) => ({
    section: "Stalls",
    row: String.fromCharCode(65 + Math.floor(index / length)),
    number: String((index % length) + 1),
    ...fields,
  }));
}

/** Fails on a serious or critical violation, in light or in dark. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(
      async () => (await window.axe.run({ resultTypes: ["violations"] })).violations,
    );
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    assert.deepEqual(found, [], `in ${colorScheme}`);
  }
}

/** Lets these requests reach the server and drops the answers, as often as `times`. Gives their keys. */
export async function loseAnswers(page, url, times) {
  const keys = [];
  await page.route(url, async (route) => {
    keys.push(route.request().headers()["idempotency-key"]);
    if (keys.length > times) return route.continue();
    await route.fetch();
    await route.abort("connectionreset");
  });
  return keys;
}

export async function eventually(read, expected) {
  for (let tries = 0; tries < 150 && !isDeepStrictEqual(await read(), expected); tries++) await sleep(100);
  assert.deepEqual(await read(), expected);
}
