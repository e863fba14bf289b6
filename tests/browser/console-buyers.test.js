// A buyer's phone, language and consent, and finding one who has bought before.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, openConsole, press, readOrder, see, type, visit } from "./console-support.js";
import { assertAccessible, eventually, useSite } from "./support.js";

const site = useSite();
const patch = (order, body) => site.api("PATCH", `/v1/orders/${order.id}`, body, { ifMatch: "*" });

test("the counter finds a returning buyer by keyboard, and the next sale starts blank", async (t) => {
  const [earlier, show] = await Promise.all([site.createShow({ title: "The Tempest" }), site.createShow()]);
  await site.sell(earlier, [1], { name: "Kim Roth", email: "KIM@example.org", phone: "+49 30 5550" });
  await site.sell(earlier, [2], { name: "Kim Roth", phone: "0171 555" });
  await site.sell(earlier, [3], { name: "kim roth", phone: "0171-555" });
  await site.sell(earlier, [4], { name: "Kim Roth", email: "roth@example.org" });
  const latest = await site.order(earlier, [5], { name: "Kim Roth", email: "kim@example.org" });
  await patch(latest, { locale: "de-AT", marketing_consent: true });
  const changed = await site.order(earlier, [7], { name: "Kim Roth", email: "kim@example.org" });
  await site.api("POST", `/v1/orders/${changed.id}/reopen`);
  await site.sell(earlier, [6], { name: "Kit Other" });
  const page = await openConsole(site, t, `/counter/${show.id}`);
  const options = page.getByRole("listbox").getByRole("option");
  const consent = page.getByLabel("Consents to marketing");
  const sell = async () => {
    await press(page, "Cash");
    await see(page, "Sold:");
    const [order] = (await site.api("GET", `/v1/orders?show_id=${show.id}`)).items;
    return [order.buyer, order.locale, order.marketing_consent];
  };
  await press(page, "Add");
  await consent.check();
  await press(page, "Cash");
  await see(page, "Needs an email address");

  const slow = new Promise((resolve) => page.route(/orders\?q=Kit/, resolve));
  await type(page, "Name", "Kit");
  const overtaken = await slow;
  await type(page, "Name", "roth");
  await eventually(() => options.count(), 3);
  await Promise.all([page.waitForEvent("requestfinished"), overtaken.continue()]);
  await assertAccessible(page);
  assert.match(await options.first().innerText(), /kim@example.org.*The Tempest.*12 Jun.*Unpaid.*The Tempest.*Paid/s);
  assert.doesNotMatch(await options.first().innerText(), /Cancelled/);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await see(page, "Earlier orders");
  assert.deepEqual(await page.getByRole("option", { name: "German" }).allTextContents(), ["German"]);
  assert.deepEqual(await sell(), [{ name: "Kim Roth", email: "kim@example.org", phone: "+49 30 5550" }, "de-AT", true]);

  await press(page, "Add");
  await type(page, "Phone", "0171555");
  await eventually(() => options.count(), 1);
  assert.deepEqual(await sell(), [{ name: null, email: null, phone: "0171555" }, null, false]);

  await visit(page, `/shows/${show.id}/messages`);
  await see(page, "This box office sends no email");
});

test("consent ends with its address, and is withdrawn for all of an address's orders", async (t) => {
  const show = await site.createShow();
  const buyer = { name: "Lee Park", email: "lee@example.org" };
  const orders = await Promise.all([1, 2, 3].map((seat) => site.order(show, [seat], buyer)));
  for (const order of orders) await patch(order, { marketing_consent: true });
  const consents = () => Promise.all(orders.map(async (order) => (await readOrder(site, order)).marketing_consent));
  const page = await openConsole(site, t, `/orders/${orders[0].id}`);
  await see(page, "Consent given");
  await press(page, "Edit buyer");
  await type(page, "Email", "park@example.org");
  await see(page, "A new address starts without consent");
  await type(page, "Phone", "+44 (0)20 7946 0000 ext. 12");
  await page.getByLabel("Language of emails").selectOption("en");
  await assertAccessible(page);
  await press(page, "Save");
  await see(page, /phone number was changed.*language of the buyer's mail.*ended with the old address/);
  assert.equal(await page.getByRole("link", { name: "7946" }).getAttribute("href"), "tel:+442079460000");
  assert.deepEqual(await consents(), [false, true, true]);

  await visit(page, `/orders/${orders[1].id}`);
  await press(page, "Edit buyer");
  await page.getByLabel("Consents to marketing").uncheck();
  await press(page, "Save");
  await see(page, "Consent to marketing was withdrawn.");
  assert.deepEqual(await consents(), [false, false, false]);
  await follow(page, "Find this buyer's other orders");
  await see(page, orders[2].reference);
});
