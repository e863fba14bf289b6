// From a file to a full house: plans, seats, the counter and the end of a show.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { follow, heading, onMap, openConsole, pickFile, press, see, type, visit } from "./console-support.js";
import { assertAccessible, loseAnswers, PHONE, rows, useSite } from "./support.js";

const site = useSite();
const YEAR = new Date().getFullYear() + 1;
const ordersOf = async (id) => (await site.api("GET", `/v1/orders?show_id=${id}`)).items;

test("a show is created from a CSV file and sold at the counter", async (t) => {
  const page = await openConsole(site, t, "/");
  await follow(page, "New show");
  await type(page, "Title", "Winterreise");
  await type(page, "Starts", `${YEAR}-11-20T19:30`);
  await type(page, "Time zone", "Europe/Vienna");
  await press(page, "Create show");

  await pickFile(page, "hall.csv", "row,seat,wheelchair\nA,1,\nA,1,\nA,2,perhaps\n");
  await see(page, "Line 3");
  await see(page, "Line 4, column “wheelchair”");
  await assertAccessible(page);

  const hall = "section;row;from;to;category;colour\nParterre;A;1;8;Fauteuil é;red\nParterre;B;1;8;Bank;blue\n";
  await pickFile(page, "Hall.CSV", Buffer.from(hall, "latin1"));
  await see(page, "Choose its text encoding");
  await page.getByLabel("Text encoding").selectOption("windows-1252");
  await see(page, "These columns were ignored: colour");
  await type(page, "Price for Fauteuil é", "45");
  await type(page, "Price for Bank", "19,50");
  await assertAccessible(page);
  await press(page, "Save this plan");
  await press(page, "Put on sale");
  await follow(page, "Sell tickets");

  await onMap(page, "Enter");
  await see(page, "1 ticket");
  await page.getByLabel("Where").selectOption({ label: "Best in Bank" });
  await press(page, "Add");
  await see(page, "€84.00");
  await page.reload();
  await type(page, "Name", "Ada Buyer");
  await page.keyboard.press("Enter");
  await assertAccessible(page);
  const id = page.url().split("/").at(-1);
  assert.deepEqual(await ordersOf(id), [], "Enter in a field must not take a payment");
  await page.getByRole("button", { name: "Cash" }).dblclick();
  await see(page, "Sold: €84.00, cash");

  const [order, ...others] = await ordersOf(id);
  assert.deepEqual([order.status, order.buyer.name, order.payments.length, others], ["paid", "Ada Buyer", 1, []]);
  assert.deepEqual(
    order.tickets.map((ticket) => ticket.category),
    ["Fauteuil é", "Bank", "Bank"],
  );
  const { url } = await site.api("GET", `/v1/orders/${order.id}/link`);
  const [printed] = await Promise.all([page.context().waitForEvent("page"), follow(page, "Print tickets")]);
  await printed.waitForURL(url);
});

test("a seller reserves standing places with a ticket type and a code, and is paid on collection", async (t) => {
  const prices = [
    { category: "Standard", amount: 2000 },
    { category: "Standard", ticket_type: "Member", amount: 1000, staff_only: true },
  ];
  const show = await site.createShow({ prices, plan: { areas: [{ name: "Pit", capacity: 5 }] } });
  await site.api("POST", "/v1/promo-codes", { code: "HALF", percent: 50, uses: 9 });
  const { key } = await site.api("POST", "/v1/keys", { name: "Desk 1", role: "seller" });
  const page = await openConsole(site, t, `/counter/${show.id}`, { key, ...PHONE });
  await press(page, "Add");
  await page.getByLabel("Ticket type: Pit").first().selectOption("Member");
  await see(page, "€30.00");
  await page.getByText("Add a promo code").click();
  await type(page, "Promo code", "half");
  await press(page, "Apply");
  await see(page, "€15.00");
  await type(page, "Name", "Ada Buyer");
  await press(page, "Pay on collection");
  await press(page, "Reserve");
  await follow(page, "Open order");
  await see(page, "The seats are kept until");
  const [reserved] = await ordersOf(show.id);
  assert.equal(Date.parse(show.starts_at) - Date.parse(reserved.expires_at), 30 * 60_000);

  await press(page, "Take payment");
  await press(page, "Card terminal");
  await see(page, "The order is paid.");
  const [
    {
      payments: [payment],
    },
  ] = await ordersOf(show.id);
  assert.deepEqual([payment.method, payment.amount, payment.taken_by], ["terminal", 1500, "Desk 1"]);
});

test("a show on sale takes a new category once it has a price, and standing areas", async (t) => {
  const show = await site.createShow({ plan: { seats: rows(1, 2) } });
  const page = await openConsole(site, t, `/shows/${show.id}/plan`);
  await pickFile(page, "hall.json", JSON.stringify({ seats: [...rows(1, 2), { number: "1", category: "Box" }] }));
  await type(page, "Price for Box", "90");
  await press(page, "Add prices");
  await heading(page, "Preview").waitFor();
  await site.api("POST", `/v1/shows/${show.id}/blocks`, { seat_ids: [1], blocked: true });
  await press(page, "Save this plan");
  await see(page, "Someone else has just changed the plan");
  await page.locator("form:not([aria-busy])").getByRole("button", { name: "Save this plan" }).click();

  await follow(page, "Change the plan");
  await press(page, "Standing areas");
  await press(page, "Add a standing area");
  await type(page, "Name", "Pit");
  await page.getByRole("dialog").getByLabel("Category").fill("Standard");
  await site.api("POST", `/v1/shows/${show.id}/blocks`, { seat_ids: [2], blocked: true });
  await press(page, "Save");
  await see(page, "3 seats and Pit (100)");
  const { items } = await site.api("GET", `/v1/shows/${show.id}/seats`);
  assert.deepEqual(
    items.map((seat) => seat.blocked),
    [true, true, false],
  );
});

test("a workbook replaces a plan, and its seats are laid out afresh on request", async (t) => {
  const seats = rows(1, 2).map((seat, index) => ({ ...seat, x: 500 + index, y: 900 }));
  const show = await site.createShow({ plan: { seats } });
  const page = await openConsole(site, t, `/shows/${show.id}/plan`);
  await pickFile(page, "hall.xlsx", await readFile(new URL("hall.xlsx", import.meta.url)));
  await see(page, "Seats3Added1Changed0");
  await page.getByLabel("Lay out all seats afresh").check();
  await see(page, "Seats3Added1Changed2");
  await press(page, "Save this plan");
  await see(page, "The plan is saved.");
  const plan = await site.api("GET", `/v1/shows/${show.id}/plan`);
  assert.deepEqual(
    plan.seats.map((seat) => `${seat.number} ${seat.y === 900 ? "stayed" : "placed"}`),
    ["1 placed", "2 placed", "3 placed"],
  );
});

test("a seat is renamed and made a wheelchair place", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/shows/${show.id}/seats`);
  await onMap(page, "Enter");
  await press(page, "Edit this seat");
  await type(page, "Number", "1a");
  await page.getByRole("checkbox", { name: "Wheelchair place" }).check();
  await press(page, "Save");
  await page.getByRole("list", { name: "Legend" }).getByText("Wheelchair place").waitFor();
  const { label, accessible } = await site.api("GET", `/v1/shows/${show.id}/seats/1`);
  assert.deepEqual([label, accessible], ["Stalls, row A, seat 1a", true]);
});

test("online sales are closed and reopened", async (t) => {
  const show = await site.createShow();
  const status = async () => (await site.api("GET", `/v1/shows/${show.id}`)).status;
  const page = await openConsole(site, t, `/shows/${show.id}`);
  await press(page, "Close online sales");
  await see(page, "Counter only");
  assert.equal(await status(), "closed");
  await press(page, "Reopen online sales");
  await see(page, "The show is on sale.");
  assert.equal(await status(), "on_sale");
});

test("a row is blocked around a sold seat, and unblocked by its note", async (t) => {
  const show = await site.createShow();
  await site.sell(show, [3]);
  const blocked = async () => (await site.api("GET", `/v1/shows/${show.id}/seats?status=blocked`)).items;
  const page = await openConsole(site, t, `/shows/${show.id}/seats`);
  await onMap(page, "Shift+Enter");
  await type(page, "Note", "Press");
  await press(page, "Block");
  await see(page, "Blocked 9 seats. These are held or sold");
  assert.deepEqual(
    (await blocked()).map((seat) => seat.note),
    Array(9).fill("Press"),
  );

  await press(page, "Select: Press");
  await press(page, "Unblock");
  await see(page, "Unblocked 9 seats.");
  assert.deepEqual(await blocked(), []);
});

test("a show is copied, exported and cancelled, and the cash is handed back", async (t) => {
  const show = await site.createShow({ title: "Macbeth" });
  const order = await site.sell(show, [1, 2]);
  const page = await openConsole(site, t, `/shows/${show.id}`);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Door list")]);
  assert.match(await readFile(await download.path(), "utf8"), new RegExp(`Ada Buyer,${order.reference}`));

  await press(page, "Copy to other dates");
  await press(page, "Add a date");
  await press(page, "Make copies");
  await see(page, "Made 2 drafts.");
  const drafts = async () => (await site.api("GET", "/v1/shows?status=draft")).items;
  const copies = await drafts();
  assert.deepEqual(
    copies.map((copy) => copy.starts_at.slice(5, 16)),
    ["06-13T19:30", "06-14T19:30"],
  );
  await visit(page, `/shows/${copies[0].id}`);
  await press(page, "Delete show");
  await assertAccessible(page);
  await press(page, "Delete the show");
  await see(page, "The show is deleted.");
  assert.deepEqual(await drafts(), [copies[1]]);

  await visit(page, `/shows/${show.id}`);
  await press(page, "Cancel show");
  await page.getByLabel("I understand").check();
  await press(page, "Cancel the show");
  await see(page, "€50.00 to hand back (cash)");
  await assertAccessible(page);
  await visit(page, "/");
  await see(page, "€50.00 to hand back (cash)");
  await assertAccessible(page);
  await press(page, `Hand back: ${order.reference}`);
  await press(page, "Confirm");
  await see(page, "Nothing needs attention.");
  assert.equal((await site.api("GET", `/v1/orders/${order.id}`)).refunds[0].status, "succeeded");
});

test("a payment whose answer is lost leads to the order, paid once", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/counter/${show.id}`);
  await page.route("**/payments", (route) => route.fetch().then(() => route.abort()));
  await press(page, "Add");
  await press(page, "Cash");
  await see(page, "Payment of €50.00");
  assert.deepEqual(
    (await ordersOf(show.id)).map((order) => order.payments.length),
    [1],
  );
});

test("a copy whose answer is lost is made once, and the show can be copied again", async (t) => {
  const show = await site.createShow({ title: "Long run" });
  const page = await openConsole(site, t, "/");
  await loseAnswers(page, "**/copies", 1);
  for (const day of ["07-01", "07-02"]) {
    await visit(page, `/shows/${show.id}`);
    await press(page, "Copy to other dates");
    await type(page, "Starts", `${YEAR}-${day}T19:30`);
    await press(page, "Make copies");
    await heading(page, "Shows").waitFor();
  }
  const { items } = await site.api("GET", "/v1/shows?status=draft");
  assert.deepEqual(
    items.filter(({ title }) => title === show.title).map((copy) => copy.starts_at.slice(5, 10)),
    ["07-01", "07-02"],
  );
});
