// Moving, copying and cancelling a show that has buyers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, heading, openConsole, press, refusingMailServer, see, type, visit } from "./console-support.js";
import { assertAccessible, eventually, loseAnswers, useSite } from "./support.js";

const site = useSite(await refusingMailServer());
const JUNE = `${new Date().getFullYear() + 2}-06`;

/** A show that closes an hour before it starts, with a reservation, and a sale that has no address. */
async function bookedShow() {
  const show = await site.createShow({ sales_end: `${JUNE}-12T18:30:00` });
  const reserved = await site.order(show, [1]);
  const path = `/v1/orders/${reserved.id}`;
  await site.api("PATCH", path, { expires_at: `${JUNE}-12T17:00:00Z` }, { ifMatch: "*" });
  await site.sell(show, [2], { name: "Walk-up" });
  const state = async () => [
    (await site.api("GET", `/v1/shows/${show.id}`)).sales_end.slice(8, 16),
    (await site.api("GET", path)).expires_at.slice(8, 16),
    (await site.api("GET", `/v1/jobs?subject=${reserved.id}`)).items.length,
  ];
  return { show, state };
}

test("a new date warns of buyers, takes the deadlines along and tells each buyer once", async (t) => {
  const { show, state } = await bookedShow();
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await type(page, "Starts", `${JUNE}-19T19:30`);
  await press(page, "Save");
  await see(page, "This show has 2 orders");
  await see(page, "1 buyer gets no email");
  await assertAccessible(page);
  await press(page, "Go back");
  assert.deepEqual(await state(), ["12T18:30", "12T17:00", 0]);

  await loseAnswers(page, /tell_buyers/, 1);
  await page.locator("form:not([aria-busy])").getByRole("button", { name: "Save" }).click();
  await press(page, "Change the date");
  await see(page, "may have been done all the same");
  await press(page, "Save");
  await see(page, "1 buyer is being told by email.");
  await eventually(state, ["19T18:30", "19T17:00", 1]);
});

test("what is unticked stays as it was", async (t) => {
  const { show, state } = await bookedShow();
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await type(page, "Starts", "2020-06-05T19:30");
  await press(page, "Save");
  await see(page, "The new start is in the past.");
  for (const offer of ["close of online sales", "collection deadlines", "Tell the buyers"])
    await page.getByLabel(offer).uncheck();
  await press(page, "Change the date");
  await see(page, "Saved.");
  assert.deepEqual(await state(), ["12T18:30", "12T17:00", 0]);
});

test("a copy to a past date, or one that has the show already, is made only on purpose", async (t) => {
  const show = await site.createShow({ title: "Short run", venue: "Studio" });
  const page = await openConsole(site, t, `/shows/${show.id}`);
  await press(page, "Copy to other dates");
  await type(page, "Starts", `${JUNE}-12T19:30`);
  await see(page, "already has “Short run”");
  await press(page, "Make copies");
  await type(page, "Starts", "2020-06-12T19:30");
  await see(page, "is in the past");
  await press(page, "Make copies");
  await page.getByLabel("Copy anyway").check();
  await press(page, "Make copies");
  await see(page, "Made 1 draft.");
  const { items } = await site.api("GET", "/v1/shows?status=draft");
  assert.deepEqual(
    items.map((copy) => copy.starts_at.slice(0, 10)),
    ["2020-06-12"],
  );
});

test("a show is created at, or moved to, another's time at its venue only on purpose", async (t) => {
  await site.createShow({ title: "First come", venue: "Loft", starts_at: `${JUNE}-28T19:30:00` });
  const page = await openConsole(site, t, "/shows/new");
  for (const [label, text] of Object.entries({ Title: "Latecomer", Venue: "Loft", Starts: `${JUNE}-28T19:30` }))
    await type(page, label, text);
  await press(page, "Create show");
  await see(page, "already has “First come”");
  await press(page, "Create anyway");
  await heading(page, "Seating plan").waitFor();

  const show = await site.createShow({ venue: "Loft" });
  await visit(page, `/shows/${show.id}/edit`);
  await type(page, "Starts", `${JUNE}-28T19:30`);
  await press(page, "Save");
  await see(page, "already has “Latecomer”");
  await press(page, "Go back");
  assert.equal((await site.api("GET", `/v1/shows/${show.id}`)).starts_at, show.starts_at);
});

test("all 25 cash orders of a cancelled show are listed, and none reads as refunded before it is", async (t) => {
  const show = await site.createShow();
  const orders = [await site.sell(show, [1])];
  for (let seat = 2; seat <= 25; seat++) orders.push(await site.sell(show, [seat], { name: `Guest ${seat}` }));
  const page = await openConsole(site, t, `/shows/${show.id}`);
  const listed = () => page.getByRole("button", { name: "Hand back" }).count();
  await press(page, "Cancel show");
  await see(page, "1 buyer is told by email");
  await see(page, "24 buyers get no email");
  await page.getByLabel("I understand").check();
  await press(page, "Cancel the show");
  await eventually(listed, 25);

  await visit(page, "/");
  await follow(page, "See all 25 refunds to hand back");
  await heading(page, "Orders").waitFor();
  assert.equal(await listed(), 25);
  for (const path of [`/orders?show=${show.id}`, `/orders/${orders[0].id}`]) {
    await visit(page, path);
    await page.locator(".badge", { hasText: "To hand back" }).first().waitFor();
    assert.equal(await page.locator(".badge, dt").getByText("Refunded").count(), 0);
  }
});

test("a new time zone warns that it moves the start of a show with buyers", async (t) => {
  const { show } = await bookedShow();
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await type(page, "Time zone", "Europe/London");
  await press(page, "Save");
  await see(page, /changes the real start.*20:30 in Europe\/Berlin/);
  await press(page, "Change the date");
  await see(page, "Saved.");
  const saved = await site.api("GET", `/v1/shows/${show.id}`);
  assert.equal(Date.parse(saved.starts_at) - Date.parse(show.starts_at), 3_600_000);
});
