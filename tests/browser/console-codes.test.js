// Presales, and the times of promo codes, in the console.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { follow, openConsole, press, see, type } from "./console-support.js";
import { assertAccessible, loseAnswers, useSite } from "./support.js";

const site = useSite();
const YEAR = new Date().getFullYear() + 1;

const typeCode = (page, code) => page.getByRole("textbox", { name: /^Code/ }).fill(code);
const pressFor = (page, name) => page.getByRole("button", { name }).click();
const listed = async (path) => (await site.api("GET", path)).items;

test("a shared code and a batch are made, handed out and withdrawn", async (t) => {
  const open = await site.createShow({ title: "Lear" });
  const show = await site.createShow({ sales_start: `${YEAR}-12-01T10:00:00` });
  const prices = [{ category: "Standard", amount: 4000 }];
  const pack = await site.api("POST", "/v1/packages", { title: "Season", show_ids: [open.id, show.id], prices });
  const page = await openConsole(site, t, `/shows/${show.id}`);
  await follow(page, "Start a presale");
  const opens = page.getByRole("combobox", { name: "Opens" });
  assert.equal(await opens.inputValue(), show.id);
  await opens.selectOption(open.id);
  await see(page, "This show has no start of online sales still to come");
  await opens.selectOption(show.id);
  await type(page, "Starts", `${YEAR}-12-02T10:00`);
  await see(page, "a code that starts no earlier opens nothing");
  await type(page, "Starts", `${YEAR}-11-20T10:00`);
  await typeCode(page, "A&B");
  await press(page, "Create presale");
  await pressFor(page, "Get the link");
  const link = new URL(await page.getByRole("dialog").getByRole("textbox").inputValue());
  assert.equal(link.search + link.hash.toUpperCase(), `?show=${show.id}#CODE=A%26B`);
  await press(page, "Done");
  assert.equal(Date.parse((await listed("/v1/access-codes"))[0].starts_at), Date.parse(`${YEAR}-11-20T09:00Z`));

  await opens.selectOption(pack.id);
  await page.getByLabel("Kind").selectOption("batch");
  await type(page, "Number of codes", "3");
  await loseAnswers(page, "**/v1/access-codes", 1);
  await press(page, "Create presale");
  await see(page, "3 of 3 codes left");
  await assertAccessible(page);
  const [file] = await Promise.all([page.waitForEvent("download"), pressFor(page, "Download CSV")]);
  assert.equal((await readFile(await file.path(), "utf8")).split(`?package=${pack.id}#code=`).length - 1, 3);
  await pressFor(page, "Withdraw: 3 single-use codes");
  await press(page, "Withdraw");
  await see(page, "The codes are withdrawn.");
  assert.equal((await listed("/v1/access-codes")).length, 1);
});

test("a promo code for every show starts and ends in the venue's time", async (t) => {
  await site.createShow();
  const page = await openConsole(site, t, "/promos");
  await typeCode(page, "EARLY");
  await type(page, "Off each ticket", "10");
  await type(page, "Starts", `${YEAR}-12-02T10:00`);
  await type(page, "Ends", `${YEAR}-12-01T10:00`);
  await press(page, "Create code");
  await see(page, "Must be after the start.");
  await type(page, "Ends", `${YEAR}-12-09T18:00`);
  await press(page, "Create code");
  await see(page, /starts .*2 Dec.*10:00.*ends .*9 Dec.*18:00/);
  const [{ starts_at, ends_at }] = await listed("/v1/promo-codes");
  assert.equal(Date.parse(starts_at), Date.parse(`${YEAR}-12-02T09:00Z`));
  assert.equal(Date.parse(ends_at), Date.parse(`${YEAR}-12-09T17:00Z`));
});
