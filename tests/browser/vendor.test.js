import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";

const at = (path) => new URL(`../../${path}`, import.meta.url);
const inVendor = (path) => readdirSync(at(`web/vendor/${path}`));
const packages = inVendor("")
  .filter((name) => name !== "README.md")
  .flatMap((name) => (name.startsWith("@") ? inVendor(name).map((scoped) => `${name}/${scoped}`) : name));

for (const name of packages) {
  test(`${name} is served as it was published, with its licence`, () => {
    const licence = inVendor(name).find((file) => file.startsWith("LICENSE"));
    assert.ok(licence);
    for (const file of readdirSync(at(`web/vendor/${name}`), { recursive: true })) {
      const [served, published] = ["web/vendor", "node_modules"].map((root) => at(`${root}/${name}/${file}`));
      if (statSync(served).isDirectory() || (file === licence && !existsSync(published))) continue;
      assert.ok(readFileSync(served).equals(readFileSync(published)), file);
    }
  });
}
