// Orders that are not yet paid in full: taking the rest, giving up on it, and money that comes late.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  inShort,
  openConsole,
  payFor,
  press,
  pressUnanswered,
  readOrder,
  see,
  THREE_TYPES,
  type,
  visit,
} from "./console-support.js";
import { assertAccessible, eventually, PHONE, useSite } from "./support.js";

const site = useSite();
const read = (order) => readOrder(site, order);
const setDeadline = (order, ms) =>
  site.api("PATCH", `/v1/orders/${order.id}`, { expires_at: new Date(Date.now() + ms) }, { ifMatch: "*" });
const DAY = 86_400_000;

/** Paid, and then changed to a type that costs €15 more. */
async function withBalance(show, seat, buyer) {
  const { id, tickets } = await site.sell(show, [seat], buyer);
  const change = { ticket_id: tickets[0].id, reprice: true, ticket_type: "Patron" };
  return site.api("POST", `/v1/orders/${id}/exchanges`, change);
}

/** For €50, and expired with €20 of it waiting to be handed back. */
async function lapsedWithDeposit(show) {
  const order = await site.order(show, [1, 2]);
  await payFor(site, order, "cash", 2000);
  await setDeadline(order, 1000);
  await eventually(async () => inShort((await read(order)).refunds), ["cash 2000"]);
  return order;
}

async function beginDeposit(page, amount) {
  await press(page, "Take payment");
  await page.getByLabel("A deposit").check();
  await type(page, "Amount now", amount);
}

test("a deposit that gets no answer is recorded once, whatever is pressed next", async (t) => {
  const order = await site.order(await site.createShow(), [1, 2]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await beginDeposit(page, "10");
  assert.equal(await page.getByRole("button", { name: "Complimentary" }).count(), 0);
  await assertAccessible(page);
  await pressUnanswered(page, "Cash", "**/payments");
  await press(page, "Cash");
  await see(page, "Recorded: €10.00, cash. €40.00 is due by");

  await beginDeposit(page, "10");
  await pressUnanswered(page, "Cash", "**/payments");
  await press(page, "Card terminal");
  await see(page.getByRole("dialog"), /Your earlier payment went through.*: €10.00, cash. €30.00 is due./);
  assert.deepEqual(inShort((await read(order)).payments), ["cash 1000", "cash 1000"]);
});

test("an unanswered deposit is known as recorded, though another desk has since taken the rest", async (t) => {
  const order = await site.order(await site.createShow(), [1, 2]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await beginDeposit(page, "10");
  await pressUnanswered(page, "Cash", "**/payments");
  await payFor(site, order, "transfer");
  await press(page, "Cash");
  await see(page, "Recorded: €10.00, cash. The order is paid.");
  assert.deepEqual(inShort((await read(order)).payments), ["cash 1000", "transfer 4000"]);
});

test("a balance is paid in part, and the rest is waived", async (t) => {
  const order = await withBalance(await site.createShow({ prices: THREE_TYPES }), 1);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await see(page, "€15.00 is due, with no deadline.");
  await press(page, "Take payment");
  await page.getByLabel("Part of it").check();
  await type(page, "Amount now", "5");
  await press(page, "Bank transfer");
  await see(page, "Recorded: €5.00, bank transfer. €10.00 is due.");
  await press(page, "Waive");
  await press(page, "Waive the balance");
  await see(page, "The balance of €10.00 is waived.");
  await see(page, "€10.00 of the balance waived");
  assert.equal(await page.getByText("Refund of").count(), 0);
  const after = await read(order);
  assert.deepEqual([after.status, after.balance_due, after.amount_paid, after.amount_refunded], ["paid", 0, 3000, 0]);
});

test("a balance that another desk has just taken is not waived, which would refund it", async (t) => {
  const order = await withBalance(await site.createShow({ prices: THREE_TYPES }), 1);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Waive");
  await payFor(site, order, "cash");
  await press(page, "Waive the balance");
  await see(page, "This has changed since you opened it");
  assert.deepEqual((await read(order)).refunds, []);
});

test("a part-paid order is cancelled, and each part is handed back", async (t) => {
  const order = await site.order(await site.createShow(), [1, 2]);
  await payFor(site, order, "cash", 1000);
  await payFor(site, order, "transfer", 1500);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Cancel order");
  await see(page, "€15.00 to send back by bank transfer and €10.00 to hand back in cash");
  await press(page, "Cancel the order");
  for (const way of ["by bank transfer", "in cash"]) {
    await page.locator("main .notice", { hasText: way }).getByRole("button").click();
    await see(page, `pay Ada Buyer (order ${order.reference}) ${way}`);
    await press(page, "Confirm");
    await see(page.getByRole("dialog"), new RegExp(`Recorded: .* ${way}`));
    await press(page, "Understood");
  }
  assert.deepEqual((await read(order)).refunds.map(({ status }) => status), ["succeeded", "succeeded"]);
});

test("an expired order is revived with its deposit, which another desk then must not hand back", async (t) => {
  const order = await lapsedWithDeposit(await site.createShow());
  const [page, otherDesk] = await Promise.all([1, 2].map(() => openConsole(site, t, `/orders/${order.id}`)));
  await press(otherDesk, `Hand back: ${order.reference}`);
  await press(page, "Revive order");
  await see(page, "A deposit that has not been handed back counts again.");
  await pressUnanswered(page, "Revive", "**/revive");
  await press(page, "Revive");
  await press(page.getByRole("dialog", { name: "Take €30.00" }), "Bank transfer");
  await see(page, "The order is paid.");
  await see(page, "Called off");

  await press(otherDesk, "Confirm");
  await see(otherDesk, "The order has been revived. Keep the €20.00 for it.");
  const after = await read(order);
  assert.deepEqual([after.status, after.amount_refunded, after.amount_owed], ["paid", 0, 0]);
});

test("an order whose seat has been sold again stays expired, and no money is asked for", async (t) => {
  const show = await site.createShow();
  const order = await lapsedWithDeposit(show);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Revive order");
  await site.sell(show, [2]);
  await press(page, "Revive");
  await see(page, `${order.tickets[1].label} can no longer be had, so the order stays expired.`);
  assert.ok(!(await page.getByRole("dialog").textContent()).includes(order.tickets[0].label));
  assert.equal((await read(order)).status, "expired");
});

test("the unpaid list has the soonest first, adds up, and takes a payment", async (t) => {
  const show = await site.createShow({ prices: THREE_TYPES });
  await site.order(await site.createShow(), [1], { name: "Another show" });
  await site.sell(show, [1], { name: "Settled" });
  const soon = await site.order(show, [2, 3], { name: "Soon" });
  await withBalance(show, 4, { name: "Whenever" });
  const late = await site.order(show, [5], { name: "Late" });
  await Promise.all([setDeadline(soon, DAY), setDeadline(late, 9 * DAY)]);
  await payFor(site, soon, "cash", 2000);

  const page = await openConsole(site, t, "/", PHONE);
  await visit(page, "/unpaid");
  await see(page, "Another show");
  await page.getByLabel("Show").selectOption(show.id);
  await page.getByText("Another show").waitFor({ state: "detached" });
  const names = () => page.locator("main li a").allTextContents();
  assert.deepEqual(await names(), ["Soon", "Late", "Whenever"]);
  assert.deepEqual(await page.getByRole("definition").allTextContents(), ["3", "€70.00", "€45.00"]);
  assert.match(await page.locator("main li").first().textContent(), /€30.00 by .*€20.00 paid so far/);
  await see(page, "€15.00 with no deadline");

  await press(page, `Take payment: ${soon.reference}`);
  await press(page, "Cash");
  await see(page, "The order is paid.");
  assert.deepEqual(await names(), ["Late", "Whenever"]);
});
