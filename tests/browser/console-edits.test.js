// Two admins who edit the same thing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openConsole, press, see, type } from "./console-support.js";
import { assertAccessible, useSite } from "./support.js";

const site = useSite();
const read = (show) => site.api("GET", `/v1/shows/${show.id}`);
const twoEditors = (t, show) => Promise.all([1, 2].map(() => openConsole(site, t, `/shows/${show.id}/edit`)));

test("changes to different fields, and to different prices, are both kept", async (t) => {
  const prices = [
    { category: "Standard", amount: 2500 },
    { category: "Standard", ticket_type: "Child", amount: 1000 },
  ];
  const show = await site.createShow({ prices });
  const [first, second] = await twoEditors(t, show);
  await type(first, "Title", "What You Will");
  await first.getByLabel("Price", { exact: true }).nth(0).fill("30");
  await type(second, "Venue", "The Yard");
  await second.getByLabel("Price", { exact: true }).nth(1).fill("12,50");

  await press(first, "Save");
  await see(first, "Saved.");
  await press(second, "Save");
  await see(second, "someone else's changes to Title and Prices");

  const saved = await read(show);
  assert.deepEqual([saved.title, saved.venue, saved.starts_at], ["What You Will", "The Yard", show.starts_at]);
  assert.deepEqual(
    saved.prices.map((price) => price.amount),
    [3000, 1250],
  );
});

for (const [whose, title] of [
  ["Yours", "Second title"],
  ["Theirs", "First title"],
]) {
  test(`the same field shows both values, and saves nothing until one is picked: ${whose}`, async (t) => {
    const show = await site.createShow();
    const [first, second] = await twoEditors(t, show);
    await type(first, "Title", "First title");
    await type(first, "Venue", "The Yard");
    await type(second, "Title", "Second title");
    await type(second, "Description", "Typed with care");
    await press(first, "Save");
    await see(first, "Saved.");

    await press(second, "Save");
    await second.getByRole("radio", { name: "Yours Second title" }).waitFor();
    await second.getByRole("radio", { name: "Theirs First title" }).waitFor();
    assert.equal(await second.getByLabel("Description").inputValue(), "Typed with care");
    assert.equal(await second.getByLabel("Venue").inputValue(), "The Yard");
    await press(second, "Save");
    await assertAccessible(second);
    assert.equal((await read(show)).description, "");

    await second.getByRole("radio", { name: whose }).check();
    await press(second, "Save");
    await see(second, "Saved");
    const saved = await read(show);
    assert.deepEqual([saved.title, saved.venue, saved.description], [title, "The Yard", "Typed with care"]);
  });
}

test("a new time zone keeps the time on the form, and a fault keeps what was typed", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await type(page, "Title", "On tour");
  await type(page, "Time zone", "Tokyo");
  await press(page, "Save");
  await see(page, "Must be an IANA name");
  assert.equal(await page.getByLabel("Time zone").getAttribute("aria-invalid"), "true");

  await type(page, "Time zone", "Asia/Tokyo");
  await press(page, "Save");
  await see(page, "Saved.");
  const saved = await read(show);
  assert.deepEqual([saved.title, saved.starts_at.slice(11)], ["On tour", "19:30:00+09:00"]);
});

test("an order's buyer is merged in the same way", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const path = `/v1/orders/${order.id}`;
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Edit buyer");
  await type(page, "Name", "Ada Renamed");
  await site.api("PATCH", path, { buyer: { email: "new@example.org" } }, { ifMatch: "*" });
  await press(page, "Save");
  await see(page, "someone else's changes to Email");
  assert.deepEqual((await site.api("GET", path)).buyer, { name: "Ada Renamed", email: "new@example.org" });
});
