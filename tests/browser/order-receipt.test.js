// What the order page says of money that goes back, and of tickets for other shows.

import assert from "node:assert/strict";
import { test } from "node:test";

import { RISING_PRICES, atTheDesk, changeType, comeBack, heading, openLink, orderOnline } from "./shop-support.js";
import { assertAccessible, eventually, useSite } from "./support.js";

const site = useSite();

const row = (page, name) => page.getByRole("row", { name }).waitFor();
const footer = (page) => page.locator(".receipt tfoot tr").allInnerTexts();
/** Without the lines that say how and when. */
const belowTickets = async (page) => (await footer(page)).map((text) => text.replace(/\n.*\n?\t/, "\t"));

test("a refund that kept the fee and the donation says so, until later ones return them", async (t) => {
  const order = await orderOnline(site, await site.createShow({ ticket_fee: 150 }), [1], { donation: 500 });
  await atTheDesk(site, order, "payments", { method: "cash" });
  await atTheDesk(site, order, "refunds", { ticket_ids: [order.tickets[0].id], keep_fees: true });
  const page = await openLink(site, t, order);
  await heading(page, "This order was refunded");
  assert.deepEqual(await belowTickets(page), [
    "Total\t€31.50",
    "Includes booking fees of\t€1.50",
    "Paid\t€31.50",
    "Refunded\t€25.00",
    "Booking fees not refunded\t€1.50",
    "Donation not refunded\t€5.00",
  ]);
  await atTheDesk(site, order, "refunds", { amount: 250 });
  await comeBack(page);
  await row(page, "Donation not refunded €4.00");
  assert.equal(await page.getByText("Booking fees not refunded").count(), 0);
});

test("a cheaper ticket shows its new price, what was paid and what went back", async (t) => {
  const order = await site.sell(await site.createShow({ prices: RISING_PRICES.toReversed() }), [1]);
  await changeType(site, order, "Child");
  const page = await openLink(site, t, order);
  await heading(page, "You’re booked");
  assert.deepEqual(await belowTickets(page), ["Total\t€10.00", "Paid\t€35.00", "Refunded\t€25.00"]);
});

test("each payment and refund says how and when, by the show's clock", async (t) => {
  const order = await site.order(await site.createShow(), [1, 2]);
  await atTheDesk(site, order, "payments", { method: "cash", amount: 2000 });
  await atTheDesk(site, order, "payments", { method: "terminal" });
  await atTheDesk(site, order, "refunds", { all: true });
  const { payments, refunds } = await site.api("GET", `/v1/orders/${order.id}`);
  const page = await openLink(site, t, order);
  await heading(page, "This order was refunded");
  const clock = new Intl.DateTimeFormat("en-GB", { timeZone: "Europe/Berlin", timeStyle: "short" });
  const at = ({ created_at }) => `\\w+,? \\d+ \\w+ \\d{4}, ${clock.format(new Date(created_at))}`;
  for (const [method, name, amount] of [["cash", "Cash", "€20.00"], ["terminal", "Card at the box office", "€30.00"]]) {
    const [payment, refund] = [payments, refunds].map((all) => all.find((it) => it.method === method));
    await row(page, RegExp(`^Paid ${name}\\s· ${at(payment)} ${amount}$`));
    await row(page, RegExp(`^Refunded ${name}\\s· issued ${at(refund)} ${amount}$`));
  }
  assert.equal((await footer(page)).length, 5);
});

test("each part of a cancelled order's deposit goes back in its own way", async (t) => {
  const order = await site.order(await site.createShow(), [1]);
  await atTheDesk(site, order, "payments", { method: "cash", amount: 500 });
  await atTheDesk(site, order, "payments", { method: "transfer", amount: 700 });
  await atTheDesk(site, order, "cancel");
  const page = await openLink(site, t, order);
  await row(page, /^Refund to collect at the box office Cash .* €5.00/);
  await row(page, /^Refund that we will transfer to you .* €7.00/);
  assert.equal(await page.getByText("not been charged").count(), 0);
});

test("money that is owed is said to be, unless the buyer's bank is settling it", async (t) => {
  const order = await site.sell(await site.createShow(), [1, 2]);
  await atTheDesk(site, order, "refunds", { ticket_ids: [order.tickets[0].id] });
  const refunded = await site.api("GET", `/v1/orders/${order.id}`);
  const page = await site.open(t, "/");
  const words = {
    expired_or_canceled_card: "We have €25.00 to return to you",
    charge_for_pending_refund_disputed: "A refund of €25.00 was stopped because the payment is disputed",
  };
  await page.goto((await site.api("GET", `/v1/orders/${order.id}/link`)).url);
  await row(page, /^Refunded .* €25.00/);
  for (const [failure_reason, text] of Object.entries(words)) {
    // Only Stripe can fail a refund, which the API tests have it do.
    const refunds = [{ ...refunded.refunds[0], status: "failed", failure_reason }];
    const json = { ...refunded, refunds, amount_refunded: 0, amount_owed: 2500, etag: failure_reason };
    await page.route(`**/v1/orders/${order.id}`, (route) => route.fulfill({ json }));
    await comeBack(page);
    await page.getByText(text).waitFor();
    assert.deepEqual(await belowTickets(page), ["Total\t€50.00", "Paid\t€50.00"]);
  }
});

test("headings and links go by the tickets' shows, not by the one that was booked", async (t) => {
  const [booked, second, third] = await Promise.all(["Ajax", "Medea", "Ion"].map((title) => site.createShow({ title })));
  const order = await site.sell(booked, [1, 2]);
  for (const [index, { id }] of [second, third].entries()) {
    await atTheDesk(site, order, "exchanges", { ticket_id: order.tickets[index].id, show_id: id, seat_id: 1 });
  }
  const page = await openLink(site, t, order);
  await heading(page, "You’re booked");
  assert.equal(await page.title(), "You’re booked\u00a0· Medea\u00a0· Ion");
  assert.deepEqual(await page.locator(".receipt h2").allTextContents(), ["Medea", "Ion"]);
  await assertAccessible(page);
  await page.goto("/");
  await page.locator(".own-orders").getByRole("link", { name: /^Medea, .*; Ion, / }).click();

  await site.api("POST", `/v1/shows/${second.id}/cancel`);
  await page.reload();
  await row(page, /^Medea .* Performance cancelled$/);
  await heading(page, "You’re booked");
  await site.api("POST", `/v1/shows/${third.id}/cancel`);
  await eventually(async () => (await site.api("GET", `/v1/orders/${order.id}`)).status, "refunded");
  await comeBack(page);
  await heading(page, "These performances are cancelled");
  assert.equal(await page.getByText("Ajax").count(), 0);
});

test("tickets that an earlier version kept still open when the box office cannot be reached", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openLink(site, t, order, { serviceWorkers: "block" });
  await page.getByAltText(/^QR code/).waitFor();
  await page.evaluate((key) => {
    const added = ["fee", "ticket_fee", "donation", "lines", "balance_due", "amount_owed", "paid_at"];
    const kept = JSON.parse(localStorage.getItem(key), (name, value) => (added.includes(name) ? undefined : value));
    localStorage.setItem(key, JSON.stringify(kept));
  }, `boxoffice.tickets.${order.id}`);
  await page.route("**/v1/**", (route) => route.abort());
  await page.reload();
  await page.locator(".ticket").getByText("· €25.00 ·").waitFor();
  assert.deepEqual(await belowTickets(page), ["Total\t€25.00", "Paid\t€25.00"]);
  assert.equal(await page.getByRole("heading", { name: "Payment" }).count(), 0);
});
