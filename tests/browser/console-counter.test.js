// Donations, transfers, split payments and deposits at the counter.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, inShort, openConsole, payFor, press, see, type } from "./console-support.js";
import { assertAccessible, loseAnswers, PHONE, useSite } from "./support.js";

const site = useSite();
const DUE_DATE = `${new Date().getFullYear() + 1}-03-01T12:00`;

/** A counter with two tickets for €50 in hand, and a way to read the show's orders. */
async function counter(t, fields, options) {
  const show = await site.createShow(fields);
  const page = await openConsole(site, t, `/counter/${show.id}`, options);
  await press(page, "Add");
  await see(page, "2 tickets");
  const orders = async () => (await site.api("GET", `/v1/orders?show_id=${show.id}`)).items;
  return { page, dialog: page.getByRole("dialog"), orders };
}

async function beginDeposit(page) {
  await type(page, "Name", "Ada Buyer");
  await press(page, "Deposit");
  await type(page, "Amount now", "20");
  await type(page, "The rest is due by", DUE_DATE);
}

test("a donation is added, taken off and added again, and the sale has no fee", async (t) => {
  const { page, orders } = await counter(t, { ticket_fee: 150 });
  await page.getByText("Add a donation").click();
  await type(page, "Donation in EUR", "5");
  await press(page, "Cash");
  await see(page, "Press Set beside it first");
  await press(page, "Set");
  await see(page, "€55.00");
  await press(page, "Complimentary");
  await see(page, "cannot be complimentary");
  await press(page, "Remove: Donation");
  await see(page, "€50.00");
  assert.deepEqual(await orders(), []);

  await page.getByText("Add a donation").click();
  await type(page, "Donation in EUR", "2,50");
  await press(page, "Set");
  await see(page, "€52.50");
  await assertAccessible(page);
  await press(page, "Bank transfer");
  await see(page, "Sold: €52.50, bank transfer");
  const [order] = await orders();
  assert.deepEqual([order.donation, inShort(order.payments)], [250, ["transfer 5250"]]);

  await press(page, "Add");
  await press(page, "Cash");
  await see(page, "Sold: €50.00, cash");
});

test("a sale is paid partly in cash and partly by card", async (t) => {
  const { page, dialog, orders } = await counter(t, { payment_seconds: 60 }, PHONE);
  await press(page, "Split payment");
  await type(page, "Amount now", "60");
  await press(dialog, "Cash");
  await see(page, "Must be at most €50.00");
  await type(page, "Amount now", "20");
  await see(page, "That leaves €30.00 of €50.00.");
  await page.keyboard.press("Enter");
  await assertAccessible(page);
  assert.deepEqual(await orders(), []);

  await press(dialog, "Cash");
  await see(page, "Recorded: €20.00, cash. Now take the rest.");
  assert.ok(Date.parse((await orders())[0].expires_at) > Date.now() + 25 * 60_000);
  const rest = page.getByRole("dialog", { name: "Take €30.00" });
  // The end of a double click on the first dialog's button.
  await rest.getByRole("button", { name: "Cash" }).dispatchEvent("click", { detail: 2 });
  await press(rest, "Card terminal");
  await see(page, "The order is paid.");
  await page.getByRole("link", { name: "Print tickets" }).waitFor();
  assert.deepEqual(inShort((await orders())[0].payments), ["cash 2000", "terminal 3000"]);
});

test("a buyer who thinks better of a deposit pays for the same sale in full", async (t) => {
  const { page, orders } = await counter(t);
  await press(page, "Deposit");
  await see(page, "Give a name");
  await beginDeposit(page);
  page.once("dialog", (question) => question.accept());
  await press(page, "Go back");
  await press(page, "Cash");
  await see(page, "Sold: €50.00, cash");
  assert.deepEqual((await orders()).map((order) => inShort(order.payments)), [["cash 5000"]]);
});

test("a deposit keeps the seats until its due date", async (t) => {
  const { page, dialog, orders } = await counter(t);
  await beginDeposit(page);
  await type(page, "The rest is due by", "2020-01-01T12:00");
  await press(dialog, "Cash");
  await see(page, "Must be in the future");
  await type(page, "The rest is due by", DUE_DATE);
  await press(dialog, "Cash");
  await see(page, /Deposit: €20.00, cash. €30.00 is due by .*1 Mar.*12:00/);
  const [order] = await orders();
  assert.deepEqual([order.status, order.balance_due], ["pending", 3000]);
  assert.equal(Date.parse(order.expires_at), Date.parse(`${DUE_DATE}+01:00`));
  const { url } = await site.api("GET", `/v1/orders/${order.id}/link`);
  const [printed] = await Promise.all([page.context().waitForEvent("page"), follow(page, "Print the order")]);
  await see(printed, "€30.00");
  await printed.close();
  const linkShown = async () => {
    await press(page, "Get the link");
    const shown = await dialog.getByLabel("Link").inputValue();
    await press(page, "Done");
    return shown;
  };
  assert.equal(await linkShown(), url);
  await follow(page, "Open order");
  await see(page, "Part paid");
  assert.equal(await linkShown(), url);
});

test("a deposit that gets no answer is recorded once, on an order that has its due date", async (t) => {
  const { page, dialog, orders } = await counter(t);
  await beginDeposit(page);
  await loseAnswers(page, "**/payments", Infinity);
  await press(dialog, "Cash");
  await see(dialog, /Your payment went through. Recorded for Ada Buyer .*: €20.00, cash. €30.00 is due./);
  const [order] = await orders();
  assert.deepEqual(inShort(order.payments), ["cash 2000"]);
  assert.equal(Date.parse(order.expires_at), Date.parse(`${DUE_DATE}+01:00`));
});

test("no deposit is taken while its due date cannot be set", async (t) => {
  const { page, dialog, orders } = await counter(t);
  await beginDeposit(page);
  const refuseEdits = (route) => (route.request().method() === "PATCH" ? route.abort() : route.continue());
  await page.route("**/v1/orders/*", refuseEdits);
  await press(dialog, "Cash");
  await see(page, "its last step was not confirmed");
  assert.deepEqual((await orders())[0].payments, []);
});

test("the second part is not recorded once another desk has taken some of it", async (t) => {
  const { page, dialog, orders } = await counter(t);
  await press(page, "Split payment");
  await type(page, "Amount now", "20");
  await press(dialog, "Cash");
  await see(page, "Now take the rest.");
  await payFor(site, (await orders())[0], "cash", 1000);
  await press(page.getByRole("dialog", { name: "Take €30.00" }), "Card terminal");
  await see(page, "Less is due now than when you began. Your payment was not recorded. Refund the €30.00 on the card");
  await press(page, "Understood");
  await see(page, "€20.00 is due.");
  assert.deepEqual(inShort((await orders())[0].payments), ["cash 2000", "cash 1000"]);
});
