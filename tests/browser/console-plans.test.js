// What the preview of a plan file says.

import assert from "node:assert/strict";
import { test } from "node:test";

import { heading, openConsole, pickFile, press, see, type } from "./console-support.js";
import { assertAccessible, rows, useSite } from "./support.js";

const site = useSite();

async function openPlan(t, fields) {
  const show = await site.createShow(fields);
  return { show, page: await openConsole(site, t, `/shows/${show.id}/plan`) };
}

test("the preview outlasts saving the areas, and is then saved beside them", async (t) => {
  const { show, page } = await openPlan(t);
  await pickFile(page, "hall.csv", "seat_row,seat_number\nA,1\nA,2");
  await heading(page, "Preview").waitFor();
  await press(page, "Standing areas");
  await press(page, "Add a standing area");
  await type(page, "Name", "Pit");
  await page.getByRole("dialog").getByLabel("Category").fill("Standard");
  await press(page, "Save");
  await page.getByRole("term").getByText("Standing").waitFor();

  await pickFile(page, "hall.json", JSON.stringify({ seats: rows(1, 1) }));
  await see(page, "This file removes standing areas: Pit.");
  await pickFile(page, "again.csv", "seat_row,seat_number\nA,1\nA,2");
  await page.getByRole("term").getByText("Standing").waitFor();
  await press(page, "Save this plan");
  await see(page, "The plan is saved.");
  const { seats, areas } = await site.api("GET", `/v1/shows/${show.id}/plan`);
  assert.deepEqual([seats.length, areas.length], [2, 1]);
});

test("the places in a plan's way are named, also if they sell after the preview", async (t) => {
  const { show, page } = await openPlan(t, { plan: { seats: rows(2, 3), areas: [{ name: "Pit", capacity: 5 }] } });
  await pickFile(page, "hall.csv", "section,row,from,to\nStalls,A,1,3");
  await heading(page, "Preview").waitFor();
  await site.sell(show, [4, 6]);
  await press(page, "Save this plan");
  await see(page, "cannot be removed or blocked: Stalls, row B, seats 1 and 3.");

  const cart = await site.hold(show, [1]);
  await site.api("POST", `/v1/carts/${cart.id}/holds/area`, { area_id: 1, quantity: 3 });
  await press(page, "Standing areas");
  await page.getByRole("dialog").getByLabel("Places").fill("2");
  await press(page, "Save");
  await see(page, "Pit would have fewer places than are held or sold.");
});

test("the preview warns of misplaced seats and of a sold category's new name", async (t) => {
  const prices = ["Standard", "Parterre"].map((category) => ({ category, amount: 2500 }));
  const { show, page } = await openPlan(t, { prices, plan: { seats: rows(1, 5) } });
  await site.sell(show, [1, 2]);
  const lines = [0, 30, 60, 60, 90_000].map((x, index) => `Stalls,A,${index + 1},Parterre,${x},0`);
  await pickFile(page, "hall.csv", ["section,row,seat,category,x,y", ...lines].join("\n"));
  await see(page, "“Standard” becomes “Parterre” for 2 places already held or sold.");
  await see(page, "1 seat on top of others: Stalls, row A, seat 4.");
  await see(page, "far from the rest: Stalls, row A, seat 5.");
  await assertAccessible(page);
});

test("a file of another kind is told which kinds would do", async (t) => {
  const { page } = await openPlan(t);
  await pickFile(page, "chart.json", JSON.stringify({ name: "Mill", subChart: { rows: [] } }));
  await see(page, "a pretix seating plan");
  await pickFile(page, "cut.json", '{ "seats": [');
  await see(page, "damaged or cut short");
  await pickFile(page, "hall.pdf", Buffer.from("%PDF-1.7\n\xe2\xe3", "latin1"));
  await see(page, "a pretix seating plan");
});
