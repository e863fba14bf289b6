// The server that a benchmark drives. The benchmark's arguments are BINARY [EMPTY_POSTGRES_URL].

import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const KEY = "an-admin-key-for-tests";
export const folder = await mkdtemp(join(tmpdir(), "boxoffice-"));
const [binary, database = `sqlite://${folder}/bench.db`] = process.argv.slice(2);

export const cleanUp = () => rm(folder, { recursive: true });

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const QUIET = ["--rate-limit=0", "--log-level=warn"];

export const serve = (...more) => start({ flags: [...QUIET, ...more] });

export async function start({ program = binary, url = database, flags, log = "inherit" }) {
  const usual = ["--listen=127.0.0.1:0", "--test-payments", "--admin-key", KEY, "--database-url", url];
  const server = spawn(program, ["serve", ...usual, ...flags], { env: {}, stdio: ["ignore", "pipe", log] });
  const [greeting] = await once(createInterface(server.stdout), "line");
  const { origin } = new URL(greeting.split(" ").at(-1));

  /** As an admin. */
  async function api(method, path, body) {
    const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };
    headers["idempotency-key"] = randomUUID();
    if (method !== "PUT") headers["if-match"] = "*";
    const answer = await fetch(`${origin}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!answer.ok) throw new Error(await answer.text());
    return answer.json();
  }

  /** A show on sale, with seats in rows of 40 and ids from 1. */
  async function show(seatCount, fields) {
    const prices = ["Stalls", "Circle"].map((category) => ({ category, amount: 2500 }));
    const usual = { title: "Ajax", starts_at: "2099-01-01T19:30:00", time_zone: "UTC", currency: "EUR", prices };
    const { id } = await api("POST", "shows", { ...usual, ...fields });
    const seats = Array.from({ length: seatCount }, (_, index) => ({
      row: `${1 + Math.floor(index / 40)}`,
      number: `${1 + (index % 40)}`,
      category: prices[index < seatCount / 2 ? 0 : 1].category,
    }));
    await api("PUT", `shows/${id}/plan`, { seats });
    return api("PATCH", `shows/${id}`, { status: "on_sale" });
  }

  async function buy(show_id, seat, buyer) {
    const cart = await api("POST", "carts", { show_id });
    await api("POST", `carts/${cart.id}/holds`, { seat_ids: [seat] });
    const order = await api("POST", `carts/${cart.id}/checkout`, { buyer });
    await api("POST", `orders/${order.id}/payments`, { method: "test" });
  }

  /** The runs of `boxoffice bench`, which fails if what is stored is not what buyers were told. */
  async function bench(...options) {
    const command = ["bench", "--url", origin, "--admin-key", KEY, "--json", ...options];
    return JSON.parse((await promisify(execFile)(binary, command, { env: {} })).stdout).runs;
  }

  const sell = async () => (await bench("--scenario=purchases"))[0];

  async function peakMegabytes() {
    const [, kibibytes] = /VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${server.pid}/status`, "utf8"));
    return (kibibytes * 1024) / 1e6;
  }

  async function stop() {
    server.kill();
    await once(server, "exit");
  }

  return { origin, api, show, buy, bench, sell, peakMegabytes, stop };
}
