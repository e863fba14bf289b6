// The command line, and the random numbers that its seed gives.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

const USAGE = `Usage: tests/cluster/run BINARY [options]
  --kills N       Replicas to kill (50)
  --rounds N      Times that each other fault is made (1)
  --only FAULT    Make no other fault than this one of faults.js
  --seed TEXT     Sets the order of the faults (1)
  --asynchronous  Turn synchronous_mode off, to see the check fail
  --logs FOLDER   Keep each host's log there`;

function read() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      kills: text("50"),
      rounds: text("1"),
      only: text(),
      seed: text("1"),
      asynchronous: { type: "boolean" },
      logs: text(process.env.SCRATCH),
    },
  });
  if (positionals.length !== 1 || !existsSync(positionals[0])) throw new Error("Name one boxoffice binary.");
  if (![values.kills, values.rounds].every((it) => /^\d+$/.test(it))) throw new Error("N is a whole number.");
  return { ...values, kills: Number(values.kills), rounds: Number(values.rounds), binary: resolve(positionals[0]) };
}

export function refuse(reason) {
  console.error(`${reason}\n${USAGE}`);
  process.exit(2);
}

export let options;
try {
  options = read();
} catch (error) {
  refuse(error.message);
}

let draws = 0;
export function draw(below) {
  return createHash("sha256").update(`${options.seed} ${draws++}`).digest().readUInt32BE() % below;
}
