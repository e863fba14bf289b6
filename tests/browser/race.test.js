import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, useSite } from "./support.js";

const site = useSite(["--demo"]);

const RACES = [
  ["Two editors", ["200", "200", "200", "200", "412"], /the buyer is Ada Buyer, new@example.org/],
  ["Two buyers", ["200", "200", "207"], /1 of 3 with a 207.*No seat went to both/],
  [
    "One payment, five times",
    ["200", "201", ...Array(4).fill("201 replayed")],
    /made 1 payment, (£[\d.]+) paid of \1\. 4 of them/,
  ],
];

test("each race shows its answers, twice over, and leaves no seat held", async (t) => {
  const page = await site.open(t, "/race");
  for (const [name, statuses, verdict] of [...RACES, ...RACES]) {
    const race = page.getByRole("region", { name });
    await race.getByRole("button", { name: /^Run/ }).click();
    assert.match(await race.getByRole("status").getByText(/./).textContent(), verdict);
    assert.deepEqual((await race.locator(".badge").allTextContents()).sort(), statuses);
  }
  await page.locator("summary", { hasText: "precondition_failed" }).click();
  await page.getByText('"current"').waitFor();
  await assertAccessible(page);
  const { items } = await site.api("GET", "/v1/carts?status=open");
  assert.deepEqual(items, []);
});
