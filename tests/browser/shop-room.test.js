// The waiting room, from the countdown to a paid order.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { mailSink } from "./audience-support.js";
import { createDates, createPackage, total } from "./season-support.js";
import { blockStorage, button, checkOut, heading, pay, reserve } from "./shop-support.js";
import { assertAccessible, eventually, loseAnswers, PHONE, rows, useSite } from "./support.js";

const site = useSite(["--test-payments", ...(await mailSink()).flags]);
const LATER = { sales_start: "2040-01-10T10:00:00" };
const [PAUSED, FAST] = [{ queue_per_minute: 0 }, { queue_per_minute: 6000 }];

const edit = (show, changes) => site.api("PATCH", `/v1/shows/${show.id}`, changes, { ifMatch: "*" });
const queue = (show) => site.api("GET", `/v1/shows/${show.id}/queue`);
const crowd = (show, length) =>
  Promise.all(Array.from({ length }, () => site.api("POST", `/v1/shows/${show.id}/queue/entries`)));
const enter = (page) => button(page, "Enter the waiting room").click();
const seats = (page) => page.getByText(/seats? available/).waitFor();
const entryOf = (page, show) =>
  page.evaluate((id) => JSON.parse(localStorage.getItem(`boxoffice.buyer.queue.${id}`)), show.id);

/** Has the page ask, as a phone does that wakes, until it says `text`. */
async function wakeTo(page, text) {
  await eventually(async () => {
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    return page.getByRole("main").getByText(text).first().isVisible();
  }, true);
}

test("an early buyer enters once, is drawn, checks the draw, waits and buys", async (t) => {
  const show = await site.createShow({ ...LATER, ...PAUSED });
  await crowd(show, 40);
  const page = await site.open(t, "/", PHONE);
  const asked = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await page.getByText("Waiting room open").waitFor();
  await page.getByRole("link", { name: show.title }).click();
  await page.getByRole("timer").getByText(/days, \d+:\d\d/).waitFor();
  const second = await page.context().newPage();
  await second.goto(page.url());
  const buttons = await Promise.all([page, second].map((tab) => button(tab, "Enter the").elementHandle()));
  await Promise.all(buttons.map((it) => it.evaluate((element) => element.click())));
  await heading(second, "You are in the draw");
  await second.close();
  await page.reload();
  await heading(page, "You are in the draw");

  await edit(show, { sales_start: new Date(Date.now() + 3000).toISOString().replace(/\.\d+/, "") });
  await wakeTo(page, "has paused the queue");
  assert.equal((await queue(show)).drawn, 41);
  await page.getByText("Check my place").click();
  await page.getByText("Your place is right.").waitFor();
  await assertAccessible(page);
  const costly = asked.filter((path) => /^.v1.*(availability|place)/.test(path));
  assert.deepEqual(costly, [`/v1/shows/${show.id}/queue/place`]);

  await edit(show, FAST);
  await heading(page, "It is your turn");
  assert.match(await page.title(), /^It is your turn/);
  await page.getByText("Check my place").click();
  await seats(page);
  await assertAccessible(page);
  await loseAnswers(page, "**/v1/carts", 1);
  await reserve(page, 1);
  await checkOut(page);
  await pay(page);
  await page.goto(`/?show=${show.id}`);
  await heading(page, "You have used your turn");
  await page.getByText(/Your order .* is paid/).getByRole("link").waitFor();
  await button(page, "Queue again").click();
  await seats(page);
  await reserve(page, 2);
});

test("a late buyer is told how things stand, down to the room's closing", async (t) => {
  const show = await site.createShow({ ...PAUSED, plan: { seats: rows(1, 2) }, waiting_list: true });
  await crowd(show, 30);
  const page = await site.open(t, `/?show=${show.id}`);
  await blockStorage(page);
  await wakeTo(page, "30 people are waiting.");
  const refusal = { status: 429, headers: { "Retry-After": "600" }, json: { code: "rate_limited" } };
  await page.route("**/queue/entries", (route) => route.fulfill(refusal), { times: 1 });
  await enter(page);
  await page.getByText("such as mobile data, would work").waitFor();
  await loseAnswers(page, "**/queue/entries", 1);
  await enter(page);
  await heading(page, "You are in the queue");
  await edit(show, { queue_per_minute: 1 });
  await wakeTo(page, /in about 3\d minutes/);
  await page.getByText("than there are tickets: 2 are left").waitFor();
  await page.getByText(/^People ahead of you 3\d$/).waitFor();
  await page.getByText("Check my place").click();
  await page.getByText("also arrives at place 32").waitFor();
  await page.getByText("your place is your entry number").waitFor();

  const order = await site.order(show, [1, 2]);
  await wakeTo(page, "in other people’s baskets");
  await site.api("POST", `/v1/orders/${order.id}/payments`, { method: "cash" });
  await wakeTo(page, "Every ticket has been sold.");
  await page.getByRole("region", { name: "Waiting room" }).getByRole("textbox", { name: /email/i }).waitFor();
  await edit(show, { queue_per_minute: null });
  await wakeTo(page, "Choose your seats");
  await edit(show, PAUSED);
  await page.reload();
  await heading(page, "Sold out");
  await edit(show, { status: "closed" });
  await wakeTo(page, /closed/);
  assert.equal(await page.getByRole("region", { name: "Waiting room" }).count(), 0);
});

test("a turn ends, but not for a basket that has its pass", async (t) => {
  const show = await site.createShow(FAST);
  const [buyer, dawdler] = [await site.open(t, `/?show=${show.id}`), await site.open(t, `/?show=${show.id}`)];
  for (const page of [buyer, dawdler]) await enter(page).then(() => seats(page));
  await reserve(buyer, 1);
  await checkOut(buyer);
  await edit(show, { queue_turn_seconds: 1 });
  await wakeTo(dawdler, "Your turn is over");
  await button(dawdler, "Queue again").waitFor();
  await buyer.goto(`/?show=${show.id}`);
  await seats(buyer);
  await reserve(buyer, 2);
  await total(buyer, "€50.00");
});

test("other pages tell of a turn, which names an older basket's deadline and ends on selling out", async (t) => {
  const show = await site.createShow({ ...PAUSED, plan: { seats: rows(1, 2) }, waiting_list: true });
  const other = await site.createShow();
  const page = await site.open(t, `/?show=${show.id}`, PHONE);
  await enter(page);
  await page.getByText("You are next").waitFor();
  await page.getByRole("link", { name: "What’s on" }).click();
  await page.getByRole("link", { name: "Back to the queue" }).waitFor();
  await page.goto(`/?show=${other.id}`);
  await seats(page);
  await reserve(page, 1);
  await page.getByRole("link", { name: "Back to the queue" }).waitFor();
  await checkOut(page);
  await page.getByRole("link", { name: "Back to the queue" }).waitFor();
  await edit(show, FAST);
  await wakeTo(page, "It is your turn");
  assert.match(await page.title(), /^It is your turn/);
  await assertAccessible(page);
  await page.getByRole("link", { name: "Choose your tickets" }).click();
  await page.getByText(/your basket, which is kept only until \d/).waitFor();
  assert.equal(await page.getByRole("complementary", { name: "Waiting room" }).count(), 0);

  await seats(page);
  await site.sell(show, [1, 2]);
  await heading(page, "Sold out");
  await page.getByRole("region", { name: "Waiting room" }).getByRole("textbox", { name: /email/i }).waitFor();
  await total(page, "€25.00");
});

test("a lapsed basket is offered again only while the turn lasts", async (t) => {
  const show = await site.createShow(FAST);
  const page = await site.open(t, `/?show=${show.id}`);
  await enter(page).then(() => seats(page));
  await reserve(page, 1);
  const { id } = await page.evaluate(() => JSON.parse(localStorage.getItem("boxoffice.cart")));
  const cart = await site.api("GET", `/v1/carts/${id}`);
  await page.route(`**/v1/carts/${id}`, (route) => route.fulfill({ json: { ...cart, status: "expired" } }));
  await page.reload();
  await button(page, /^Try again for/).waitFor();
  await edit(show, { queue_turn_seconds: 1 });
  await wakeTo(page, "Your turn is over");
  await button(page, /^Try again for/).waitFor({ state: "hidden" });
});

test("a package needs a turn for each date, and an access code none before the start", async (t) => {
  const shows = await createDates(site, [FAST, FAST, { ...LATER, ...FAST, waiting_list: true }]);
  const season = await createPackage(site, shows.slice(0, 2));
  await site.api("POST", "/v1/access-codes", { code: "FRIEND", show_id: shows[2].id, uses: 1 });
  const page = await site.open(t, `/?show=${shows[2].id}#code=FRIEND`);
  await seats(page);
  await reserve(page, 1);
  await button(page, "Enter the waiting room").waitFor();
  assert.equal(await page.getByText("Nothing suitable?").count(), 0);
  await edit(shows[2], { sales_start: null });
  await wakeTo(page, "you can pay for them without queuing");

  await page.goto(`/?package=${season.id}`);
  await enter(page);
  await heading(page, "It is your turn");
  await assertAccessible(page);
  assert.equal(await page.getByRole("application").count(), 0);
  await enter(page);
  await seats(page);
  await reserve(page, 2);
  await total(page, "€65.00");
});

test("a draw that does not add up is said so, however many were in it", async (t) => {
  const show = await site.createShow(PAUSED);
  const page = await site.open(t, `/?show=${show.id}`);
  await enter(page);
  await heading(page, "You are in the queue");
  const [real, drawn] = [await queue(show), 20_000];
  const lot = (number) => createHash("sha256").update(`${real.seed}:${drawn}:${number}`).digest("hex");
  const own = lot((await entryOf(page, show)).number);
  const place = 1 + Array.from({ length: drawn }, (_, index) => lot(index + 1)).filter((it) => it < own).length;
  for (const [forged, verdict] of [
    [{ drawn }, place === 1 ? "Your place is right" : `gives you place ${place.toLocaleString("en")}, but`],
    [{ seed: "another" }, "the seed does not match"],
  ]) {
    await page.route("**/queue", (route) => route.fulfill({ json: { ...real, ...forged } }));
    await page.reload();
    await page.getByText("Check my place").click();
    await page.getByText(verdict).waitFor();
  }
  await page.addInitScript(() => Object.defineProperty(crypto, "subtle", { value: undefined }));
  await page.reload();
  await page.getByText("Check my place").click();
  await page.getByText("This browser cannot do the check").waitFor();
});

test("a page asks more often as its turn comes nearer", async () => {
  const { pollSeconds } = await import("../../web/shop/room/pace.js");
  const open = (ahead, per_minute, random = 0.5) =>
    pollSeconds({ state: "open", admitted_through: 7, per_minute }, 7 + ahead, 0, random);
  const early = (seconds) => pollSeconds({ state: "countdown", opens_at: new Date(1000 * seconds) }, 1, 0, 0.5);
  assert.deepEqual([open(1, 600), open(1000, 6000), open(1000, 60), open(500, 0), open(1e6, 60)], [2, 5, 12, 7, 30]);
  assert.deepEqual([early(1), early(20), early(600), open(1e6, 60, 0)], [2, 10, 30, 24]);
});
