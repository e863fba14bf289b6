// A desk on a bad night: holds that lapse, answers that are lost, and another desk that was quicker.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, heading, onMap, openConsole, press, retell, see, type, visit } from "./console-support.js";
import { ADMIN_KEY, assertAccessible, eventually, loseAnswers, rows, useSite } from "./support.js";

const site = useSite();
const read = (order) => site.api("GET", `/v1/orders/${order.id}`);
const editShow = (show, changes) => site.api("PATCH", `/v1/shows/${show.id}`, changes, { ifMatch: "*" });

/** A counter whose sale of a child's seat and two standing places has lapsed unnoticed. */
async function lapsedSale(t) {
  const prices = [
    { category: "Standard", amount: 2500 },
    { category: "Standard", ticket_type: "Child", amount: 1000 },
  ];
  const plan = { seats: rows(1, 4), areas: [{ name: "Pit", capacity: 5 }] };
  const show = await site.createShow({ prices, plan, hold_seconds: 8 });
  const page = await openConsole(site, t, `/counter/${show.id}`);
  const reads = /v1\/carts\/\w+$/;
  await page.route(reads, (route) => route.abort());
  await onMap(page, "Enter");
  await page.getByLabel("Ticket type: Stalls").selectOption("Child");
  await page.getByLabel("Where").selectOption({ index: 1 });
  await press(page, "Add");
  await see(page, "€60.00");
  await type(page, "Name", "Ada Buyer");
  await editShow(show, { hold_seconds: 600 });
  await eventually(async () => (await site.api("GET", `/v1/shows/${show.id}/availability`)).held, 0);
  await press(page, "Cash");
  await see(page, "Time ran out, and nothing was sold.");
  await page.unroute(reads);
  return { show, page };
}

test("cash after the hold has lapsed is answered, and the same sale can be held again", async (t) => {
  const { show, page } = await lapsedSale(t);
  await assertAccessible(page);
  await press(page, "Hold them again");
  await see(page, "Held again");
  await press(page, "Cash");
  await see(page, "Sold: €60.00, cash");
  const [order] = (await site.api("GET", `/v1/orders?show_id=${show.id}`)).items;
  assert.deepEqual([order.buyer.name, order.tickets[0].seat_id], ["Ada Buyer", 1]);
});

test("a customer's name does not outlive a sale that lapses or is emptied", async (t) => {
  const { page } = await lapsedSale(t);
  await onMap(page, "Enter");
  await see(page, "1 ticket");
  await page.getByLabel("Name").waitFor();
  assert.equal(await page.getByLabel("Name").inputValue(), "");
  await type(page, "Email", "gone@example.org");
  await page.getByRole("button", { name: "Remove" }).click();
  await see(page, "Pick seats on the map");
  await press(page, "Add");
  await see(page, "2 tickets");
  assert.equal(await page.getByLabel("Email", { exact: true }).inputValue(), "");
});

test("a desk that takes money for an order that was just paid is told to hand it back", async (t) => {
  const order = await site.order(await site.createShow(), [1]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Take payment");
  await site.api("POST", `/v1/orders/${order.id}/payments`, { method: "terminal" });
  await press(page, "Cash");
  await see(page, "Your payment was not recorded. Hand back the €25.00");
  await press(page, "Understood");
  await see(page, "Payment of €25.00");
});

test("a hand-back whose answer is lost is recorded, and another desk is told not to pay", async (t) => {
  const show = await site.createShow();
  const order = await site.sell(show, [1]);
  await site.api("POST", `/v1/shows/${show.id}/cancel`, {});
  await eventually(async () => (await read(order)).status, "refunded");
  const desks = await Promise.all([1, 2].map(() => openConsole(site, t, `/orders/${order.id}`)));
  for (const desk of desks) await press(desk, `Hand back: ${order.reference}`);
  await loseAnswers(desks[0], "**/confirm", 4);
  await press(desks[0], "Confirm");
  await see(desks[0], "Press the same button again");
  await press(desks[0], "Confirm");
  await see(desks[0], "Recorded: €25.00 to hand back in cash.");
  await press(desks[1], "Confirm");
  await see(desks[1], "handed back by admin. Do not pay it a second time.");
});

test("a refusal of a stale view is put in staff's words, beside the screen as it now is", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/shows/${show.id}`);
  await press(page, "Delete show");
  await site.sell(show, [1]);
  await press(page, "Delete the show");
  await see(page, "so it can only be cancelled");
  await see(page, "1 of 30");
});

test("tickets print from the newest link, after a reissue at another desk", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await site.api("POST", `/v1/orders/${order.id}/resend`, { reissue: true });
  const [printed] = await Promise.all([page.context().waitForEvent("page"), follow(page, "Print tickets")]);
  await printed.waitForURL((await site.api("GET", `/v1/orders/${order.id}/link`)).url);
});

test("a refund that Stripe confirms shows by itself", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { all: true });
  const page = await openConsole(site, t, "/");
  await retell(page, order, (json) => Object.assign(json.refunds[0], { status: "pending", method: "stripe" }));
  await visit(page, `/orders/${order.id}`);
  await see(page, "Refund waiting");
  await page.unrouteAll({ behavior: "wait" });
  await page.locator(".heading .badge", { hasText: "Refunded" }).waitFor();
});

test("correcting an address offers to end the link that the stranger has", async (t) => {
  const order = await site.sell(await site.createShow(), [1], { email: "adda@example.org" });
  const { token } = await site.api("GET", `/v1/orders/${order.id}/link`);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await press(page, "Edit buyer");
  await type(page, "Email", "ada@example.org");
  await press(page, "Save");
  await see(page, "Whoever reads mail to adda@example.org can still open");
  await press(page.getByRole("dialog"), "Reissue");
  await see(page, "The tickets are reissued.");
  await assert.rejects(site.api("GET", `/v1/orders/${order.id}`, undefined, { credential: token }), /401/);
  assert.equal((await read(order)).buyer.email, "ada@example.org");
});

test("moving a used ticket, or to a house seat, asks first", async (t) => {
  const show = await site.createShow();
  const order = await site.sell(show, [1]);
  const [ticket] = order.tickets;
  await site.api("POST", `/v1/shows/${show.id}/blocks`, { seat_ids: [10], blocked: true, note: "Press" });
  await site.api("POST", `/v1/shows/${show.id}/scans`, { code: ticket.code, door: "North" });
  const page = await openConsole(site, t, `/orders/${order.id}/move?ticket=${ticket.id}`);
  await onMap(page, "End", "Enter");
  await press(page, "Move ticket");
  await see(page, "This ticket was used on");
  await see(page, "kept back from sale: Press");
  assert.equal((await read(order)).tickets[0].seat_id, 1);
  await press(page, "Move anyway");
  await see(page, "The ticket keeps its code.");
  assert.equal((await read(order)).tickets[0].seat_id, 10);
});

test("an order opens though one of its shows has been deleted", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openConsole(site, t, "/");
  await retell(page, order, (json) => Object.assign(json.tickets[0], { status: "void", show_id: "show_gone" }));
  await visit(page, `/orders/${order.id}`);
  await see(page, "A deleted show");
});

test("signing out reaches another tab, even one with edits", async (t) => {
  const page = await openConsole(site, t, "/");
  const other = await page.context().newPage();
  await other.goto("/staff#/shows/new");
  await type(other, "Title", "Half typed");
  await press(page, "Sign out");
  for (const tab of [other, page]) await heading(tab, "Staff sign-in").waitFor();
});

test("the counter sells where the browser lets nothing be stored", async (t) => {
  const show = await site.createShow();
  const page = await site.open(t, "/staff");
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
  });
  await page.goto(`/staff#key=${ADMIN_KEY}`);
  await heading(page, "Overview").waitFor();
  await visit(page, `/counter/${show.id}`);
  await press(page, "Add");
  await press(page, "Cash");
  await see(page, "Sold: €50.00");
  await press(page, "Sign out");
  await heading(page, "Staff sign-in").waitFor();
});
