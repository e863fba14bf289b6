// Finding, refunding and moving orders.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, heading, onMap, openConsole, press, retell, see, type, visit } from "./console-support.js";
import { assertAccessible, useSite } from "./support.js";

const site = useSite();
const read = (order) => site.api("GET", `/v1/orders/${order.id}`);

test("an order is found, one ticket refunded and another moved to a later date", async (t) => {
  const [show, later] = [await site.createShow(), await site.createShow({ title: "Extra night" })];
  await site.sell(show, [9]);
  await site.sell(later, [1]);
  const order = await site.sell(show, [1, 2], { name: "Zoë Quill" });
  const page = await openConsole(site, t, "/orders");
  await type(page, "Name, email, phone or reference", "quill");
  await page.getByRole("link", { name: "Ada Buyer" }).first().waitFor({ state: "detached" });
  await follow(page, "Zoë Quill");

  await press(page, "Refund");
  await page.getByLabel("Some tickets").check();
  await page.getByRole("checkbox").first().check();
  await see(page, "€25.00 to hand back in cash. 1 ticket will stop working.");
  await press(page, "Make the refund");
  await see(page, "Refunded: €25.00");
  await press(page, "Understood");

  await follow(page, `Move: ${order.tickets[1].label}`);
  const map = await page.getByRole("application").elementHandle();
  await page.getByRole("combobox").selectOption(later.id);
  await map.waitForElementState("hidden");
  await onMap(page, "End", "Enter");
  await see(page.locator(".two-lines", { hasText: /^To / }), later.title);
  await press(page, "Move ticket");
  await see(page, "The ticket keeps its code.");

  const { tickets, amount_refunded: refunded } = await read(order);
  assert.deepEqual([refunded, tickets[0].status], [2500, "void"]);
  assert.deepEqual([tickets[1].show_id, tickets[1].seat_id, tickets[1].code], [later.id, 10, order.tickets[1].code]);

  await visit(page, `/takings?show=${show.id}`);
  assert.deepEqual(await page.getByRole("definition").allTextContents(), ["€50.00", "€25.00", "€25.00"]);
});

test("a refund whose answer is lost is made once, however often it is tried", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  const refund = async (amount) => {
    await press(page, "Refund");
    await page.getByLabel("An amount").check();
    await type(page, "Amount in EUR", amount);
    await page.getByRole("button", { name: "Make the refund" }).dblclick();
  };
  await page.route("**/refunds", (route) => route.fetch().then(() => route.abort()));
  await refund("5");
  await see(page, "may have been done all the same");
  await page.unrouteAll({ behavior: "wait" });

  await type(page, "Amount in EUR", "6");
  await press(page, "Make the refund");
  await see(page.getByRole("dialog"), /What you tried after it was not done. Now pay Ada Buyer .* €5.00 in cash./);
  await press(page, "Understood");
  assert.equal((await read(order)).amount_refunded, 500);

  // Having seen the first, staff may give the same again.
  await refund("5");
  await see(page, "€10.00");
  assert.equal((await read(order)).amount_refunded, 1000);
});

test("tickets are reissued, a buyer erased and an unpaid order cancelled", async (t) => {
  const show = await site.createShow();
  const [order, unpaid] = [await site.sell(show, [1]), await site.order(show, [2])];
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Reissue");
  await press(page.getByRole("dialog"), "Reissue");
  await see(page, "The tickets are reissued.");
  await press(page, "Erase details");
  await press(page, "Erase");
  await see(page, "No email address");
  const after = await read(order);
  assert.notEqual(after.tickets[0].code, order.tickets[0].code);
  assert.deepEqual(after.buyer, { name: null, email: null });

  await visit(page, `/orders/${unpaid.id}`);
  await press(page, "Cancel order");
  await press(page, "Cancel the order");
  await see(page, "The order is cancelled.");
  assert.equal((await read(unpaid)).status, "cancelled");
});

async function refundFive(page) {
  await press(page, "Refund");
  await page.getByLabel("An amount").check();
  await type(page, "Amount in EUR", "5");
  await press(page, "Make the refund");
}

test("a desk that acts on a stale view is shown the order afresh, and nothing is done", async (t) => {
  const show = await site.createShow();
  const [order, unpaid] = [await site.sell(show, [1]), await site.order(show, [2])];
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { amount: 500 });
  await refundFive(page);
  await see(page, "This has changed since you opened it");
  await see(page, "Refund of €5.00");
  assert.deepEqual([await page.getByRole("dialog").count(), (await read(order)).amount_refunded], [0, 500]);

  const edit = (path, body) => site.api("PATCH", path, body, { ifMatch: "*" });
  await visit(page, `/orders/${unpaid.id}`);
  await press(page, "Cancel order");
  await edit(`/v1/orders/${unpaid.id}`, { buyer: { name: "On her way" } });
  await press(page, "Cancel the order");
  await see(page, "On her way");
  assert.equal((await read(unpaid)).status, "pending");

  await visit(page, `/shows/${show.id}`);
  await press(page, "Cancel show");
  await page.getByLabel("I understand").check();
  await edit(`/v1/shows/${show.id}`, { title: "Saved after all" });
  await press(page, "Cancel the show");
  await heading(page, "Saved after all").waitFor();
  assert.equal((await site.api("GET", `/v1/shows/${show.id}`)).status, "on_sale");
});

test("a refund that has only been confirmed meanwhile does not stop the next", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { amount: 100 });
  const page = await openConsole(site, t, "/");
  await retell(page, order, (json) => ([json.etag, json.refunds[0].status] = ['"1"', "pending"]));
  await visit(page, `/orders/${order.id}`);
  await refundFive(page);
  await see(page, "Refunded: €5.00");
  assert.equal((await read(order)).amount_refunded, 600);
});

async function stolenOrder(buyer) {
  const order = await site.sell(await site.createShow(), [1], buyer);
  const { token } = await site.api("GET", `/v1/orders/${order.id}/link`);
  const steal = (email) =>
    site.api("PATCH", `/v1/orders/${order.id}`, { buyer: { email } }, { credential: token, ifMatch: "*" });
  await steal("eve@example.org");
  return { order, steal };
}

test("reissuing shows that the address was changed by the link, and puts the old one back", async (t) => {
  const { order, steal } = await stolenOrder();
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Reissue");
  const dialog = page.getByRole("dialog");
  await see(dialog, "changed from ada@example.org by someone with the order's link");
  await assertAccessible(page);
  assert.equal(await dialog.getByRole("radio", { checked: true }).count(), 0);
  await dialog.getByLabel("ada@example.org (at purchase)").check();
  await steal("eve@example.com");
  await press(dialog, "Reissue");
  await see(page, "The tickets are reissued.");
  const after = await read(order);
  assert.equal(after.buyer.email, "ada@example.org");
  assert.notEqual(after.tickets[0].code, order.tickets[0].code);
});

test("tickets that were sold without an address are not reissued to one that the link added", async (t) => {
  const { order } = await stolenOrder({ email: null });
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Reissue");
  await page.getByLabel("Another, or none").check();
  await press(page.getByRole("dialog"), "Reissue");
  await see(page, "The tickets are reissued.");
  assert.equal((await read(order)).buyer.email, null);
});
