// The waiting list: joining it, and an entry's page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { mailSink } from "./audience-support.js";
import {
  ADA, applyCode, button, checkOut, comeBack, heading, openShow, pay, reserve, reserved, RISING_PRICES, seatIds,
} from "./shop-support.js";
import { assertAccessible, eventually, loseAnswers, MARKUP, PHONE, rows, useSite } from "./support.js";

const sink = await mailSink();
const site = useSite(["--test-payments", ...sink.flags]);

const listed = (fields) => site.createShow({ waiting_list: true, plan: { seats: rows(1, 2) }, ...fields });
const enter = (show, email, fields) =>
  site.api("POST", `/v1/shows/${show.id}/waiting-list`, { email, quantity: 2, ...fields });
const statusOf = async (entry) => (await site.api("GET", `/v1/waiting-list/${entry.id}`)).status;
const pathOf = (link) => link.slice(link.indexOf("/?waiting"));
const letGo = (cart) => site.api("DELETE", `/v1/carts/${cart.id}`, undefined, { ifMatch: "*" });
const answer = (page, isYes) => page.once("dialog", (dialog) => (isYes ? dialog.accept() : dialog.dismiss()));

async function offerOf(show, email) {
  const entry = await enter(show, email);
  await eventually(() => statusOf(entry), "offered");
  return entry;
}

test("a buyer joins for a full house, confirms, is made an offer, and buys it beside another basket", async (t) => {
  const [show, other] = [await listed({ title: MARKUP, prices: RISING_PRICES }), await site.createShow()];
  await site.api("POST", "/v1/promo-codes", { code: "PATIENT", percent: 20, uses: 5, show_id: show.id });
  const rival = await site.hold(show, [1, 2]);
  const page = await site.open(t, `/?show=${show.id}`, PHONE);
  await page.getByLabel("Your email address").fill("ada@example.org");
  await button(page, "Join the waiting list").click();
  await page.getByText("Check your email at ada@example.org").waitFor();
  await assertAccessible(page);
  const mail = () => sink.mails.find(({ to }) => to === "ada@example.org");
  await eventually(() => Boolean(mail()), true);
  const [path] = mail().text.match(/\/\?waiting#[\w.-]+/);

  await page.goto(path);
  await page.getByText("2 places together").waitFor();
  await assertAccessible(page);
  assert.equal((await site.api("GET", `/v1/shows/${show.id}/waiting-list`)).items[0].status, "unconfirmed");
  await site.api("PATCH", `/v1/shows/${show.id}`, { max_seats_per_buyer: 1 }, { ifMatch: "*" });
  await button(page, "Confirm").click();
  await page.getByText(/can have 1 ticket.* so you are not on the list/).waitFor();
  await site.api("PATCH", `/v1/shows/${show.id}`, { max_seats_per_buyer: null }, { ifMatch: "*" });
  await button(page, "Confirm").click();
  await page.getByText("Nobody is ahead of you.").waitFor();
  await letGo(rival);
  await eventually(async () => (await site.api("GET", `/v1/shows/${show.id}/waiting-list`)).items[0].status, "offered");
  await comeBack(page);
  await heading(page, "We have places for you");
  await assertAccessible(page);

  await page.goto(`/?show=${other.id}`);
  await page.getByText("30 seats available").waitFor();
  await reserve(page, 1);
  await page.goto(path);
  await page.getByText("What is in your basket stays there").waitFor();
  await button(page, "Buy these tickets").click();
  await page.getByRole("timer").getByText(/^Until /).waitFor();
  assert.equal(await page.getByLabel("Email").inputValue(), "ada@example.org");
  await page.getByLabel(/^Ticket type for .*seat 1/).selectOption("Adult");
  await assertAccessible(page);
  await checkOut(page);
  await page.getByText(/kept for you until .*\d:\d\d.* come back to this page/).waitFor();
  await page.getByRole("link", { name: "Change tickets, code or details" }).click();
  await heading(page, "You have taken up this offer");
  await applyCode(page, "PATIENT");
  await checkOut(page);
  await button(page, "Pay €28.00").waitFor();
  await pay(page);
  await page.goto(path);
  await page.getByRole("link", { name: "See your tickets" }).waitFor();
  await page.goto("/?basket");
  await eventually(() => reserved(page).allTextContents(), ["Stalls, row A, seat 1"]);
});

test("the list is folded away until no seats together are found, and then asks for those", async (t) => {
  const { id: production_id } = await site.api("POST", "/v1/productions", { title: "Twelfth Night" });
  const seats = rows(2, 2).map((seat, at) => ({ ...seat, accessible: at === 0, category: at < 2 ? "Front" : "Back" }));
  const prices = [{ category: "Front", amount: 3000 }, { category: "Back", amount: 2000 }];
  const show = await listed({ production_id, prices, plan: { seats }, max_seats_per_buyer: 4 });
  const page = await openShow(site, t, show);
  const [finder, form] = ["Best seats together", "Waiting list"].map((name) => page.getByRole("form", { name }));
  await page.getByText("Nothing suitable?").waitFor();
  assert.equal(await form.isVisible(), false);
  await finder.getByLabel("How many").selectOption("3");
  await finder.getByLabel("Price").selectOption("Front");
  await finder.getByLabel("With a wheelchair place").check();
  await button(page, "Find best seats").click();
  await button(page, "Wait for places to come free").click();
  await page.keyboard.type("bea@example.org");
  await form.getByLabel("Any date").check();
  assert.equal(await form.getByLabel("Places together").locator("option").count(), 4);
  const refusal = { status: 429, json: { code: "rate_limited" } };
  await page.route("**/waiting-list", (route) => route.fulfill(refusal), { times: 1 });
  await button(page, "Join the waiting list").click();
  await page.getByText("can wait for only so many places").waitFor();
  const sent = page.waitForRequest("**/waiting-list");
  await button(page, "Join the waiting list").click();
  await page.getByText("Check your email").waitFor();
  const party = { quantity: 3, category: "Front", accessible_quantity: 1, any_date: true };
  assert.deepEqual((await sent).postDataJSON(), { email: "bea@example.org", locale: "en-GB", ...party });

  // Another date can still suit, so one that is cancelled does not end the wait.
  const later = await listed({ production_id });
  const thisDate = await enter(show, "flo@example.org", { quantity: 3 });
  await page.goto(pathOf((await enter(show, "bea@example.org", party)).link));
  await site.api("POST", `/v1/shows/${show.id}/cancel`);
  await page.reload();
  await heading(page, "You are on the list");
  await site.api("POST", `/v1/shows/${later.id}/cancel`);
  await comeBack(page);
  await page.getByText("This performance has been cancelled.").waitFor();
  await eventually(() => statusOf(thisDate), "lapsed");
  const ended = await site.open(t, pathOf(thisDate.link));
  await heading(ended, "No places can be offered");
});

test("an offer for any date outlives its show, and is given up also after a change to its order", async (t) => {
  const { id: production_id } = await site.api("POST", "/v1/productions", { title: "The Tempest" });
  const [show, later] = [await listed({ production_id }), await listed({ production_id })];
  const rival = await site.hold(later, [1, 2]);
  const entry = await enter(show, "gil@example.org", { any_date: true });
  await eventually(() => statusOf(entry), "offered");
  const page = await site.open(t, pathOf(entry.link));
  await heading(page, "We have places for you");
  await site.api("POST", `/v1/shows/${show.id}/cancel`);
  await eventually(() => statusOf(entry), "waiting");
  await comeBack(page);
  await heading(page, "You are on the list");
  await letGo(rival);
  await eventually(() => statusOf(entry), "offered");
  await comeBack(page);
  await button(page, "Buy these tickets").click();
  await checkOut(page);

  const { cart } = await site.api("GET", `/v1/waiting-list/${entry.id}`);
  await site.api("POST", `/v1/orders/${cart.order_id}/reopen`, undefined, { credential: cart.token });
  await page.goto(pathOf(entry.link));
  answer(page, true);
  await button(page, "No thanks").click();
  await heading(page, "This offer has ended");
  await page.reload();
  await heading(page, "This offer has ended");
});

test("an offer is given up only on purpose, passes to the next, and opens on a second device", async (t) => {
  const show = await listed();
  const first = await offerOf(show, "cy@example.org");
  const [second, third] = [await enter(show, "di@example.org"), await enter(show, "ed@example.org")];
  const page = await site.open(t, pathOf(third.link));
  await page.getByText("1 request is ahead of yours.").waitFor();
  await loseAnswers(page, (url) => url.pathname.endsWith(third.id), 1);
  answer(page, true);
  await button(page, "Leave the list").click();
  await heading(page, "You have left the list");
  await page.reload();
  await heading(page, "We cannot find that request");

  await page.goto(pathOf(first.link));
  await button(page, "Buy these tickets").click();
  answer(page, false);
  await button(page, /^Remove .*seat 1/).click();
  assert.deepEqual(await seatIds(site, show, "held"), [1, 2]);
  answer(page, true);
  await button(page, "No thanks").click();
  await heading(page, "This offer has ended");
  await page.getByRole("link", { name: "join again" }).waitFor();

  await eventually(() => statusOf(second), "offered");
  await page.goto(pathOf(second.link));
  await button(page, "Buy these tickets").click();
  const phone = await site.open(t, pathOf(second.link), PHONE);
  await button(phone, "Buy these tickets").click();
  await checkOut(phone);
  await comeBack(page);
  await eventually(() => page.getByLabel("Email").inputValue(), ADA.email);
  await page.getByLabel("Email").fill("somebody@example.org");
  await page.reload();
  assert.equal(await page.getByLabel("Email").inputValue(), ADA.email);
  await page.getByRole("link", { name: "Pay or cancel it" }).click();
  await pay(page);
});
