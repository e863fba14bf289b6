// Holds the English catalogue against the code that uses it, and every other language against English.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { FluentResource } from "@fluent/bundle";

import { useSite } from "./support.js";

const site = useSite();

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const filesIn = (folder, ending) =>
  readdirSync(new URL(`../../${folder}`, import.meta.url), { recursive: true }).filter(
    (path) => path.endsWith(ending) && !path.startsWith("vendor"),
  );
const sourceOf = (folder, ending) => filesIn(folder, ending).map((path) => read(`${folder}/${path}`)).join("\n");
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const without = (some, others) => [...new Set(some)].filter((it) => !others.includes(it));

const tags = filesIn("web/locales", ".ftl").map((name) => name.replace(".ftl", ""));
const english = read("web/locales/en.ftl");

/** By id, with an attribute's after a dot. */
const patternsOf = (source) =>
  new Map(
    new FluentResource(source).body.flatMap(({ id, value, attributes }) => [
      ...(value ? [[id, value]] : []),
      ...Object.entries(attributes).map(([name, pattern]) => [`${id}.${name}`, pattern]),
    ]),
  );

/** Every expression in a pattern, with those inside others. */
const partsOf = (node) =>
  node && typeof node === "object" ? [node, ...Object.values(node).flatMap(partsOf)] : [];

const variablesOf = (pattern) => partsOf(pattern).flatMap(({ type, name }) => (type === "var" ? name : []));

/** The variables that every wording tells the reader. A variant such as "[one] a seat" tells its selector. */
function toldBy(node) {
  if (Array.isArray(node)) return node.flatMap(toldBy);
  if (node.type !== "select") return variablesOf(node);
  const told = node.variants.map(({ value }, index) =>
    [toldBy(value), index === node.star ? [] : variablesOf(node.selector)].flat());
  return told[0].filter((name) => told.every((names) => names.includes(name)));
}

/** The pages' parser skips what it cannot read without a word. */
function syntaxFaults(source) {
  const parsed = new FluentResource(source).body.map(({ id }) => id);
  const written = matches(source, /^(-?[a-z][\w-]*) *=/gim);
  return [
    ...matches(source, /^(?!#{1,3}(?: |$)|[ {}]|-?[a-z][\w-]* *=)(.+)/gim).map((line) => `stray line: ${line}`),
    ...without(written, parsed).map((id) => `${id} cannot be parsed`),
    ...written.filter((id, index) => written.indexOf(id) < index).map((id) => `${id} is there twice`),
  ];
}

function faultsOf(source, model = english) {
  const [own, wanted] = [source, model].map(patternsOf);
  const [ownIds, wantedIds] = [[...own.keys()], [...wanted.keys()]];
  const variableFaults = ([id, pattern]) => {
    const original = wanted.get(id) ?? pattern;
    // Only a variable that English merely selects by can be done without.
    const printed = partsOf(original).filter(Array.isArray).flat().filter(({ type }) => type === "var");
    const dropped = [without(toldBy(original), toldBy(pattern)), without(variablesOf(printed), variablesOf(pattern))];
    const references = partsOf(pattern).filter(({ type }) => type === "mesg");
    return [
      ...without(variablesOf(pattern), variablesOf(original)).map((name) => `${id} is given no $${name}`),
      ...[...new Set(dropped.flat())].map((name) => `${id} drops $${name}`),
      ...references.filter(({ name }) => !own.has(name)).map(({ name }) => `${id} refers to no message ${name}`),
    ];
  };
  return [
    ...syntaxFaults(source),
    ...without(wantedIds, ownIds).map((id) => `${id} is missing`),
    ...without(ownIds, wantedIds).map((id) => `${id} is surplus`),
    ...[...own].flatMap(variableFaults),
  ];
}

test("every message that is asked for exists, and every one that exists is asked for", () => {
  const [scripts, rust] = [sourceOf("web", ".js"), sourceOf("src", ".rs")];
  const asked = [
    ...matches(scripts, /\bsay\(\s*"([^"]+)"/g),
    ...matches(rust, /\bsay!\(\s*[^,"]+,\s*"([^"]+)"/g),
    ...matches(read("src/language/catalogue.rs"), /\.format\(\s*"([^"]+)"/g),
  ];
  const families = matches(scripts, /\bsayEach\(\s*"([^"]+)"/g);
  const ids = [...patternsOf(english).keys()];
  const familyOf = (id) => id.match(/(.+)\./)?.[1];
  const unknown = [...without(asked, ids), ...without(families, ids.map(familyOf))];
  const unused = without(ids, asked).filter((id) => !families.includes(familyOf(id)));
  assert.deepEqual({ unknown, unused }, { unknown: [], unused: [] });
});

test("every language has English's messages and variables, and the server can parse it", async () => {
  assert.deepEqual(
    tags.flatMap((tag) => faultsOf(read(`web/locales/${tag}.ftl`)).map((fault) => `${tag}.ftl: ${fault}`)),
    [],
  );
  // The server's parser is strict, and leaves out a file that has any error.
  const listed = await site.api("GET", "/assets/locales/index.json");
  assert.deepEqual(without(tags, listed.map(({ tag }) => tag)), [], "these files have a syntax error");
});

test("a translator's slips are found", () => {
  const plural = (one, other) => `{ $count ->\n  [one] ${one}\n *[other] ${other}\n  }`;
  const model = `a = Hello { $name }\n  .b = ${plural("A seat in { $area }", "{ $count } seats in { $area }")}\n`;
  const slips = [
    ["{ $name }", "{ $name", ["a cannot be parsed", "a is missing", "a.b is missing"]],
    ["Hello ", "Hello\ndear ", ["stray line: dear { $name }", "a.b is missing", "a drops $name"]],
    [".b", ".c", ["a.b is missing", "a.c is surplus"]],
    ["a =", "z = 1\nz = 2\na =", ["z is there twice", "z is surplus"]],
    ["$name", "$nom", ["a is given no $nom", "a drops $name"]],
    ["$name", "name", ["a drops $name", "a refers to no message name"]],
    ["A seat in { $area }", "A seat", ["a.b drops $area"]],
    ["{ $count } seats", "Seats", ["a.b drops $count"]],
    [/\{ \$count ->.*/s, "{ $area }: { $count }", []],
  ];
  for (const [right, wrong, faults] of slips) assert.deepEqual(faultsOf(model.replace(right, wrong), model), faults);
});

test("the buyer's refusals are for codes that the API has", () => {
  const codes = matches([...patternsOf(english).keys()].join("\n"), /^refusal\.(.+)/gm).slice(5);
  assert.deepEqual(codes.filter((code) => !read("docs/errors.md").includes(`| \`${code}\` |`)), []);
});
