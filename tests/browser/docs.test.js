import assert from "node:assert/strict";
import { test } from "node:test";

import { ADMIN_KEY, useSite } from "./support.js";

const site = useSite(["--demo"]);

async function execute(operation) {
  await operation.locator(".opblock-summary-control").click();
  await operation.getByRole("button", { name: "Execute" }).click();
}

// Swagger UI is slow to drive, so tests/api/description.rs tries the later chapters.
test("the examples work as they stand, the first chapter without a key and the second with one", async (t) => {
  const { "x-walkthrough": chapters } = await site.api("GET", "/openapi.json");
  const page = await site.open(t, "/docs");
  for (const [index, chapter] of chapters.slice(0, 2).entries()) {
    if (index === 1) {
      await page.getByRole("button", { name: "Authorize" }).first().click();
      await page.locator(".modal-ux input").fill(ADMIN_KEY);
      await page.locator(".modal-ux button.authorize").click();
      await page.locator(".modal-ux .btn-done").click();
    }
    for (const [step, id] of chapter.operations.entries()) {
      const operation = page.locator(".opblock-tag-section").nth(index).locator(".opblock").nth(step);
      const answered = page.waitForResponse(/\/(v1\/|healthz|readyz|metrics)/);
      await execute(operation);
      const response = await answered;
      assert.ok((await operation.getAttribute("id")).endsWith(`-${id}`), id);
      assert.ok(response.ok(), `${id}: ${response.status()} ${await response.text()}`);
      await operation.locator(".live-responses-table").waitFor();
      await operation.locator(".opblock-summary-control").click();
    }
  }
});

test("an example that is tried too early says which comes first", async (t) => {
  const page = await site.open(t, "/docs", { expectedError: /Nothing was sent/ });
  await execute(page.locator('.opblock[id$="-pay_order"]').first());
  await page.getByText(/no answer has given \{\{order_id\}\} yet. Try “Check/).waitFor();
});
