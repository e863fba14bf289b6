// Several shows, packages and invoices in one sale at the counter.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, heading, inShort, onMap, openConsole, press, see, type, visit } from "./console-support.js";
import { assertAccessible, eventually, PHONE, rows, useSite } from "./support.js";

const site = useSite();
const YEAR = new Date().getFullYear() + 2;
const showOn = (title, day, fields) => site.createShow({ title, starts_at: `${YEAR}-06-${day}T19:30:00`, ...fields });
const ordersOf = async (show) => (await site.api("GET", `/v1/orders?show_id=${show.id}`)).items;
const cancel = (show) => site.api("POST", `/v1/shows/${show.id}/cancel`, {});
const total = (page, text) => page.locator(".total").getByText(text, { exact: true }).waitFor();

async function addAnother(page, title) {
  await press(page, "Add another show");
  await heading(page, "Add another show").waitFor();
  await follow(page, title);
  await page.getByRole("heading", { name: title, level: 1 }).waitFor();
}

test("one sale takes two shows, and no other customer's screen opens with it", async (t) => {
  const [early, late] = [await showOn("Tosca", "10"), await showOn("Hamlet", "20")];
  const abroad = await showOn("On tour", "21", { currency: "GBP" });
  const page = await openConsole(site, t, `/counter/${late.id}`);
  await onMap(page, "Enter");
  await type(page, "Name", "Ada Buyer");
  await press(page, "Add another show");
  await see(page, "Sold in GBP, and this sale is in EUR.");
  await assertAccessible(page);
  await follow(page, "Tosca");
  await page.getByRole("heading", { name: "Tosca", level: 1 }).waitFor();
  // The same seat id as in the other show.
  await onMap(page, "Enter");
  await total(page, "2 tickets");
  assert.deepEqual(await page.locator(".sale-date h3").allTextContents(), ["Tosca", "Hamlet"]);
  await assertAccessible(page);
  await visit(page, `/counter/${abroad.id}?${page.url().split("?")[1]}`);
  await see(page, "It needs a sale of its own.");

  await visit(page, `/counter/${late.id}`);
  await see(page, "Pick seats on the map");
  await see(page, "2 tickets for Hamlet and Tosca");
  await follow(page, "Go back to it");
  await total(page, "2 tickets");
  await page.reload();
  await press(page, "Cash");
  await see(page, "Sold: €50.00, cash");
  const [order] = await ordersOf(early);
  assert.deepEqual([order.buyer.name, inShort(order.payments)], ["Ada Buyer", ["cash 5000"]]);
  assert.deepEqual(order.tickets.map((it) => [it.show_id, it.seat_id]).sort(), [[early.id, 1], [late.id, 1]].sort());

  await press(page, "Add");
  await total(page, "2 tickets");
  assert.equal(await page.getByLabel("Name").inputValue(), "");
  await visit(page, `/counter/${late.id}`);
  await see(page, "Pick seats on the map");
  assert.equal(await page.locator("main .notice.warn:visible").count(), 0);
});

test("a cancelled show is named and removed, and the rest is sold", async (t) => {
  const [doomed, other] = [await showOn("Macbeth", "10"), await showOn("Carmen", "11")];
  const page = await openConsole(site, t, `/counter/${doomed.id}`, PHONE);
  await press(page, "Add");
  await addAnother(page, "Carmen");
  await press(page, "Add");
  await total(page, "4 tickets");
  await cancel(doomed);
  await press(page, "Cash");
  await see(page, /Macbeth .* is cancelled. The sale can go on only without it/);
  await assertAccessible(page);
  await page.getByRole("button", { name: "Remove 2 tickets: Macbeth" }).click();
  await total(page, "€50.00");
  assert.equal(await page.getByText("is cancelled").count(), 0);
  await press(page, "Cash");
  await see(page, "Sold: €50.00, cash");
  assert.deepEqual((await ordersOf(other)).map((order) => order.tickets.length), [2]);
});

test("a closed package is sold by the seat, and a refusal names its date", async (t) => {
  const dates = [await showOn("Norma", "10"), await showOn("Aida", "17", { plan: { seats: rows(3, 10).slice(1) } })];
  const prices = [
    { category: "Standard", amount: 4000 },
    { category: "Standard", ticket_type: "Student", amount: 3000 },
  ];
  const fields = { title: "Opera nights", show_ids: dates.map(({ id }) => id), prices, closed: true };
  await site.api("POST", "/v1/packages", fields);
  const page = await openConsole(site, t, "/counter");
  await Promise.all([page.waitForResponse("**/availability"), follow(page, "Opera nights")]);
  await onMap(page, "Home", "Enter");
  await see(page, /does not exist at Aida .*17 Jun/);
  await onMap(page, "ArrowRight", "Enter");
  await total(page, "1 subscription");
  await page.getByLabel("Ticket type: Stalls").selectOption("Student");
  await total(page, "€30.00");
  await press(page, "Add");
  await total(page, "3 subscriptions");
  assert.deepEqual(await page.locator(".item .number").allTextContents(), ["€30.00", "€40.00", "€40.00"]);
  await assertAccessible(page);
  await page.getByRole("button", { name: "Remove" }).last().click();
  await addAnother(page, "Aida");
  await press(page, "Add");
  await total(page, "2 subscriptions and 2 tickets");
  await press(page, "Card terminal");
  await see(page, "Sold: €120.00");
  assert.equal((await ordersOf(dates[0]))[0].tickets.filter((ticket) => ticket.package_id).length, 4);
});

test("a school party is invoiced, and keeps its seats if the invoice is given up", async (t) => {
  const show = await showOn("Matinee", "12");
  const page = await openConsole(site, t, "/");
  const beginInvoice = async ({ id } = show) => {
    await visit(page, `/counter/${id}`);
    await press(page, "Add");
    await type(page, "Name", "Hill School");
    await press(page, "Pay by invoice");
    await page.getByLabel("Billing address").waitFor();
  };
  await visit(page, `/counter/${show.id}`);
  await type(page, "How many", "31");
  await press(page, "Add");
  await see(page, "Only 30 of the 31 seats can be had.");
  await type(page, "How many", "25");
  await press(page, "Add");
  await press(page, "Add 25 over several rows");
  await see(page, "Added 25 seats in 3 blocks.");
  await total(page, "25 tickets");
  const { y } = await page.locator(".total").boundingBox();
  assert.ok(y < page.viewportSize().height, `the total is ${y} px down`);
  await assertAccessible(page);
  await press(page, "Clear sale");
  await see(page, "Pick seats on the map");
  await visit(page, "/");

  await beginInvoice();
  await press(page, "Go back");
  await see(page, /keeps its seats until .*12 Jun.*19:00. Its invoice has yet to be issued/);
  assert.equal(Date.parse(show.starts_at) - Date.parse((await ordersOf(show))[0].expires_at), 30 * 60_000);

  await beginInvoice();
  await type(page, "Billing address", "Hill School\n1 Hill Road");
  await type(page, "Due by", `${YEAR}-05-01T12:00`);
  await press(page, "Issue the invoice");
  await eventually(async () => (await ordersOf(show))[0].invoices.length, 1);
  const [order] = await ordersOf(show);
  assert.deepEqual([order.status, Date.parse(order.expires_at)], ["pending", Date.parse(`${YEAR}-05-01T12:00+02:00`)]);

  // Further off than any deadline can be.
  await see(page, "Invoice 1 is issued");
  await beginInvoice(await site.createShow({ starts_at: "2099-06-12T19:30:00" }));
});
