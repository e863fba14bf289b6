import assert from "node:assert/strict";
import { test } from "node:test";

import { button, heading, openLink, seatIds } from "./shop-support.js";
import { ADMIN_KEY, PHONE, assertAccessible, eventually, rows, useSite } from "./support.js";

const site = useSite();

test("the mailed link shows tickets whose codes look the same in dark mode, and print alone", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openLink(site, t, order, PHONE);
  const code = page.getByAltText("QR code for Stalls, row A, seat 1");
  await code.evaluate((image) => image.decode());
  const light = await code.screenshot();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok(light.equals(await code.screenshot()));
  await page.emulateMedia({ media: "print" });
  assert.ok(await code.isVisible());
  assert.equal(await page.locator("button, input, nav").locator("visible=true").count(), 0);
  assert.equal(
    await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
    "rgb(255, 255, 255)",
  );
});

test("a desk's browser keeps only an order that is still to be paid", async (t) => {
  const show = await site.createShow();
  const page = await site.open(t, "/");
  await page.evaluate((key) => localStorage.setItem("boxoffice.staff-key", key), ADMIN_KEY);
  await page.goto((await site.api("GET", `/v1/orders/${(await site.sell(show, [1])).id}/link`)).url);
  await page.getByAltText(/^QR code/).waitFor();
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["boxoffice.staff-key"]);

  const unpaid = await site.order(show, [2]);
  await page.goto((await site.api("GET", `/v1/orders/${unpaid.id}/link`)).url);
  await heading(page, "Check and pay");
  await page.goto(`/order?id=${unpaid.id}`);
  await heading(page, "Check and pay");
});

test("a refunded ticket loses its code, and a refunded order says so", async (t) => {
  const order = await site.sell(await site.createShow(), [1, 2]);
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { ticket_ids: [order.tickets[0].id] });
  const page = await openLink(site, t, order);
  await page.getByRole("row", { name: /^Refunded .* €25.00/ }).waitFor();
  assert.deepEqual(await page.locator("code").allTextContents(), [order.tickets[1].code]);
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { all: true });
  await page.reload();
  await heading(page, "This order was refunded");
  assert.equal(await page.locator("code").count(), 0);
  await assertAccessible(page);
});

test("an unpaid order can be cancelled, and expires on screen if it is left", async (t) => {
  const show = await site.createShow();
  const page = await openLink(site, t, await site.order(show, [1]));
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Cancel this order").click();
  await heading(page, "This order was cancelled");
  assert.deepEqual(await seatIds(site, show, "held"), []);

  const left = await site.order(await site.createShow({ payment_seconds: 2 }), [1]);
  await page.goto((await site.api("GET", `/v1/orders/${left.id}/link`)).url);
  await heading(page, "This order has expired");
  await page.getByRole("link", { name: "Choose again" }).waitFor();
  await assertAccessible(page);
});

test("without a token, or with one that was replaced, the page says what to do", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const { url } = await site.api("GET", `/v1/orders/${order.id}/link`);
  const page = await site.open(t, `/order?id=${order.id}`);
  await heading(page, "This browser does not know your order");
  await assertAccessible(page);
  await site.api("POST", `/v1/orders/${order.id}/resend`, { reissue: true });
  await page.goto(url);
  await heading(page, "This link does not open an order");
});

test("tickets once opened open without a network, until their link is replaced", async (t) => {
  const show = await site.createShow({ plan: { seats: rows(1, 2, { accessible: true }) } });
  const order = await site.sell(show, [1]);
  const page = await openLink(site, t, order, PHONE);
  const code = page.getByAltText("QR code for Stalls, row A, seat 1");
  await code.waitFor();
  await eventually(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), true);
  await page.context().setOffline(true);
  // Offline mode spares a service worker's own requests.
  await page.context().route("**", (route) => route.abort());
  await page.reload();
  await code.evaluate((image) => image.decode());
  await page.getByRole("list", { name: "Tickets" }).getByText("Wheelchair place").waitFor();
  await page.getByText("The box office cannot be reached. This is your order as it was on").waitFor();
  await assertAccessible(page);

  await site.api("POST", `/v1/orders/${order.id}/resend`, { reissue: true });
  await page.context().unroute("**");
  await page.context().setOffline(false);
  await heading(page, "This link does not open an order");
  assert.equal(await page.evaluate((it) => JSON.stringify(localStorage).includes(it), order.tickets[0].code), false);
});

test("an open page follows a change of date, and the show of a moved and refunded ticket is not needed", async (t) => {
  const [show, other] = [await site.createShow(), await site.createShow()];
  const order = await site.sell(show, [1, 2]);
  const ticket_id = order.tickets[0].id;
  await site.api("POST", `/v1/orders/${order.id}/exchanges`, { ticket_id, show_id: other.id, seat_id: 1 });
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { ticket_ids: [ticket_id] });
  const page = await site.open(t, "/");
  await page.route(`**/v1/shows/${other.id}`, (route) => route.fulfill({ status: 404 }));
  await page.goto((await site.api("GET", `/v1/orders/${order.id}/link`)).url);
  await heading(page, "You’re booked");
  await site.api("PATCH", `/v1/shows/${show.id}`, { starts_at: "2041-03-27T20:00:00" }, { ifMatch: "*" });
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByRole("list", { name: "Tickets" }).getByText("27 March 2041 · 20:00").waitFor();
});

test("a deadline that is days away is a date", async (t) => {
  const order = await site.order(await site.createShow(), [1]);
  const expires_at = `${new Date().getFullYear() + 1}-06-01T16:00:00Z`;
  await site.api("PATCH", `/v1/orders/${order.id}`, { expires_at }, { ifMatch: "*" });
  const page = await openLink(site, t, order);
  assert.match(await page.getByRole("timer").textContent(), /^Until .* 1 Jun \d{4}, 18:00$/);
});

test("a cash buyer of a cancelled show is told to collect the refund", async (t) => {
  const show = await site.createShow();
  const order = await site.sell(show, [1]);
  await site.api("POST", `/v1/shows/${show.id}/cancel`);
  await eventually(async () => (await site.api("GET", `/v1/orders/${order.id}`)).refunds.length, 1);
  const page = await openLink(site, t, order);
  await page.getByRole("row", { name: /^Refund to collect at the box office .* €25.00/ }).waitFor();
});
