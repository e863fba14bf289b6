// What runs on each host: etcd, Patroni with its PostgreSQL, HAProxy and boxoffice.

import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { databases, proxy, replicas, until } from "./hosts.js";
import { options } from "./options.js";

const { SCRATCH, PATH } = process.env;
const AS_POSTGRES = ["setpriv", "--reuid=postgres", "--regid=postgres", "--init-groups"];
const PASSWORD = randomUUID();
export const ADMIN_KEY = randomUUID();

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const urlFor = (user, host) => `postgres://${user}:${PASSWORD}@${host.address}/${user}`;
const run = (program, ...args) => promisify(execFile)(program, args, { env: { PATH } });
const ask = (host, portAndPath) =>
  fetch(`http://${host.address}:${portAndPath}`, { signal: AbortSignal.timeout(500) })
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);

export const sql = async (host, query) => (await run("psql", "-XAtc", query, urlFor("postgres", host))).stdout.trim();
export const audit = () => run(options.binary, "audit", "--database-url", urlFor("boxoffice", proxy));
export const postmasterOf = (host) => parseInt(readFileSync(`${SCRATCH}/${host.name}/postmaster.pid`, "utf8"));

export function startDatabase(host) {
  const { name, address } = host;
  host.start(["etcd"], {
    ETCD_NAME: name,
    ETCD_ENABLE_V2: "true",
    // Or a member that was cut off forces an election when it returns.
    ETCD_PRE_VOTE: "true",
    ETCD_DATA_DIR: `${SCRATCH}/${name}.etcd`,
    ETCD_INITIAL_CLUSTER: databases.map((it) => `${it.name}=http://${it.address}:2380`).join(),
    ETCD_LISTEN_PEER_URLS: `http://${address}:2380`,
    ETCD_INITIAL_ADVERTISE_PEER_URLS: `http://${address}:2380`,
    ETCD_LISTEN_CLIENT_URLS: `http://${address}:2379`,
    ETCD_ADVERTISE_CLIENT_URLS: `http://${address}:2379`,
  });
  host.start([...AS_POSTGRES, "patroni", `${SCRATCH}/patroni.yml`], {
    PATRONI_NAME: name,
    PATRONI_RESTAPI_LISTEN: `${address}:8008`,
    PATRONI_RESTAPI_CONNECT_ADDRESS: `${address}:8008`,
    PATRONI_POSTGRESQL_LISTEN: `${address}:5432`,
    PATRONI_POSTGRESQL_CONNECT_ADDRESS: `${address}:5432`,
    PATRONI_POSTGRESQL_DATA_DIR: `${SCRATCH}/${name}`,
    PATRONI_POSTGRESQL_PGPASS: `${SCRATCH}/${name}.pgpass`,
    PATRONI_SUPERUSER_PASSWORD: PASSWORD,
    PATRONI_REPLICATION_PASSWORD: PASSWORD,
  });
}

export async function startReplica(host) {
  host.server = host.start([options.binary, "serve", "--test-payments", "--rate-limit=0", "--log-level=warn"], {
    BOXOFFICE_LISTEN: `${host.address}:8080`,
    BOXOFFICE_DATABASE_URL: `${urlFor("boxoffice", proxy)}?application_name=${host.name}`,
    BOXOFFICE_ADMIN_KEY: ADMIN_KEY,
  });
  await until(`${host.name} to serve`, () => {
    if (host.server.exitCode != null) throw new Error(`${host.name} did not start: ${host.lastWords()}`);
    return ask(host, "8080/readyz");
  }, 20);
}

/** The one among `hosts` that HAProxy would choose. */
export async function primaryAmong(hosts) {
  for (const host of hosts) if (await ask(host, "8008/primary")) return host;
}

/** Waits until both standbys stream, and etcd names them as fit to take over. Sooner, a fault would be a second one. */
export function whole() {
  return until("a primary with two standbys", async () => {
    const primary = await primaryAmong(databases);
    if (!primary) return null;
    const [status, cluster] = [await ask(primary, "8008/primary"), await ask(primary, "8008/cluster")];
    const streaming = status?.replication?.filter((it) => it.state === "streaming");
    const running = cluster?.members.filter((it) => it.state === "running");
    if (streaming?.length !== 2 || running?.length !== 3) return null;
    const heirs = running.filter((it) => it.role === (options.asynchronous ? "replica" : "sync_standby"));
    return heirs.length === 2 && { primary, standby: databases.find((it) => it.name === heirs[0].name) };
  });
}

export async function startCluster() {
  // A copy, as postgres may not be allowed into this folder.
  let settings = readFileSync(beside("patroni.yml"), "utf8");
  if (options.asynchronous) settings = settings.replace(/.*synchronous_mode.*/g, "");
  writeFileSync(`${SCRATCH}/patroni.yml`, settings);
  databases.forEach(startDatabase);
  const { primary } = await whole();
  await sql(primary, `CREATE USER boxoffice PASSWORD '${PASSWORD}'`);
  await sql(primary, "CREATE DATABASE boxoffice OWNER boxoffice");
  proxy.start(["haproxy", "-f", beside("haproxy.cfg")]);
  // It takes every server for up until its first check.
  await until("HAProxy to find the primary", () => proxy.lastWords().includes(" 1 active "));
  await Promise.all(replicas.map(startReplica));
}
