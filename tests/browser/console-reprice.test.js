// Moving a ticket and changing its type, with the difference taken or handed back.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  buyOnline,
  inShort,
  onMap,
  openConsole,
  payFor,
  press,
  pressUnanswered,
  readOrder,
  see,
  THREE_TYPES,
  visit,
} from "./console-support.js";
import { assertAccessible, eventually, useSite } from "./support.js";

const site = useSite();
const read = (order) => readOrder(site, order);
const priced = (amount, title) => site.createShow({ title, prices: [{ category: "Standard", amount }] });

async function chooseType(page, order, name) {
  await press(page, `Change type: ${order.tickets[0].label}`);
  await page.getByLabel("Ticket type").selectOption(name);
}

async function beginMove(t, order, show) {
  const page = await openConsole(site, t, `/orders/${order.id}/move?ticket=${order.tickets[0].id}&show=${show.id}`);
  await onMap(page, "Enter");
  return page;
}

test("a move at the new price shows the difference, and leads to taking it", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await beginMove(t, order, await priced(4000, "Gala"));
  await see(page, "No difference is charged or refunded.");
  await page.getByLabel("Charge the new price").check();
  await see(page, "The buyer pays €15.00 more.");
  await assertAccessible(page);
  await press(page, "Move ticket");
  await press(page.getByRole("dialog", { name: "Take €15.00" }), "Card terminal");
  await see(page, "The order is paid.");
  assert.deepEqual(inShort((await read(order)).payments), ["cash 2500", "terminal 1500"]);
  await see(page, "Ticket moved to this show");
  assert.match(await page.getByRole("listitem").filter({ hasText: "In all" }).textContent(), /€40.00/);
});

test("after a look at the new price, a ticket moves at its old one", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const matinee = await priced(1000, "Matinee");
  const page = await beginMove(t, order, matinee);
  await page.getByLabel("Charge the new price").check();
  await see(page, "It costs €15.00 less. €15.00 to hand back in cash.");
  await page.getByLabel("Keep the price").check();
  await press(page, "Move ticket");
  await see(page, "The ticket keeps its code.");
  const { tickets, refunds } = await read(order);
  assert.deepEqual([tickets[0].show_id, tickets[0].amount, refunds], [matinee.id, 2500, []]);
});

test("a standing ticket becomes a child's, once, and each way of paying gets its share back", async (t) => {
  const show = await site.createShow({ prices: THREE_TYPES, plan: { areas: [{ name: "Pit", capacity: 5 }] } });
  const { id } = await site.api("POST", "/v1/carts", { show_id: show.id });
  const { cart } = await site.api("POST", `/v1/carts/${id}/holds/area`, { area_id: 1, quantity: 1 });
  const order = await site.api("POST", `/v1/carts/${id}/checkout`, {}, { ifMatch: cart.etag });
  await payFor(site, order, "terminal", 2000);
  await payFor(site, order, "cash");
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await chooseType(page, order, "Child");
  const shares = "€5.00 to hand back in cash and €10.00 to refund on the card terminal.";
  await see(page, `It costs €15.00 less. ${shares}`);
  await pressUnanswered(page, "Change the type", "**/exchanges");
  await press(page, "Change the type");
  await see(page.getByRole("dialog", { name: "Refund of €15.00" }), shares);
  const { tickets, refunds } = await read(order);
  assert.deepEqual([tickets[0].ticket_type, inShort(refunds)], ["Child", ["cash 500", "terminal 1000"]]);
});

test("no difference is quoted or made until a type is chosen", async (t) => {
  const show = await site.createShow({ prices: THREE_TYPES });
  const order = await site.sell(show, [1]);
  const prices = THREE_TYPES.map((price) => ({ ...price, amount: price.amount + 100 }));
  await site.api("PATCH", `/v1/shows/${show.id}`, { prices }, { ifMatch: "*" });
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, `Change type: ${order.tickets[0].label}`);
  assert.equal(await page.getByRole("dialog").locator("[role=status]").textContent(), "");
  assert.equal(await page.locator("dialog select:invalid").count(), 1);
});

test("a dearer type that is not paid for is changed back, and no money moves", async (t) => {
  const order = await site.sell(await site.createShow({ prices: THREE_TYPES }), [1]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await chooseType(page, order, "Patron");
  await press(page, "Change the type");
  await press(page.getByRole("dialog", { name: "Take €15.00" }), "Go back");
  await see(page, "Balance due");
  await chooseType(page, order, order.tickets[0].ticket_type);
  await see(page, "It costs €15.00 less. €15.00 off the balance due.");
  await press(page, "Change the type");
  await see(page.locator("#toast"), "€15.00 off the balance due.");
  const after = await read(order);
  assert.deepEqual([after.balance_due, after.amount_refunded], [0, 0]);
});

test("the fee goes with a ticket's price, and comes back with it", async (t) => {
  const prices = [...THREE_TYPES, { category: "Standard", ticket_type: "Carer", amount: 0 }];
  const order = await buyOnline(site, await site.createShow({ prices, ticket_fee: 150 }), [1]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await chooseType(page, order, "Carer");
  await see(page, "It costs €26.50 less. €26.50 back to the card that paid online.");
  await press(page, "Change the type");
  await see(page, "Refund of €26.50");
  await chooseType(page, order, "Child");
  await see(page, "The buyer pays €11.50 more.");
  await press(page, "Change the type");
  await page.getByRole("dialog", { name: "Take €11.50" }).waitFor();
});

test("a difference is not charged if the price or the order has changed since it was shown", async (t) => {
  const show = await site.createShow({ prices: THREE_TYPES });
  const order = await site.sell(show, [1]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await chooseType(page, order, "Child");
  const prices = THREE_TYPES.map((price) => ({ ...price, amount: price.amount + 100 }));
  await site.api("PATCH", `/v1/shows/${show.id}`, { prices }, { ifMatch: "*" });
  await press(page, "Change the type");
  await see(page, "The price has changed since you opened this");

  await chooseType(page, order, "Child");
  await see(page, "It costs €14.00 less.");
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { amount: 2000 });
  await press(page, "Change the type");
  await see(page, "This has changed since you opened it");
  assert.equal((await read(order)).tickets[0].amount, 2500);

  await chooseType(page, order, "Child");
  await see(page, "It costs €14.00 less. €5.00 to hand back in cash.");
  await press(page, "Change the type");
  await see(page.getByRole("dialog", { name: "Refund of €5.00" }), "€5.00 to hand back in cash.");
});

test("an order goes by the show that its ticket has moved to, up to that show's cancellation", async (t) => {
  const [first, second] = [await priced(2500, "Wednesday night"), await priced(2500, "Thursday night")];
  const order = await site.sell(first, [1], { name: "Moved along" });
  const move = { ticket_id: order.tickets[0].id, show_id: second.id, seat_id: 1 };
  await site.api("POST", `/v1/orders/${order.id}/exchanges`, move);
  const page = await openConsole(site, t, `/orders?show=${second.id}`);
  const line = await page.getByRole("listitem").filter({ hasText: "Moved along" }).textContent();
  assert.ok(line.includes("Thursday night") && !line.includes("Wednesday night"), line);

  await site.api("POST", `/v1/shows/${second.id}/cancel`, {});
  await eventually(async () => (await read(order)).status, "refunded");
  await visit(page, `/shows/${second.id}`);
  const card = page.locator(".card", { hasText: "Cancellation" });
  assert.deepEqual(await card.getByRole("definition").allTextContents(), ["0", "0", "1", "0"]);
  await see(card, "€25.00 to hand back (cash)");
});
