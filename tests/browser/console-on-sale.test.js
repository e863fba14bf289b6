// A show's on-sale settings, its live view and its waiting list.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, heading, openConsole, press, see, type, visit } from "./console-support.js";
import { assertAccessible, eventually, loseAnswers, PHONE, rows, useSite } from "./support.js";

const site = useSite();
const OPENS = `${new Date().getFullYear() + 1}-12-01T10:00`;
const read = (show) => site.api("GET", `/v1/shows/${show.id}`);
const edit = (show, changes) => site.api("PATCH", `/v1/shows/${show.id}`, changes, { ifMatch: "*" });
const keyOf = async (role) => (await site.api("POST", "/v1/keys", { name: role, role })).key;
const enter = (show) => site.api("POST", `/v1/shows/${show.id}/queue/entries`, undefined, { credential: null });
const join = (show, email, wish) => site.api("POST", `/v1/shows/${show.id}/waiting-list`, { email, ...wish });
/** Makes the page read again, as coming back to its window does. */
const wake = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

test("a draft gets its settings, which merge with someone else's and outlast the show's own form", async (t) => {
  const show = await site.createShow({ status: "draft", plan: { seats: rows(25, 60) } });
  const page = await openConsole(site, t, `/shows/${show.id}`, PHONE);
  await follow(page, "On-sale settings");
  await page.getByLabel("through a waiting room").check();
  await see(page, "there is no draw");
  await type(page, "People to let in each minute", "120");
  await type(page, "Online sales open", OPENS);
  await page.getByText("there is no draw").waitFor({ state: "hidden" });
  await page.getByLabel("join a waiting list").check();
  await see(page, "sends no email");
  await type(page, "Hours to take an offer", "1.5");
  await type(page, "Places one address may hold unpaid", "4");
  await press(page, "Save");
  await see(page, "Must be at least 10, the most tickets per order.");
  await press(page, "Use 30");

  await edit(show, { queue_per_minute: 0, max_seats_per_buyer: 6 });
  await press(page, "Save");
  await see(page, "You both changed “Waiting room”");
  await page.getByRole("radio", { name: "Theirs paused" }).waitFor();
  await assertAccessible(page);
  await page.getByRole("radio", { name: "Yours 120 a minute" }).check();
  await press(page, "Save now");
  await see(page, "Waiting room: 120 a minute");

  await follow(page, "Live view");
  await see(page, "The room opens once this draft is put on sale.");
  await visit(page, `/shows/${show.id}/edit`);
  await type(page, "Most tickets per order", "31");
  await press(page, "Save");
  await see(page, "Must be at most 30, the places that one address may hold unpaid.");
  await type(page, "Most tickets per order", "8");
  await press(page, "Save");
  await see(page, "Saved.");
  const saved = await read(show);
  const settings = { queue_per_minute: 120, max_seats_per_buyer: 6, max_unpaid_per_address: 30, offer_seconds: 5400 };
  assert.deepEqual(saved, { ...saved, ...settings, waiting_list: true, max_seats_per_cart: 8 });
});

test("the live view follows the room, and its rate is changed without undoing anybody else's", async (t) => {
  const show = await site.createShow({ queue_per_minute: 60, sales_start: OPENS });
  const rate = async () => (await read(show)).queue_per_minute;
  const { seed_hash: hash } = await enter(show);
  const page = await openConsole(site, t, `/shows/${show.id}/live`);
  const input = page.getByLabel("People a minute");
  await see(page, "Countdown");
  await see(page, hash);

  await input.fill("3");
  await Promise.all([enter(show), enter(show), edit(show, { queue_per_minute: 2 })]);
  await see(page, "letting in the 3 waiting takes about 90 seconds");
  await page.keyboard.type("0");
  await page.keyboard.press("Enter");
  await see(page, "Someone else has changed the waiting room: it is now 2 a minute.");
  assert.equal(await rate(), 2);

  // From here the page can read nothing new, and the answer to its first change is lost.
  const path = `**/v1/shows/${show.id}`;
  await loseAnswers(page, path, 1);
  const refuse = (route) => route.fulfill({ status: 400 });
  await page.route(path, (route) => (route.request().method() === "GET" ? refuse(route) : route.fallback()));
  await press(page, "Set rate");
  await see(page, "The rate is now 30 a minute.");
  await see(page, "This is how things stood at");
  await edit(show, { venue: "The Yard", queue_per_minute: 40 });
  await press(page, "Pause");
  await see(page, "The room is paused.");
  await page.unrouteAll({ behavior: "wait" });
  assert.equal(await rate(), 0);

  await edit(show, { sales_start: null });
  await page.reload();
  await see(page, "3 entries were in the draw");
  await page.getByRole("img", { name: /Waiting from \d to 3/ }).waitFor();
  await assertAccessible(page);

  const elsewhere = await openConsole(site, t, `/shows/${show.id}/live`);
  await see(elsewhere, "The rate from before the pause is not known here.");
  await press(page, "Resume");
  await eventually(rate, 40);

  const viewer = await openConsole(site, t, `/shows/${show.id}`, { key: await keyOf("viewer") });
  await follow(viewer, "Live view");
  await see(viewer, "People are let in at 40 a minute.");
  assert.equal(await viewer.locator("main :is(button, input, .button)").count(), 0);
});

test("a seller keeps the waiting list, and sells an offer to a caller", async (t) => {
  const show = await site.createShow({ plan: { seats: rows(1, 2) }, queue_per_minute: 0, waiting_list: true });
  await join(show, "first@example.org", { quantity: 2 });
  const page = await openConsole(site, t, `/shows/${show.id}`, { key: await keyOf("seller"), ...PHONE });
  await follow(page, "Waiting list");
  await see(page, "is paused. Offers are held back for those who joined the list since");
  await press(page, "Add somebody");
  await type(page, "Email", "caller@example.org");
  await press(page, "Add");
  assert.match(await page.getByLabel("Link for caller@example.org").inputValue(), /\/\?waiting#wait/);
  await press(page, "Done");

  const admin = await openConsole(site, t, `/shows/${show.id}/live`);
  await see(admin, "this show has a waiting list");
  await press(admin, "Turn the room off");
  await press(admin, "Turn it off");
  await see(admin, "This show has no waiting room");
  await see(page, "kept until");
  await assertAccessible(page);
  await press(page, "Remove: first@example.org");
  await see(page, "go to the next in line");
  await press(page, "Remove");

  // Looking at an offer and leaving gives this desk no unfinished sale to clear.
  await press(page, "Sell at the counter: caller@example.org");
  await see(page, "This is a waiting-list offer to caller@example.org.");
  await visit(page, "/counter");
  assert.equal(await page.getByText("not finished").count(), 0);
  await page.goBack();
  await press(page, "Cash");
  await see(page, "Sold: €50.00");

  await visit(page, `/shows/${show.id}/waiting-list`);
  await press(page, "Open order: caller@example.org");
  await heading(page, "Buyer").waitFor();
  await see(page, "caller@example.org");

  const other = await site.createShow();
  const { id } = await join(other, "no@example.org", { quantity: 1 });
  const offer = async () => (await site.api("GET", `/v1/waiting-list/${id}`)).cart;
  await eventually(async () => Boolean(await offer()), true);
  await site.api("DELETE", `/v1/carts/${(await offer()).id}`, undefined, { ifMatch: "*" });
  await visit(page, `/shows/${other.id}/waiting-list`);
  await see(page, "Ended");
  await see(page, "The offer ran out or was declined.");

  for (let n = 1; n <= 50; n++) await join(show, `fan${n}@example.org`, { quantity: 1 });
  await visit(page, `/shows/${show.id}/waiting-list`);
  await press(page, "Show more");
  await see(page, "fan50@example.org");
  await join(show, "last@example.org", { quantity: 1 });
  await wake(page);
  await see(page, "last@example.org");
});
