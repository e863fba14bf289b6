// Orders for several dates in the console: baskets, subscriptions and renewals.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, inShort, openConsole, payFor, press, readOrder, see, type, visit } from "./console-support.js";
import { assertAccessible, eventually, PHONE, rows, useSite } from "./support.js";

const site = useSite();
const YEAR = new Date().getFullYear() + 2;

const createDates = (titles, year = YEAR) =>
  Promise.all(
    titles.map((title, index) =>
      site.createShow({ title, starts_at: `${year}-06-1${index}T19:30:00`, plan: { seats: rows(1, 4) } }),
    ),
  );

function createPackage(title, shows) {
  const prices = [{ category: "Standard", amount: 8000 }];
  return site.api("POST", "/v1/packages", { title, show_ids: shows.map(({ id }) => id), prices });
}

const checkOut = (cart) =>
  site.api("POST", `/v1/carts/${cart.id}/checkout`, { buyer: { name: "Ada" } }, { ifMatch: "*" });

test("a subscription's dates fold, one is refunded whole at its share, and its renewal links back", async (t) => {
  const shows = await createDates(["Hamlet", "Lear", "Othello", "Macbeth"]);
  const season = await createPackage("Tragedies", shows);
  const cart = await site.api("POST", "/v1/carts", { show_id: shows[0].id });
  await site.api("POST", `/v1/carts/${cart.id}/holds/package`, { package_id: season.id, seat_ids: [1, 2] });
  const order = await checkOut(cart);
  await payFor(site, order, "cash");

  const page = await openConsole(site, t, "/orders", PHONE);
  await see(page, /8 tickets.*Subscription.*4 dates, from Hamlet/);
  const asked = [];
  page.on("request", (request) => request.url().includes("/v1/shows") && asked.push(request.url()));
  await follow(page, "Ada");
  await see(page, /Tragedies: 2 subscriptions.*4 dates.*€160.00/);
  assert.equal(asked.length, 1);
  await page.locator("summary", { hasText: "Lear" }).click();
  assert.equal(await page.getByRole("link", { name: /^Move/ }).count(), 2);
  await assertAccessible(page);

  await press(page, "Refund");
  await page.getByLabel("Some tickets").check();
  const subscription = page.getByRole("checkbox", { name: /4 dates$/ }).first();
  await subscription.check();
  await see(page, /€80.00 to hand back in cash.*4 tickets on 4 dates will stop working/);
  await subscription.uncheck();
  await page.getByRole("checkbox", { name: /^Lear/ }).check();
  await see(page, /€40.00 to hand back in cash.*2 tickets will stop working/);
  await assertAccessible(page);
  await press(page, "Make the refund");
  await press(page, "Understood");
  await see(page, /Taken back: .*\(Lear/);
  assert.deepEqual(inShort((await readOrder(site, order)).refunds), ["cash 4000"]);
  assert.match(await page.locator("details[open]").innerText(), /Lear.*2 void/s);

  const next = await createPackage("Comedies", await createDates(["Tempest", "Errors"], YEAR + 1));
  const renewals = `/v1/packages/${next.id}/renewals`;
  await site.api("POST", renewals, { from_package_id: season.id, expires_at: `${YEAR}-12-01T00:00:00Z` });
  const offers = async () => (await site.api("GET", renewals)).items;
  await eventually(async () => (await offers()).map(({ status }) => status), ["offered"]);
  await visit(page, `/orders/${(await offers())[0].order_id}`);
  await see(page, "The renewal was offered: 4 tickets on 2 dates, €160.00.");
  await follow(page, "Last season's order");
  await see(page, `Order ${order.reference}`);
});

test("an unpaid order that loses a show says so, and reviving names the date in the way", async (t) => {
  const [first, second, third] = await createDates(["Giselle", "Coppélia", "Sylvia"]);
  const cart = await site.hold(first, [1]);
  await site.api("POST", `/v1/carts/${cart.id}/holds`, { show_id: second.id, seat_ids: [2] });
  await site.api("POST", `/v1/carts/${cart.id}/holds`, { show_id: third.id, seat_ids: [3] });
  const order = await checkOut(cart);
  await site.api("POST", `/v1/shows/${first.id}/cancel`, {}, { ifMatch: "*" });
  await eventually(async () => (await readOrder(site, order)).total, 5000);

  const page = await openConsole(site, t, `/orders/${order.id}`);
  await see(page, /Giselle.* was cancelled before this order was paid. That took 1 ticket and €25.00 off it./);
  await see(page, /Giselle.* was cancelled, which took 1 ticket and €25.00 off the order./);
  assert.doesNotMatch(await page.locator("main").innerText(), /refund/i);
  await press(page, "Invoice");
  await type(page, "Due by", `${YEAR}-06-11T20:00`);
  await see(page, "That is after the first show begins");

  const soon = { expires_at: new Date(Date.now() + 500) };
  await site.api("PATCH", `/v1/orders/${order.id}`, soon, { ifMatch: "*" });
  await eventually(async () => (await readOrder(site, order)).status, "expired");
  await press(page, "Issue the invoice");
  await site.sell(third, [2, 3]);
  await press(page, "Revive order");
  await press(page, "Revive");
  await see(page, /^[^(]*3 \(Sylvia[^)]*\) can no longer be had/);
});
