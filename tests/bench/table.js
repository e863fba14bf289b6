// Times a sale on both databases, in turn with 0.1.0, and prints Markdown. `table` runs it.
// Usage: node tests/bench/table.js BINARY POSTGRES_URL BINARY_OF_0.1.0

import { execFileSync } from "node:child_process";
import { mkdtempSync, openSync, rmSync } from "node:fs";

import { faraway, mailSink } from "./neighbours.js";
import { cleanUp, folder, median, QUIET, start } from "./server.js";

const [today, postgres, old] = process.argv.slice(2);
const RUNS = 3;
const DATABASES = ["SQLite", "PostgreSQL"];
const SALES = { holds: "Open a cart and hold", purchases: "Cart to paid order", standing: "One standing area" };
const OTHERS = { fight: "Answers in a fight", best: "Best available", availability: "State of all seats" };

const figures = new Map();
const note = (value, ...name) => figures.set(`${name}`, [...(figures.get(`${name}`) ?? []), value]);
const middle = (...name) => median(figures.get(`${name}`));

/** Each measurement has an empty database, and leaves the next nothing to write out or to vacuum. */
async function onEmpty(database, measure) {
  const psql = (command) => execFileSync("psql", ["-qc", command, postgres]);
  const place = mkdtempSync(`${folder}/run-`);
  if (database === "PostgreSQL") psql("CREATE DATABASE bench");
  const url = database === "SQLite" ? `sqlite://${place}/bench.db` : new URL("/bench", postgres).href;
  await measure(url, place);
  if (database === "PostgreSQL") psql("DROP DATABASE bench WITH (FORCE)");
  rmSync(place, { recursive: true });
}

/** `name` is the set-up and the database. */
async function time(name, settings, scenarios, ...options) {
  const server = await start({ flags: QUIET, ...settings });
  try {
    for (const run of await server.bench(`--scenario=${scenarios}`, ...options)) {
      for (const [figure, value] of Object.entries(run)) note(value, ...name, run.scenario, figure);
    }
    note(await server.peakMegabytes(), ...name, "memory");
    await settings.afterwards?.(server);
  } finally {
    await server.stop();
  }
}

async function measure(database) {
  const sales = Object.keys(SALES);
  for (const [version, program] of Object.entries({ old, today })) {
    await onEmpty(database, (url) => time([version, database], { program, url }, sales));
  }
  await onEmpty(database, async (url, place) => {
    const sink = await mailSink();
    const [flags, log] = [[...sink.flags, "--trusted-proxy=127.0.0.1/32"], openSync(`${place}/log`, "w")];
    const afterwards = async ({ api }) => {
      const { items } = await api("GET", "jobs/backlog");
      note(items.find(({ kind }) => kind === "send_mail")?.waiting ?? 0, database, "backlog");
    };
    // Purchases come last, so that their mail weighs on nothing else and is counted at once.
    await time(["on", database], { url, flags, log, afterwards }, "holds,standing,purchases", "--addresses=10000");
    sink.close();
  });
  for (const [version, program] of Object.entries({ old, today })) {
    const alone = ["--connections=1", "--seconds=2"];
    await onEmpty(database, (url) => time([`lone ${version}`, database], { program, url }, sales, ...alone));
  }
  await onEmpty(database, (url) => time(["others", database], { url }, Object.keys(OTHERS), "--seconds=3"));
}

async function measureDistance() {
  await onEmpty("PostgreSQL", (url) => time(["near"], { url }, "holds", "--connections=256"));
  await onEmpty("PostgreSQL", async (url) => {
    const far = await faraway(url, 2);
    await time(["far"], { url: far.url }, "holds", "--connections=256");
    far.close();
  });
}

const whole = (value) => Math.round(value).toLocaleString("en");
const share = (part, all) => `${whole((100 * part) / all)}%`;
const rate = (...name) => middle(...name, "per_second");

function spread(...name) {
  const all = figures.get(`${name}`);
  return `${whole(median(all))} (${whole(Math.min(...all))}–${whole(Math.max(...all))})`;
}

/** Each row has a title, and gives its cells for one database. */
function print(title, columns, rows) {
  const heads = [title, ...DATABASES.flatMap((database) => columns.map((column) => column || database))];
  const lines = [heads, heads.map(() => "---"), ...rows.map(([name, cells]) => [name, ...DATABASES.flatMap(cells)])];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

const each = (works, cells, words = (title) => title) =>
  Object.entries(works).map(([work, title]) => [words(title), (database) => cells(database, work)]);

function report() {
  print("Per second", ["", "0.1.0", "Times"], each(SALES, (...it) => [
    spread("today", ...it, "per_second"),
    spread("old", ...it, "per_second"),
    (rate("today", ...it) / rate("old", ...it)).toFixed(2),
  ]));
  const compared = (prefix, ...name) => ["today", "old"].map((version) => middle(prefix + version, ...name));
  print("Waits and memory", ["", "0.1.0"], [
    ...each(SALES, (...it) => compared("", ...it, "p99_ms").map((ms) => `${whole(ms)} ms`), (it) => `${it}: p99`),
    ...each(SALES, (...it) => compared("lone ", ...it, "p50_ms").map((ms) => `${ms} ms`), (it) => `${it}: alone`),
    ["The server's peak", (database) => compared("", database, "memory").map((it) => `${whole(it)} MB`)],
  ]);
  print("With the limits, the log and mail on", ["", "Of the rate without"], [
    ...each(SALES, (...it) => [spread("on", ...it, "per_second"), share(rate("on", ...it), rate("today", ...it))]),
    ["Mails still queued at the end", (it) => [
      `${whole(middle(it, "backlog"))} of ${whole(middle("on", it, "purchases", "count"))}`, "",
    ]],
    ["The server's peak", (database) => [`${whole(middle("on", database, "memory"))} MB`, ""]],
  ]);
  print("Per second", [""], each(OTHERS, (...it) => [spread("others", ...it, "per_second")]));
  console.log(`At 256 connections PostgreSQL takes ${spread("near", "holds", "per_second")} holds a second.`);
  const kept = share(rate("far", "holds"), rate("near", "holds"));
  console.log(`With 2 ms added to each round trip it takes ${spread("far", "holds", "per_second")}, which is ${kept}.`);
}

try {
  for (let run = 1; run <= RUNS; run++) {
    console.error(`Run ${run} of ${RUNS}`);
    for (const database of DATABASES) await measure(database);
    await measureDistance();
  }
  report();
} finally {
  await cleanUp();
}
