// Finding, refunding and moving orders.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, onMap, openConsole, press, see, type, visit } from "./console-support.js";
import { useSite } from "./support.js";

const site = useSite();
const read = (order) => site.api("GET", `/v1/orders/${order.id}`);

test("an order is found, one ticket refunded and another moved to a later date", async (t) => {
  const [show, later] = [await site.createShow(), await site.createShow({ title: "Extra night" })];
  await site.sell(show, [9]);
  await site.sell(later, [1]);
  const order = await site.sell(show, [1, 2], { name: "Zoë Quill" });
  const page = await openConsole(site, t, "/orders");
  await type(page, "Name, email or reference", "quill");
  await page.getByRole("link", { name: "Ada Buyer" }).first().waitFor({ state: "detached" });
  await follow(page, "Zoë Quill");

  await press(page, "Refund");
  await page.getByLabel("Some tickets").check();
  await page.getByRole("checkbox").first().check();
  await see(page, "€25.00 to hand back in cash. 1 ticket will stop working.");
  await press(page, "Make the refund");
  await see(page, "Refunded: €25.00");

  await follow(page, `Move: ${order.tickets[1].label}`);
  const map = await page.getByRole("application").elementHandle();
  await page.getByRole("combobox").selectOption(later.id);
  await map.waitForElementState("hidden");
  await onMap(page, "End", "Enter");
  await press(page, "Move ticket");
  await see(page, "The ticket keeps its code.");

  const { tickets, amount_refunded: refunded } = await read(order);
  assert.deepEqual([refunded, tickets[0].status], [2500, "void"]);
  assert.deepEqual([tickets[1].show_id, tickets[1].seat_id, tickets[1].code], [later.id, 10, order.tickets[1].code]);

  await visit(page, `/takings?show=${show.id}`);
  assert.deepEqual(await page.getByRole("definition").allTextContents(), ["€75.00", "€25.00", "€50.00"]);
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
  await see(page, "could not be reached");
  await page.unrouteAll({ behavior: "wait" });

  await type(page, "Amount in EUR", "6");
  await press(page, "Make the refund");
  await see(page, "Your earlier attempt went through");
  await press(page, "Go back");
  await refund("5");
  await see(page, "Refunded: €5.00");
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
