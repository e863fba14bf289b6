// Makes the faults in the seed's order, times the recovery from each, and gives the verdict. Started by `run`.

import { differences } from "./check.js";
import { outcomes } from "./client.js";
import { primaryAmong, startCluster, whole } from "./cluster.js";
import { FAULTS, killReplica, midWrite, peersOf } from "./faults.js";
import { replicas, until } from "./hosts.js";
import { followed, keepShowsAhead, purchases, startLoad } from "./load.js";
import { draw, options, refuse } from "./options.js";

const RESUME_WITHIN = 30_000;

const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;
const say = (line) => console.error(`${new Date().toISOString().slice(11, 19)} ${line}`);
const pauses = () => purchases.slice(1).map((it, index) => it.ended - purchases[index].ended);

function plan() {
  if (options.only && !FAULTS[options.only]) refuse(`The faults are ${Object.keys(FAULTS).join(", ")}.`);
  const names = options.only ? [options.only] : Object.keys(FAULTS);
  const steps = [...Array(options.kills).fill("kill-replica"), ...Array(options.rounds).fill(names).flat()];
  return Array.from({ length: steps.length }, () => steps.splice(draw(steps.length), 1)[0]);
}

/** When each replica first took the payment of a purchase that began after `start`. */
function salesSince(start, earlier = purchases.length) {
  const firstAt = (replica) => purchases.slice(earlier).find((it) => it.replica === replica && it.began > start)?.ended;
  return until("every replica to sell", () => replicas.every(firstAt) && replicas.map(firstAt));
}

async function suffer(name, replica) {
  const { make, failsOver } = FAULTS[name];
  const { primary, standby } = await whole();
  await midWrite(replica);
  const start = performance.now();
  const cure = await make({ primary, standby, replica });
  const made = performance.now();
  // What the old primary still sells is no recovery.
  if (failsOver) await until("a new primary", () => primaryAmong(peersOf(primary)));
  const waits = (await salesSince(made)).map((time) => time - start);
  cure?.();
  const after = await whole();
  await salesSince(performance.now());
  const [first, all] = [Math.min(...waits), Math.max(...waits)];
  say(`${name}: sales after ${seconds(first)}, on all after ${seconds(all)}; ${primary.name} to ${after.primary.name}`);
  return { name, first, all };
}

function report(kills, recoveries) {
  console.log("| Fault | Times | First sale, median | Slowest | On every replica, slowest |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const name of Object.keys(FAULTS)) {
    const its = recoveries.filter((it) => it.name === name);
    const [first, all] = ["first", "all"].map((measure) => its.map((it) => it[measure]).sort((a, b) => a - b));
    const times = [first[first.length >> 1], first.at(-1), all.at(-1)];
    if (first.length > 0) console.log(`| ${name} | ${first.length} | ${times.map(seconds).join(" | ")} |`);
  }
  const refunds = purchases.flatMap((it) => it.refunds).length;
  console.log(`\n${kills} replicas killed`);
  console.log(`${purchases.length} purchases, ${refunds} refunds, ${followed.length} events`);
  console.log(`Calls: ${Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`).join(", ")}`);
  console.log(`Longest time without a sale: ${seconds(pauses().reduce((a, b) => Math.max(a, b), 0))}`);
}

async function main() {
  const steps = plan();
  await startCluster();
  await keepShowsAhead();
  const endLoad = startLoad();
  await salesSince(0);
  say("The cluster sells");

  const recoveries = [];
  let kills = 0;
  for (const step of steps) {
    await keepShowsAhead();
    const replica = replicas[draw(replicas.length)];
    if (step in FAULTS) {
      recoveries.push(await suffer(step, replica));
    } else {
      await killReplica(replica);
      if (++kills % 100 === 0) say(`${kills} replicas killed, ${purchases.length} purchases`);
    }
  }
  await endLoad();
  report(kills, recoveries);

  const failures = Object.entries({
    ...(await differences()),
    "Slow recoveries": recoveries.filter((it) => it.all > RESUME_WITHIN).map((it) => `${it.name}, ${seconds(it.all)}`),
    "Long pauses in sales": pauses().filter((it) => it > RESUME_WITHIN).map(seconds),
  }).filter(([, cases]) => cases.length > 0);
  for (const [kind, cases] of failures) console.log(`FAILED. ${kind}: ${cases.length}, such as ${cases[0]}`);
  if (failures.length === 0) console.log(`Nothing lost, sold twice or charged twice, in ${seconds(performance.now())}`);
  return failures.length === 0;
}

const hasPassed = await main().catch((error) => console.log(`FAILED. ${error.message}`));
// The hosts' processes would keep this one alive.
process.exit(hasPassed ? 0 : 1);
