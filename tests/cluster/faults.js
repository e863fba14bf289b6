// Each fault breaks a whole cluster, and returns its cure if it needs one.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { writes } from "./client.js";
import { postmasterOf, sql, startDatabase, startReplica } from "./cluster.js";
import { databases, proxy, until } from "./hosts.js";

export const peersOf = (host) => databases.filter((it) => it !== host);

/** The load is light, so a fault at any other time would mostly meet nothing. */
export async function midWrite(replica) {
  await once(writes, replica.name, { signal: AbortSignal.timeout(120_000) });
  await sleep(Math.random() * 12);
}

export async function killReplica(replica) {
  // Time for the last one to warm up. A cold replica would die connecting, not committing.
  await sleep(400);
  await midWrite(replica);
  if (!replica.server.kill("SIGKILL")) throw new Error(`${replica.name} had died by itself`);
  await once(replica.server, "exit");
  await startReplica(replica);
}

async function killHost(host) {
  await host.kill();
  return () => startDatabase(host);
}

/** A primary that recovered in place would show the commits that were waiting for a standby. */
async function cutAndCrash({ primary }) {
  const cure = primary.cutFrom(peersOf(primary));
  await sleep(1500);
  const backend = await sql(primary, "SELECT pid FROM pg_stat_activity WHERE backend_type = 'walwriter'");
  process.kill(parseInt(backend), "SIGKILL");
  return cure;
}

/** It is frozen until it is seen to have a write open, whose locks the others must then outlast. */
async function cutMidTransaction({ primary, replica }) {
  const openWrites = `SELECT 1 FROM pg_stat_activity
    WHERE application_name = '${replica.name}' AND state = 'idle in transaction' AND backend_xid IS NOT NULL`;
  await until("an open transaction", async () => {
    replica.server.kill("SIGCONT");
    await midWrite(replica);
    replica.server.kill("SIGSTOP");
    return sql(primary, openWrites);
  }, 0);
  const cure = replica.cutFrom([proxy]);
  replica.server.kill("SIGCONT");
  // It cannot sell until it is cured, so that comes by the clock: after PostgreSQL has ended the transaction.
  setTimeout(cure, 15_000);
}

export const FAULTS = {
  "kill-primary-host": { failsOver: true, make: ({ primary }) => killHost(primary) },
  "kill-postmaster": { failsOver: true, make: ({ primary }) => void process.kill(postmasterOf(primary), "SIGKILL") },
  "cut-primary-from-all": { failsOver: true, make: ({ primary }) => primary.cutFrom([...peersOf(primary), proxy]) },
  "cut-primary-from-peers": { failsOver: true, make: ({ primary }) => primary.cutFrom(peersOf(primary)) },
  "cut-and-crash-primary": { failsOver: true, make: cutAndCrash },
  "kill-standby-host": { make: ({ standby }) => killHost(standby) },
  "cut-standby-from-all": { make: ({ standby }) => standby.cutFrom([...peersOf(standby), proxy]) },
  "cut-replica": { make: cutMidTransaction },
};
