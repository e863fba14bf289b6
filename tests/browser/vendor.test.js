import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const at = (path) => new URL(`../../${path}`, import.meta.url);
const folders = readdirSync(at("web/vendor"), { withFileTypes: true }).filter((entry) => entry.isDirectory());

for (const { name } of folders) {
  test(`${name} is served as it was published, with its licence`, () => {
    const files = readdirSync(at(`web/vendor/${name}`));
    assert.ok(files.some((file) => file.startsWith("LICENSE")));
    for (const file of files) {
      const [served, published] = ["web/vendor", "node_modules"].map((root) => at(`${root}/${name}/${file}`));
      assert.ok(readFileSync(served).equals(readFileSync(published)), file);
    }
  });
}
