// Two admins who edit the same thing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { answer, follow, heading, openConsole, press, see, type, visit } from "./console-support.js";
import { assertAccessible, loseAnswers, PHONE, useSite } from "./support.js";

const site = useSite();
const read = (show) => site.api("GET", `/v1/shows/${show.id}`);
const edit = (show, changes) => site.api("PATCH", `/v1/shows/${show.id}`, changes, { ifMatch: "*" });
const pick = (scope, name) => scope.getByRole("radio", { name }).check();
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
    await type(first, "Venue", `${whose} Yard`);
    await type(second, "Title", "Second title");
    await type(second, "Description", "Typed with care");
    await press(first, "Save");
    await see(first, "Saved.");

    await press(second, "Save");
    await second.getByRole("radio", { name: "Yours Second title" }).waitFor();
    await second.getByRole("radio", { name: "Theirs First title" }).waitFor();
    assert.equal(await second.getByLabel("Description").inputValue(), "Typed with care");
    assert.equal(await second.getByLabel("Venue").inputValue(), `${whose} Yard`);
    await press(second, "Save");
    await assertAccessible(second);
    assert.equal((await read(show)).description, "");

    await second.getByRole("radio", { name: whose }).check();
    await press(second, "Save");
    await see(second, "Saved");
    const saved = await read(show);
    assert.deepEqual([saved.title, saved.venue, saved.description], [title, `${whose} Yard`, "Typed with care"]);
  });
}

test("text that is merged by hand is yours, whatever is picked in between", async (t) => {
  const show = await site.createShow({ description: "Doors at 7." });
  const page = await openConsole(site, t, `/shows/${show.id}/edit`, PHONE);
  await type(page, "Description", "Doors at 6.");
  await edit(show, { description: "Doors at 8." });
  await press(page, "Save");
  await see(page, "1 choice to make");
  await type(page, "Description", "Bar at 6, doors at 8.");
  await pick(page, "Theirs");
  await pick(page, "Yours");
  await see(page, "You had: Doors at 6.");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await assertAccessible(page);
  await press(page, "Save now");
  await see(page, "Saved.");
  assert.equal((await read(show)).description, "Bar at 6, doors at 8.");
});

test("both texts can be kept, and a second conflict starts from the choices that were made", async (t) => {
  const show = await site.createShow({ description: "Doors at 7. One interval." });
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await type(page, "Description", "Doors at 6. One interval.");
  await type(page, "Title", "Mine");
  await edit(show, { description: "Doors at 7. No interval.", title: "Theirs" });
  await press(page, "Save");
  await pick(page, "Both Doors at 6. No interval.");
  await pick(page, "Yours Mine");
  await edit(show, { title: "Third", venue: "The Yard" });
  await press(page, "Save now");
  await see(page, "Someone else has saved again. 1 choice");
  await see(page, "Someone else changed this. It was: Corn Exchange");
  await pick(page, "Theirs Third");
  await press(page, "Save now");
  await see(page, "Saved, along with");
  const saved = await read(show);
  assert.deepEqual([saved.title, saved.venue, saved.description], ["Third", "The Yard", "Doors at 6. No interval."]);
});

test("each price is merged on its own, though the list has grown and shrunk", async (t) => {
  const price = (type, amount, more) => ({ category: "Standard", ticket_type: type, amount, ...more });
  const prices = [price("Adult", 2500), price("Child", 1000), price("Student", 1500), price("Senior", 2000)];
  const show = await site.createShow({ prices });
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  const amounts = page.getByLabel("Price", { exact: true });
  for (const [index, amount] of ["30", "12", "16"].entries()) await amounts.nth(index).fill(amount);
  const theirs = [prices[0], price("Child", 900, { staff_only: true }), price("Senior", 1800), price("Crew", 0)];
  await edit(show, { prices: theirs });
  await press(page, "Save");
  await see(page, "2 choices to make");
  await assertAccessible(page);
  await pick(page.getByRole("group", { name: "Standard, Child" }), "Yours");
  await pick(page.getByRole("group", { name: "Standard, Student" }), "Theirs Removed");
  await press(page, "Save now");
  await see(page, "Saved, along with");
  assert.deepEqual(
    (await read(show)).prices.map((saved) => `${saved.ticket_type} ${saved.amount} ${saved.staff_only}`),
    ["Adult 3000 false", "Child 1200 true", "Senior 1800 false", "Crew 0 false"],
  );
});

test("a save whose answer is lost is not called a failure, and its repeat is no conflict", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await type(page, "Title", "Heard or not");
  await loseAnswers(page, (url) => url.pathname === `/v1/shows/${show.id}`, 1);
  await press(page, "Save");
  await see(page, "may have been done all the same");
  await press(page, "Save");
  await heading(page, "Heard or not").waitFor();
});

test("a form with edits asks before a link, Back, a reload or Escape, and one without does not", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/shows/${show.id}`);
  await follow(page, "Edit");
  await type(page, "Title", "Half typed");
  const address = page.url();
  assert.match(await answer(page, false, () => follow(page, "Orders")), /not saved/);
  assert.match(await answer(page, false, () => page.evaluate(() => history.back())), /not saved/);
  await page.waitForURL(address);
  assert.equal(await answer(page, false, () => page.evaluate(() => location.reload())), "beforeunload");
  assert.equal(await page.getByLabel("Title").inputValue(), "Half typed");
  await answer(page, true, () => page.evaluate(() => history.back()));
  await heading(page, show.title).waitFor();

  await follow(page, "Edit");
  await type(page, "Title", "Changed, then changed back");
  await type(page, "Title", show.title);
  await follow(page, "Codes");
  await page.getByRole("textbox", { name: /^Code/ }).fill("HALF");
  await answer(page, true, () => follow(page, "Overview"));
  await heading(page, "Overview").waitFor();

  await visit(page, `/orders/${(await site.sell(show, [1])).id}`);
  await press(page, "Edit buyer");
  await type(page, "Name", "Half typed");
  await answer(page, false, () => page.keyboard.press("Escape"));
  assert.equal(await page.getByLabel("Name").inputValue(), "Half typed");
});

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

test("two booking fees are a conflict, and a fee is not merged unseen into a new currency", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await type(page, "Booking fee", "1,50");
  await edit(show, { ticket_fee: 200 });
  await press(page, "Save");
  await page.getByRole("radio", { name: "Theirs €2.00" }).waitFor();
  await pick(page, "Yours €1.50");
  await press(page, "Save");
  await see(page, "a booking fee of €1.50 is added");
  assert.equal((await read(show)).ticket_fee, 150);

  await follow(page, "Edit");
  await type(page, "Booking fee", "");
  await edit(show, { currency: "GBP" });
  await press(page, "Save");
  await see(page, "changed the currency to GBP, so nothing is saved yet");
  await press(page, "Save");
  await heading(page, show.title).waitFor();
  assert.equal((await read(show)).ticket_fee, 0);
});
