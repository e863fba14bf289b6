// The order page for several dates: baskets, subscriptions and offers to renew.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ADA, atTheDesk, button, comeBack, heading, openLink, pay, seatIds } from "./shop-support.js";
import { PHONE, assertAccessible, eventually, useSite } from "./support.js";

const site = useSite();
const YEAR = new Date().getFullYear() + 2;

/** A package of these plays, on the first days of June, at €20 a date. */
async function createSeason(title, plays) {
  const starts = (index) => `${YEAR}-06-0${index + 1}T19:30:00`;
  const shows = await Promise.all(plays.map((title, index) => site.createShow({ title, starts_at: starts(index) })));
  const prices = [{ category: "Standard", amount: 2000 * plays.length }];
  const show_ids = shows.map(({ id }) => id);
  return { ...(await site.api("POST", "/v1/packages", { title, show_ids, prices })), shows };
}

async function subscribe(season, seat_ids) {
  const { id } = await site.api("POST", "/v1/carts", { show_id: season.show_ids[0] });
  await site.api("POST", `/v1/carts/${id}/holds/package`, { package_id: season.id, seat_ids });
  return site.api("POST", `/v1/carts/${id}/checkout`, { buyer: ADA }, { ifMatch: "*" });
}

test("a subscription is one price, its tickets go by date, and it opens without a network", async (t) => {
  const season = await createSeason("Greeks", ["Ajax", "Medea", "Ion", "Helen", "Electra"]);
  const order = await subscribe(season, [1]);
  await atTheDesk(site, order, "payments", { method: "cash" });
  const page = await site.open(t, "/order", PHONE);
  const asked = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await page.clock.setFixedTime(new Date(`${YEAR}-06-02T12:00:00Z`));
  await page.route("**/v1/shop", async (route) => {
    const shop = await (await route.fetch()).json();
    await route.fulfill({ json: { ...shop, now: `${YEAR}-06-02T12:00:00Z` } });
  });
  await page.goto((await site.api("GET", `/v1/orders/${order.id}/link`)).url);
  await page.getByRole("row", { name: /^Stalls, row A, seat 1 .* €100.00$/ }).waitFor();
  assert.equal(await page.title(), "You’re booked\u00a0· Greeks");
  assert.deepEqual(asked.filter((path) => path.startsWith("/v1/shows")), []);
  const dates = page.getByRole("list", { name: "Tickets" }).locator("summary strong");
  assert.deepEqual(await dates.allTextContents(), ["Medea", "Ion", "Helen", "Electra"]);
  await page.getByText("Past dates (1)").waitFor();
  const unfolded = page.locator(".ticket").locator("visible=true");
  assert.match(await unfolded.textContent(), /Medea.*€20.00 as part of Greeks/);

  await dates.getByText("Electra").click();
  await site.api("POST", `/v1/shows/${season.shows[2].id}/cancel`);
  await eventually(async () => (await site.api("GET", `/v1/orders/${order.id}`)).refunds.length, 1);
  await comeBack(page);
  await page.getByText(/Ion on .* has been cancelled. Your refund for that is €20.00.* still valid/).waitFor();
  await page.getByText("4 of 5 dates remain").waitFor();
  assert.deepEqual(await unfolded.locator("h2").allTextContents(), ["Medea", "Electra"]);

  await eventually(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), true);
  await page.unrouteAll();
  await page.context().setOffline(true);
  await page.context().route("**", (route) => route.abort());
  await page.reload();
  await heading(page, "Greeks");
  await unfolded.getByAltText(/^QR code/).first().evaluate((image) => image.decode());
  await assertAccessible(page);
});

test("an unpaid order names the show that it has lost, and is paid at the lower total", async (t) => {
  const [late, early] = await Promise.all([
    site.createShow({ title: "Ajax", starts_at: `${YEAR}-07-01T19:30:00` }),
    site.createShow({ title: "Medea" }),
  ]);
  const cart = await site.hold(late, [1]);
  await site.api("POST", `/v1/carts/${cart.id}/holds`, { show_id: early.id, seat_ids: [1, 2] });
  const order = await site.api("POST", `/v1/carts/${cart.id}/checkout`, { buyer: ADA }, { ifMatch: "*" });
  await site.api("POST", `/v1/shows/${late.id}/cancel`);
  await eventually(async () => (await site.api("GET", `/v1/orders/${order.id}`)).total, 5000);
  const page = await openLink(site, t, order);
  await page.getByText(/Ajax on .* has been cancelled. Your total has come down to €50.00/).waitFor();
  await page.getByRole("row", { name: /^Cancelled, so not charged Ajax.* -€25.00/ }).waitFor();
  assert.deepEqual(await page.locator(".receipt h2").allTextContents(), ["Medea", "Ajax"]);
  await button(page, "Pay €50.00").waitFor();
  await pay(page);
  assert.deepEqual(await page.locator(".ticket h2").allTextContents(), ["Medea", "Medea"]);
});

test("an offer to renew has a date for a deadline, and can be paid or declined", async (t) => {
  const [last, next] = [await createSeason("Old", ["Ajax", "Ion"]), await createSeason("New", ["Helen", "Medea"])];
  for (const seats of [[1, 3], [2, 4]]) {
    await atTheDesk(site, await subscribe(last, seats), "payments", { method: "cash" });
  }
  await site.sell(next.shows[0], [3, 4]);
  const path = `/v1/packages/${next.id}/renewals`;
  await site.api("POST", path, { from_package_id: last.id, expires_at: `${YEAR}-01-31T17:00:00Z` });
  const offers = async () => (await site.api("GET", path)).items.flatMap(({ order_id }) => order_id ?? []);
  await eventually(async () => (await offers()).length, 2);
  const [declined, taken] = await offers();

  const page = await openLink(site, t, { id: declined });
  await heading(page, "Renew your subscription");
  await page.getByText(/we cannot offer you Stalls, row A, seat [34] again/).waitFor();
  await page.getByText(/keeping your seats until .* 31 Jan \d{4}, 18:00/).waitFor();
  assert.deepEqual(await page.locator(".season li > :first-child").allInnerTexts(), ["Helen", "Medea"]);
  assert.equal(await page.getByRole("timer").count(), 0);
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "I do not want to renew").click();
  await heading(page, "Your subscription was not renewed");
  assert.equal((await seatIds(site, next.shows[1], "held")).length, 1);
  assert.equal(await page.getByRole("link", { name: "Choose again" }).getAttribute("href"), `/?package=${next.id}`);

  await page.goto((await site.api("GET", `/v1/orders/${taken}/link`)).url);
  await button(page, "Pay €40.00").click();
  await heading(page, "Your subscription is renewed");
});
