// What a refund says that it will do is what it does, and money that could not go back stays in sight.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  buyOnline,
  follow,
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
import { useStripe } from "./stripe.js";
import { assertAccessible, eventually, useSite } from "./support.js";

const stripe = await useStripe();
const site = useSite(["--test-payments", ...stripe.flags]);
const read = (order) => readOrder(site, order);
const preview = (page) => page.getByRole("dialog").getByRole("status").textContent();

async function chooseFirstTicket(page) {
  await press(page, "Refund");
  await page.getByLabel("Some tickets").check();
  await page.getByRole("checkbox").first().check();
}

/** Bought by card for €25 and refunded, which Stripe has turned down for this reason. */
async function failedRefund(reason) {
  const order = await buyOnline(site, await site.createShow(), [1], { method: "stripe" });
  stripe.pay();
  await fetch(stripe.sessions.at(-1).success_url);
  stripe.refundFailure = reason;
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { all: true });
  await eventually(async () => (await read(order)).amount_owed, 2500);
  stripe.refundFailure = null;
  return order;
}

test("fees go back unless they are kept, and the donation only with everything", async (t) => {
  const show = await site.createShow({ ticket_fee: 150 });
  const order = await buyOnline(site, show, [1, 2, 3], { donation: 500, method: "cash" });
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await see(page, "Includes €4.50 in booking fees and a donation of €5.00");
  await chooseFirstTicket(page);
  assert.match(await preview(page), /^€26.50 to hand back in cash. We keep the donation of €5.00. 1 ticket/);
  await page.getByLabel("Keep the booking fees").check();
  assert.match(await preview(page), /^€25.00 to hand back in cash. We keep the booking fees and the donation/);
  await assertAccessible(page);
  await press(page, "Make the refund");
  await see(page.getByRole("dialog"), "Refunded: €25.00 to hand back in cash.");
  await press(page, "Understood");

  await press(page, "Refund");
  assert.match(await preview(page), /^€59.50 to hand back in cash. That includes the donation of €5.00. 2 tickets/);
  await page.getByLabel("Keep the booking fees").check();
  assert.match(await preview(page), /^€55.00 to hand back in cash./);
  await press(page, "Make the refund");
  await see(page, "Refunded: €55.00");
  assert.deepEqual(inShort((await read(order)).refunds), ["cash 2500", "cash 5500"]);

  const charges = page.locator(".card", { hasText: "Charges" }).getByRole("listitem");
  assert.deepEqual(
    (await charges.allInnerTexts()).map((text) => text.replace(/\n(.*\n)*/, " ")),
    [
      "3 tickets €75.00",
      "3 booking fees €4.50",
      "Donation €5.00",
      "1 ticket refunded -€25.00",
      "2 tickets refunded -€50.00",
      "Donation refunded -€5.00",
      "In all €4.50",
    ],
  );
});

test("a refund cancels the balance first, then draws on the newest payment", async (t) => {
  const order = await site.order(await site.createShow({ prices: THREE_TYPES }), [1, 2]);
  await payFor(site, order, "terminal", 4000);
  await payFor(site, order, "cash");
  const change = { ticket_id: order.tickets[0].id, reprice: true, ticket_type: "Patron" };
  await site.api("POST", `/v1/orders/${order.id}/exchanges`, change);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await chooseFirstTicket(page);
  const outcome = "€15.00 off the balance due, €10.00 to hand back in cash and €15.00 to refund on the card terminal.";
  assert.equal(await preview(page), `${outcome} 1 ticket will stop working.`);
  await pressUnanswered(page, "Make the refund", "**/refunds");
  await press(page, "Make the refund");
  await see(page.getByRole("dialog", { name: "Refund of €25.00" }), outcome);
  const after = await read(order);
  assert.deepEqual([after.balance_due, inShort(after.refunds)], [0, ["cash 1000", "terminal 1500"]]);
});

test("a ticket returns no more than is left after an amount has been refunded", async (t) => {
  const order = await buyOnline(site, await site.createShow({ ticket_fee: 150 }), [1], { donation: 500 });
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { amount: 2000 });
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await chooseFirstTicket(page);
  await page.getByLabel("Keep the booking fees").check();
  assert.match(await preview(page), /^€6.50 back to the card that paid online./);
  await press(page, "Make the refund");
  await see(page, "Refunded: €6.50 back");
  await see(page, "Less what was refunded before");
});

test("the preview of an amount that would be refused gives the reason", async (t) => {
  const page = await openConsole(site, t, `/orders/${(await site.sell(await site.createShow(), [1])).id}`);
  await press(page, "Refund");
  await page.getByLabel("An amount").check();
  for (const [typed, expected] of [
    ["500", /cannot be refunded. Must be at most €25.00/],
    ["-5", /Must not be negative/],
    ["1,000", /without thousands separators/],
    ["five", /in figures/],
    ["5", /^€5.00 to hand back in cash/],
  ]) {
    await type(page, "Amount in EUR", typed);
    assert.match(await preview(page), expected);
  }
});

test("an order's figures add up after each refund, and once it is cancelled", async (t) => {
  const show = await site.createShow({ tax_basis_points: 2500 });
  const order = await site.sell(show, [1, 2]);
  const page = await openConsole(site, t, "/");
  const moneyOf = async ({ id }) => {
    await visit(page, "/");
    await visit(page, `/orders/${id}`);
    const inAll = page.getByRole("listitem").filter({ hasText: "In all" });
    return page.locator(".card", { hasText: "Total" }).locator("dd").or(page.getByText("Includes")).or(inAll).allTextContents();
  };
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { ticket_ids: [order.tickets[0].id] });
  assert.deepEqual(await moneyOf(order), ["€25.00", "€50.00", "€25.00", "Includes €5.00 tax", "In all€25.00"]);
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { all: true });
  assert.deepEqual(await moneyOf(order), ["€0.00", "€50.00", "€50.00", "In all€0.00"]);
  const dropped = await site.order(show, [3]);
  await site.api("POST", `/v1/orders/${dropped.id}/cancel`);
  assert.deepEqual(await moneyOf(dropped), ["€0.00", "€0.00", "In all€0.00"]);
});

test("part of a deposit goes back, and is then due again", async (t) => {
  const order = await site.order(await site.createShow(), [1]);
  await payFor(site, order, "transfer", 2000);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Refund");
  await type(page, "Amount in EUR", "21");
  await press(page, "Make the refund");
  await see(page, "Must be at most €20.00");
  await type(page, "Amount in EUR", "15");
  await press(page, "Make the refund");
  await see(page, "Refunded: €15.00 to send back by bank transfer.");
  await see(page, "€20.00 is due.");
});

test("a refund that the card would not take is owed until one desk has paid it another way", async (t) => {
  const order = await failedRefund("expired_or_canceled_card");
  const [page, otherDesk] = await Promise.all(["/", `/orders/${order.id}`].map((path) => openConsole(site, t, path)));
  await see(page, "The buyer is still owed €25.00");
  await follow(page, `${order.reference} · Ada Buyer`);
  await see(page, "The card has expired");
  for (const desk of [page, otherDesk]) {
    await press(desk, "Pay back another way");
    await desk.getByLabel("Cash").check();
  }
  await assertAccessible(page);
  await pressUnanswered(page, "Record", "**/refunds");
  await press(page, "Record");
  await see(page.getByRole("dialog"), "Recorded: €25.00 to hand back in cash.");
  await press(page, "Understood");
  await press(otherDesk, "Record");
  await see(otherDesk, "This has changed since you opened it");
  assert.deepEqual(inShort((await read(order)).refunds), ["stripe 2500", "cash 2500"]);
  await visit(page, "/");
  await see(page, "Nothing needs attention.");
});

test("a failed refund is found among the orders, and tried again", async (t) => {
  const order = await failedRefund("declined");
  const page = await openConsole(site, t, "/orders?status=owed");
  assert.equal(await page.locator("main li").count(), 1);
  await follow(page, "Ada Buyer");
  await press(page, "Refund again");
  await press(page, "Make the refund");
  await see(page, "€25.00 back to the card that paid online.");
  await eventually(async () => (await read(order)).refunds.map(({ status }) => status), ["failed", "succeeded"]);
});

test("after a dispute staff are warned not to pay, and can record that the bank has", async (t) => {
  const order = await failedRefund("charge_for_pending_refund_disputed");
  const page = await openConsole(site, t, "/");
  await see(page, "Do not pay them back yourself");
  await visit(page, `/orders/${order.id}`);
  await see(page, "Do not pay them back yourself");
  assert.equal(await page.getByRole("button", { name: /Refund again|another way/ }).count(), 0);
  await press(page, "The bank has kept it");
  await press(page, "Record");
  await see(page, "Pay the buyer nothing.");
  assert.equal((await read(order)).amount_owed, 0);
});
