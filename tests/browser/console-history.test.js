// An order's history, and the metadata that other programs keep.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  buyOnline, follow, heading, openConsole, payFor, press, readOrder, retell, see, THREE_TYPES, type, visit,
} from "./console-support.js";
import { useStripe } from "./stripe.js";
import { assertAccessible, eventually, MARKUP, PHONE, useSite } from "./support.js";

const stripe = await useStripe();
const site = useSite(stripe.flags);

const EVENTS = "**/v1/events?*";
const card = (page, title) => page.locator("section", { has: heading(page, title) });
const useTab = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));
const patch = (path, body) => site.api("PATCH", path, body, { ifMatch: "*" });
const keyOf = async (name, role) => ({ credential: (await site.api("POST", "/v1/keys", { name, role })).key });

/** Each line as "what happened / by whom". */
async function history(page) {
  const lines = await card(page, "History").getByRole("listitem").allInnerTexts();
  return lines.map((line) => line.replace(/\n.*?\d{4}, \d\d:\d\d\s· /, " / "));
}

test("an order's history says what was done and by whom, and keeps up", async (t) => {
  const show = await site.createShow({ prices: THREE_TYPES });
  const later = await site.createShow({ title: "Extra night", starts_at: "2099-06-13T19:30:00" });
  const [desk, usher] = [await keyOf("Desk 2", "seller"), await keyOf(MARKUP, "door")];
  const order = await buyOnline(site, show, [1, 2], { method: null });
  const act = (action, body) => site.api("POST", `/v1/orders/${order.id}/${action}`, body, desk);
  await act("payments", { method: "cash" });
  const [first, second] = (await readOrder(site, order)).tickets;
  const scan = (direction) => site.api("POST", `/v1/shows/${show.id}/scans`, { code: first.code, direction }, usher);
  await scan("in");
  await act("exchanges", { ticket_id: second.id, ticket_type: "Child", reprice: true });
  await act("exchanges", { ticket_id: second.id, seat_id: 5, show_id: later.id });

  const page = await openConsole(site, t, "/", { key: desk.credential, ...PHONE });
  await page.route(EVENTS, (route) => route.continue({ url: route.request().url().replace("limit=1000", "limit=4") }));
  await visit(page, `/orders/${order.id}`);
  const year = show.starts_at.slice(0, 4);
  const told = async () => (await history(page)).map((line) => line.replace(/\w+, (\d+ Jun)/g, "$1"));
  const lines = [
    "The order was placed: 2 tickets, €50.00. / The buyer",
    "€50.00 was paid in cash. / Desk 2",
    "The order was completed, and its tickets were issued. / Desk 2",
    `The ticket for ${first.label} was scanned in. / ${MARKUP}`,
    `The ticket for ${second.label} changed in price from €25.00 to €10.00. / Desk 2`,
    "€15.00 was refunded in cash. / Desk 2",
    `A ticket was moved from ${second.label} (Twelfth Night · 12 Jun ${year}, 19:30) to ` +
      `${second.label.replace("2", "5")} (Extra night · 13 Jun 2099, 19:30). / Desk 2`,
  ];
  await eventually(told, lines);
  await assertAccessible(page);

  await press(page, "Edit buyer");
  await type(page.getByRole("dialog"), "Name", "Ada Byron");
  await press(page, "Save");
  lines.push("The buyer's name was changed. / Desk 2");
  await eventually(told, lines);

  // A scan leaves the order as it was.
  await scan("out");
  await useTab(page);
  await eventually(told, [...lines, `The ticket for ${first.label} was scanned out. / ${MARKUP}`]);
  assert.equal(await page.getByText("earlier history").count(), 0);
});

test("a card payment is started once, and its refund goes through later", async (t) => {
  const order = await buyOnline(site, await site.createShow(), [1], { method: null });
  const credential = new URL((await site.api("GET", `/v1/orders/${order.id}/link`)).url).hash.slice(1);
  await site.api("POST", `/v1/orders/${order.id}/payments`, { method: "stripe" }, { credential });
  stripe.pay();
  await fetch(stripe.sessions.at(-1).success_url, { redirect: "manual" });
  await eventually(async () => (await readOrder(site, order)).status, "paid");
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { all: true }, await keyOf("Desk 3", "seller"));
  await eventually(async () => (await readOrder(site, order)).refunds[0].status, "succeeded");
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await eventually(() => history(page), [
    "The order was placed: 1 ticket, €25.00. / The buyer",
    "A card payment of €25.00 was started online. / The buyer",
    "€25.00 was paid by card online. / The payment provider",
    "The order was completed, and its tickets were issued. / The payment provider",
    `A refund was started: €25.00 back to the card that paid online. Taken back: ${order.tickets[0].label}. / Desk 3`,
    "The refund of €25.00 went through. / The payment provider",
  ]);
});

test("a history gives a deadline's date, and says that the show was cancelled", async (t) => {
  const show = await site.createShow();
  const [order, nextYear] = [await site.order(show, [1]), new Date().getFullYear() + 1];
  await patch(`/v1/orders/${order.id}`, { expires_at: `${nextYear}-06-01T12:00:00Z` });
  const paid = await site.sell(show, [2]);
  await site.api("POST", `/v1/shows/${show.id}/cancel`, {});
  await eventually(async () => (await readOrder(site, paid)).status, "refunded");
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await see(card(page, "History"), new RegExp(`The seats were kept until .*1 Jun ${nextYear}`));
  await see(card(page, "History"), "The order was cancelled with its show.");
  await visit(page, `/orders/${paid.id}`);
  await see(card(page, "History"), "The show was cancelled. A refund was started");
});

test("a history that fails, is partial, is unknown or lags still says what it can", async (t) => {
  const order = await site.order(await site.createShow(), [1]);
  const page = await openConsole(site, t, "/");
  await page.route(EVENTS, (route) => route.fulfill({ status: 400 }));
  await visit(page, `/orders/${order.id}`);
  await see(page, "The history could not be loaded.");
  await page.getByRole("button", { name: "Take payment" }).waitFor();

  const event = (type, details) => ({ type, details, created_at: order.created_at, actor: { kind: "system" } });
  const items = [
    event("order.gifted", {}),
    event("order.updated", { changes: ["email", "seating"] }),
    event("payment.succeeded", { payment_id: "pay_newer_than_the_page" }),
  ];
  await page.route(EVENTS, (route) => route.fulfill({ json: { items, next_cursor: null } }));
  await press(page, "Try again");
  await see(page, "This order's earlier history is not kept.");
  assert.deepEqual(await history(page), [
    "Something else happened (order.gifted). / Automatic",
    "The email address was changed. Something else was changed (seating). / Automatic",
    "A payment was made. / Automatic",
  ]);

  await retell(page, order, (told) => Object.assign(told, { status: "expired", expires_at: order.created_at }));
  await useTab(page);
  await page.getByRole("button", { name: "Revive order" }).waitFor();
  await see(page, "order.gifted");
  items.push(event("order.expired", {}));
  await see(card(page, "History"), "The order was not paid in time");
});

test("metadata is shown, found and erased, and what an integrator writes meanwhile is kept", async (t) => {
  const show = await site.createShow({ metadata: { feed: "old" } });
  const [order, other] = [await site.order(show, [1], { name: "Zoë Quill" }), await site.order(show, [2])];
  await payFor(site, order, "cash");
  const path = `/v1/orders/${order.id}`;
  await patch(path, { metadata: { crm: "41", [MARKUP.slice(0, 28)]: MARKUP } });
  await patch(`/v1/orders/${other.id}`, { metadata: { crm: "42" } });
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await type(page, "Venue", "Town Hall");
  await patch(`/v1/shows/${show.id}`, { metadata: { feed: "new" } });
  await press(page, "Save");
  await see(card(page, "Metadata"), /^new$/);
  await see(page, "Town Hall");
  await patch(`/v1/shows/${show.id}`, { metadata: { feed: "newer" } });
  await press(page, "Close online sales");
  await see(page, "Online sales are closed.");

  await visit(page, "/orders");
  const found = () => page.locator("a.title").allTextContents();
  await page.getByText("Filter by metadata").click();
  await type(page, "Metadata value", "41");
  await see(page, "Type the metadata's name too.");
  await type(page, "Metadata name", "crm");
  await eventually(found, ["Zoë Quill"]);
  await page.reload();
  await eventually(found, ["Zoë Quill"]);
  await assertAccessible(page);
  await follow(page, "Zoë Quill");
  await see(card(page, "Metadata"), MARKUP);

  await press(page, "Edit buyer");
  await type(page.getByRole("dialog"), "Name", "Zoë Penn");
  await patch(path, { metadata: { crm: "43", [MARKUP.slice(0, 28)]: null } });
  await press(page, "Save");
  await see(page, /^Saved\.$/);
  const { buyer, metadata } = await readOrder(site, order);
  assert.deepEqual([buyer.name, metadata], ["Zoë Penn", { crm: "43" }]);

  await press(page, "Reissue");
  await patch(path, { metadata: { crm: "44" } });
  await press(page.getByRole("dialog"), "Reissue");
  await see(page, "The tickets are reissued.");

  await press(page, "Erase details");
  await see(page.getByRole("dialog"), "the metadata");
  await press(page, "Erase");
  await heading(page, "Metadata").waitFor({ state: "detached" });
  await eventually(async () => (await history(page)).at(-1).split(" / ")[0], "The buyer's details were erased.");
});
