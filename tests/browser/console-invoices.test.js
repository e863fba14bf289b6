// Invoices and credit notes in the console.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  follow,
  inShort,
  openConsole,
  press,
  readOrder,
  refusingMailServer,
  see,
  THREE_TYPES,
  type,
  visit,
} from "./console-support.js";
import { assertAccessible, loseAnswers, MARKUP, useSite } from "./support.js";

const site = useSite(await refusingMailServer());
const DAY = 86_400_000;
const documents = async (order) => (await readOrder(site, order)).invoices.map(({ kind, total }) => `${kind} ${total}`);
const invoiceButton = (page) => page.getByRole("button", { name: "Invoice", exact: true });

test("a school is invoiced, pays by transfer in two parts, and gets one credit note for a ticket", async (t) => {
  const buyer = { name: "Weirbridge School", email: "office@example.org" };
  const order = await site.order(await site.createShow(), [1, 2, 3, 4], buyer);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Invoice");
  await see(page, "The invoice will lack the venue's name, address and payment details.");
  await press(page, "Go back");

  await visit(page, "/venue");
  await type(page, "Address", "1 Mill Lane");
  await type(page, "Legal name", "Old Mill Trust");
  await type(page, "Payment details", "Account 12345678");
  await press(page, "Save");
  await see(page, "Saved.");
  await page.reload();
  assert.equal(await page.getByLabel("Payment details").inputValue(), "Account 12345678");

  await visit(page, `/orders/${order.id}`);
  await press(page, "Invoice");
  assert.equal(await page.getByLabel("Billing address").inputValue(), "Weirbridge School\n");
  assert.equal(await page.getByText("will lack").count(), 0);
  await type(page, "Billing address", `${MARKUP}\n2 Church Road`);
  await assertAccessible(page);
  await loseAnswers(page, `**/v1/orders/${order.id}/invoices`, 1);
  await press(page, "Issue the invoice");
  await see(page, "Invoice 1 is issued, and its link is on its way to office@example.org.");
  assert.equal(await invoiceButton(page).count(), 0);
  const { invoices, expires_at: deadline } = await readOrder(site, order);
  assert.equal(invoices[0].due_at, deadline);
  assert.ok(Math.abs(Date.parse(deadline) - Date.now() - 14.5 * DAY) < 0.6 * DAY, deadline);
  const href = await page.getByRole("link", { name: "Invoice 1" }).getAttribute("href");
  assert.equal(href, `/invoice?order=${order.id}&id=${invoices[0].id}`);

  await visit(page, "/unpaid");
  await see(page, /Invoice 1 due .*Nothing paid yet/);
  await press(page, `Take payment: ${order.reference}`);
  await see(page, "If you make it complimentary, a credit note will be issued.");
  await page.getByLabel("Part of it").check();
  await type(page, "Amount now", "60");
  await press(page, "Bank transfer");
  await see(page, "Recorded: €60.00, bank transfer. €40.00 is due by");
  assert.equal((await readOrder(site, order)).expires_at, deadline);
  await press(page, `Take payment: ${order.reference}`);
  await press(page, "Bank transfer");
  await see(page, "The order is paid.");
  assert.deepEqual(inShort((await readOrder(site, order)).payments), ["transfer 6000", "transfer 4000"]);

  await visit(page, `/orders/${order.id}`);
  await press(page, "Refund");
  await page.getByLabel("Some tickets").check();
  await page.getByRole("checkbox").first().check();
  await see(page, "1 ticket will stop working. The order is invoiced, so a credit note will be issued.");
  await press(page, "Make the refund");
  await press(page, "Understood");
  await see(page, "Credit note 1 was issued, for €25.00.");
  assert.deepEqual(await documents(order), ["invoice 10000", "credit_note -2500"]);

  await press(page, "Erase details");
  await see(page.getByRole("dialog"), "invoices and credit notes are kept, with their billing address.");
  await press(page, "Erase");
  await see(page, "The buyer's details are erased. Issued invoices and credit notes are kept");

  await visit(page, "/orders");
  await page.getByRole("searchbox").fill("Invoice 1");
  await page.getByRole("link", { name: `Order ${order.reference}` }).waitFor();
  await follow(page, "Credit notes");
  await see(page, /for invoice 1/);
  await see(page, MARKUP);
  await assertAccessible(page);
  await type(page, "Number", "2");
  await see(page, "No credit note has that number.");
  await type(page, "Number", "No. 001");
  await follow(page, `Order ${order.reference}`);
  await see(page, "Total now");
});

test("a paid order has no due date, another desk's invoice stands, and a viewer only reads", async (t) => {
  const order = await site.sell(await site.createShow({ prices: THREE_TYPES }), [1], { name: "Ada" });
  const path = `/v1/orders/${order.id}`;
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Invoice");
  await see(page, "Paid, so nothing is due");
  assert.equal(await page.getByRole("dialog").locator("input").count(), 0);
  await site.api("POST", `${path}/invoices`, { billing_address: "Ada\n3 Weir Road" });
  await press(page, "Issue the invoice");
  await see(page, "is issued already. No other was made.");
  assert.deepEqual(await documents(order), ["invoice 2500"]);

  await page.getByRole("button", { name: "Change type" }).click();
  await page.getByLabel("Ticket type").selectOption("Child");
  await see(page, "a credit note will be issued.");
  await page.getByLabel("Ticket type").selectOption("Patron");
  await press(page, "Change the type");
  await see(page, "€15.00 is not yet invoiced.");

  const { key } = await site.api("POST", "/v1/keys", { name: "Treasurer", role: "viewer" });
  const viewer = await openConsole(site, t, `/orders/${order.id}`, { key });
  await see(viewer, "€15.00 is not yet invoiced.");
  assert.equal(await invoiceButton(viewer).count(), 0);

  await page.reload();
  await press(page, "Invoice");
  assert.equal(await page.getByLabel("Billing address").inputValue(), "Ada\n3 Weir Road");
  await press(page, "Issue the invoice");
  await see(page, /€15.00 is due by/);
  assert.deepEqual(await documents(order), ["invoice 2500", "invoice 1500"]);
});
