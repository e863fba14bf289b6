// Holds the shop's catalogue against the code that uses it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { FluentResource } from "@fluent/bundle";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const scripts = readdirSync(new URL("../../web", import.meta.url), { recursive: true }).filter(
  (path) => path.endsWith(".js") && !path.startsWith("vendor"),
);
const source = scripts.map((path) => read(`web/${path}`)).join("\n");
const messages = new FluentResource(read("web/locales/en.ftl")).body;

test("every message that is asked for exists, and every one that exists is asked for", () => {
  const askedBy = (name) => new Set([...source.matchAll(RegExp(`\\b${name}\\("([^"]+)"`, "g"))].map(([, id]) => id));
  const families = askedBy("sayEach");
  const singles = messages
    .filter(({ id }) => !families.has(id))
    .flatMap(({ id, value, attributes }) => [value ? id : [], Object.keys(attributes).map((name) => `${id}.${name}`)]);
  assert.deepEqual([...askedBy("say")].sort(), singles.flat().sort());
  assert.deepEqual([...families].filter((family) => !messages.some(({ id }) => id === family)), []);
});

test("the buyer's refusals are for codes that the API has", () => {
  const codes = Object.keys(messages.find(({ id }) => id === "refusal").attributes).slice(5);
  assert.deepEqual(codes.filter((code) => !read("docs/errors.md").includes(`| \`${code}\` |`)), []);
});
