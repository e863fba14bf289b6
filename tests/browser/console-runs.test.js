// One change to a whole run, which not every date takes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { heading, openConsole, press, see, visit } from "./console-support.js";
import { assertAccessible, loseAnswers, PHONE, useSite } from "./support.js";

const site = useSite();
const YEAR = new Date().getFullYear() + 1;
const at = (amount) => [{ category: "Standard", amount }];
const edit = (show, changes) => site.api("PATCH", `/v1/shows/${show.id}`, changes, { ifMatch: "*" });

/** A production with a date for each of these, from the 1st of May. */
async function createRun(...variants) {
  const { id } = await site.api("POST", "/v1/productions", { title: "Twelfth Night" });
  const dates = [];
  for (const [index, fields] of variants.entries())
    dates.push(await site.createShow({ production_id: id, starts_at: `${YEAR}-05-0${index + 1}T19:30`, ...fields }));
  const read = async () => (await site.api("GET", `/v1/shows?production_id=${id}`)).items;
  return { id, dates, read };
}

/** The days of May under each heading of the report. */
async function report(page) {
  const groups = await page.locator(".outcomes").evaluateAll((all) => all.map((it) => [it.ariaLabel, it.textContent]));
  return Object.fromEntries(groups.map(([title, text]) => [title, text.match(/\d(?= May)/g).join(" ")]));
}

test("putting a run on sale reports each date, and one edited meanwhile waits for a decision", async (t) => {
  const draft = { status: "draft" };
  const { id, dates, read } = await createRun(draft, {}, { ...draft, prices: [] }, draft, {}, draft);
  const bare = { title: "Matinee", starts_at: `${YEAR}-05-07T15:00`, time_zone: "UTC", currency: "EUR" };
  await site.api("POST", "/v1/shows", { ...bare, production_id: id });
  const page = await openConsole(site, t, `/productions/${id}`, PHONE);
  const tags = [];
  page.on("request", (request) => request.method() === "PATCH" && tags.push(request.headers()["if-match"]));
  await edit(dates[3], { prices: at(3000) });
  await edit(dates[4], { status: "closed" });
  await loseAnswers(page, `**/v1/shows/${dates[5].id}`, 1);

  await press(page, "Put on sale");
  await press(page, "Put 7 dates on sale");
  await see(page, "3 of 7 dates are on sale.");
  const settled = { Refused: "3 7", "Already so": "2" };
  assert.deepEqual(await report(page), { ...settled, Changed: "1 6", "Edited by someone else meanwhile": "4 5" });
  await see(page, "it needs a price for Standard");
  await see(page, "It has no seating plan.");
  await see(page, "Price for Standard, Standard: now €30.00, was €25.00");
  await see(page, "Status: now Counter only, was On sale");
  assert.equal((await read())[3].status, "draft");
  await assertAccessible(page);

  await page.getByRole("button", { name: /^Leave it: .* 5 May/ }).click();
  await page.getByRole("button", { name: "Apply anyway" }).click();
  await see(page, "4 of 7 dates are on sale.");
  assert.deepEqual(await report(page), { ...settled, Changed: "1 4 6", "Left alone": "5" });
  assert.ok(tags.length > 0 && tags.every((tag) => /^"\d+"$/.test(tag)), tags.join());
  await press(page, "Done");

  await page.getByText("Counter only").waitFor();
  await page.locator('main[aria-busy="false"]').getByRole("checkbox", { name: "1 May" }).check();
  await press(page, "Close online sales");
  await press(page, "Close 1 date");
  await see(page, "1 of 1 date is off sale");
  const run = await read();
  assert.equal(run.map((show) => show.status).join(" "), "closed on_sale draft on_sale closed on_sale draft");
  assert.equal(run[3].prices[0].amount, 3000);
});

test("new prices spare dates with their own prices or currency, and a show joins and leaves a run", async (t) => {
  const { id, dates, read } = await createRun({ prices: at(9000) }, {}, {}, { prices: at(1000) }, { currency: "GBP" });
  const stray = await site.createShow({ starts_at: `${YEAR}-05-06T19:30` });
  const { id: unused } = await site.api("POST", "/v1/productions", { title: "Lear" });
  const page = await openConsole(site, t, "/");
  const gather = async (production) => {
    await visit(page, `/shows/${stray.id}/edit`);
    await page.getByLabel("Production").selectOption(production);
    await press(page, "Save");
    await heading(page, "Twelfth Night").waitFor();
  };
  await gather(id);

  await visit(page, `/productions/${id}`);
  await press(page, "Change prices");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Price", { exact: true }).fill("28");
  await dialog.getByLabel("€10.00").check();
  await assertAccessible(page);
  await edit(dates[2], { currency: "CHF" });
  await press(page, "Save prices");
  await see(page, "It sells in CHF, not in EUR.");
  const expected = { Changed: "2 4 6", "Edited by someone else meanwhile": "3", "Left alone": "1 5" };
  assert.deepEqual(await report(page), expected);
  assert.equal(await page.getByRole("button", { name: "Apply anyway" }).count(), 0);
  assert.deepEqual((await read()).map((show) => show.prices[0].amount), [9000, 2800, 2500, 2800, 2500, 2800]);
  await press(page, "Done");

  await gather("");
  assert.equal((await read()).length, 5);
  await visit(page, `/productions/${unused}`);
  await press(page, "Delete production");
  await press(page, "Delete the production");
  await heading(page, "Productions").waitFor();
  assert.equal(await page.getByRole("link", { name: "Lear" }).count(), 0);
});
