// Hosts are network namespaces on one bridge. The bridge and the buyers are in the namespace that `run` made.

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { options } from "./options.js";

const ip = (command) => execFileSync("ip", command.split(" "), { encoding: "utf8" });

/** Polls until `look` gives something, and returns that. */
export async function until(what, look, pause = 200) {
  const deadline = performance.now() + 120_000;
  while (performance.now() < deadline) {
    const found = await look();
    if (found) return found;
    await sleep(pause);
  }
  throw new Error(`Waited two minutes for ${what}`);
}

class Host {
  constructor(name, address) {
    Object.assign(this, { name, address });
    ip(`netns add ${name}`);
    ip(`link add ${name} up master switch type veth peer name eth0 netns ${name}`);
    ip(`-n ${name} address add ${address}/24 dev eth0`);
    for (const device of ["lo", "eth0"]) ip(`-n ${name} link set ${device} up`);
    this.logPath = `${options.logs}/${name}.log`;
    this.log = openSync(this.logPath, "w");
  }

  start(command, variables) {
    const env = { PATH: process.env.PATH, ...variables };
    const stdio = ["ignore", this.log, this.log];
    return spawn("ip", ["netns", "exec", this.name, ...command], { env, stdio, cwd: "/" });
  }

  lastWords() {
    return readFileSync(this.logPath, "utf8").trim().split("\n").at(-1);
  }

  /** Every process on it. */
  async kill() {
    const killSome = () => {
      const pids = ip(`netns pids ${this.name}`).match(/\d+/g) ?? [];
      for (const pid of pids) {
        try {
          process.kill(Number(pid), "SIGKILL");
        } catch (error) {
          if (error.code !== "ESRCH") throw error;
        }
      }
      return pids.length;
    };
    await until(`${this.name} to die`, () => killSome() === 0, 10);
  }

  /** Drops packets on arrival at both ends, so that no sender gets an error. Returns the cure. */
  cutFrom(others) {
    const drop = (host, senders) => host.#nft(`table ip cut { chain input {
      type filter hook input priority 0; ip saddr { ${senders.map((it) => it.address)} } drop; }; }`);
    drop(this, others);
    for (const other of others) drop(other, [this]);
    return () => [this, ...others].forEach((host) => host.#nft("delete table ip cut"));
  }

  #nft(rules) {
    execFileSync("ip", ["netns", "exec", this.name, "nft", rules]);
  }
}

mkdirSync(options.logs, { recursive: true });
// With an address of its own, which would otherwise change as ports are added.
ip("link add switch address 02:00:00:00:00:01 up type bridge");
ip("address add 10.0.0.1/24 dev switch");

export const proxy = new Host("haproxy", "10.0.0.10");
export const databases = [1, 2, 3].map((n) => new Host(`db${n}`, `10.0.0.1${n}`));
export const replicas = [1, 2, 3].map((n) => new Host(`replica${n}`, `10.0.0.2${n}`));
