// Takes each guard out in turn, and fails unless a test then fails.
//
//   TEST_DATABASE_URL=postgres://… node tests/guards/run.js [part of a guard's name] [--by TEST] [--verbose]
//
// A guard is some text in a statement or a migration. It is overwritten with spaces in a copy of the built
// tests, which holds the server too, so that trying one takes seconds and not a build.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { guards } from "./guards.js";

const options = { by: { type: "string" }, verbose: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (!process.env.TEST_DATABASE_URL) throw new Error("Set TEST_DATABASE_URL: on SQLite few guards are needed.");

function buildTests() {
  const flags = ["test", "--test", "api", "--no-run", "--message-format=json-render-diagnostics"];
  const output = execFileSync("cargo", flags, { encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["ignore", "pipe", 2] });
  const messages = output.trim().split("\n").map((line) => JSON.parse(line));
  return messages.find((it) => it.executable && it.target.name === "api").executable;
}

function without(program, text) {
  const pattern = (part) => part.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll(" ", "\\s+");
  const [before, guard, after] = text.split(/[«»]/).map(pattern);
  const blank = (_, kept, cut) => kept + " ".repeat(cut.length);
  // A batch's statement is the lone one and `SKIP LOCKED`.
  const changed = program.replace(new RegExp(`(${before})(${guard})(?=${after})(?! SKIP)`, "g"), blank);
  if (changed === program) throw new Error(`The server has no such text: ${text}`);
  return changed;
}

/** Returns the name of a test that fails, if one does. */
function failureOf(file, by) {
  const [test, pairs] = by.split(/(?<=^pairs) /);
  const env = { ...process.env, ...(pairs && { TEST_PAIRS: pairs }), RUST_BACKTRACE: "0" };
  const { stdout } = spawnSync(file, [test], { encoding: "utf8", env, maxBuffer: 2 ** 28 });
  if (values.verbose) console.log(stdout);
  if (!/^test .* (ok|FAILED)$/m.test(stdout)) throw new Error(`No test has run for: ${by}`);
  if (stdout.includes("syntax error")) throw new Error(`What is left is not SQL, which proves nothing:\n${stdout}`);
  return stdout.match(/^test (\S+) \.\.\. FAILED$/m)?.[1];
}

const built = buildTests();
const program = readFileSync(built, "latin1");
const folder = mkdtempSync(join(tmpdir(), "boxoffice-guards-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const chosen = guards.filter(([name]) => name.includes(positionals[0] ?? ""));
const sound = new Set();
let missed = 0;
for (const [name, text, usually] of chosen) {
  const by = values.by ?? usually;
  if (!sound.has(by) && failureOf(built, by)) throw new Error(`This fails with every guard in place: ${by}`);
  sound.add(by);
  const copy = join(folder, "api");
  writeFileSync(copy, without(program, text), { encoding: "latin1", mode: 0o755 });
  const failure = failureOf(copy, by);
  missed += failure ? 0 : 1;
  console.log(failure ? `noticed  ${name}, by ${failure}` : `MISSED   ${name}, by ${by}`);
}
console.log(`${chosen.length - missed} of ${chosen.length} removals were noticed`);
process.exitCode = missed ? 1 : 0;
