// Reloads, double taps, lost answers and wrong clocks.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ADA,
  button,
  checkOut,
  enterDetails,
  heading,
  openShow,
  ordersOf,
  pay,
  pick,
  reserve,
  reserved,
  seatIds,
} from "./shop-support.js";
import { loseAnswers, useSite } from "./support.js";

const site = useSite();

async function assertPaidOnce(show) {
  const orders = await ordersOf(site, show);
  assert.deepEqual(
    orders.map((order) => [order.status, order.payments.length, order.amount_paid - order.total]),
    [["paid", 1, 0]],
  );
}

test("reload and back keep the picks, the cart, the details and the order", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await pick(page, 1, 2);
  await page.reload();
  await button(page, "Reserve 2 seats").click();
  await enterDetails(page);
  await page.reload();
  assert.equal(await page.getByLabel("Email").inputValue(), ADA.email);
  assert.equal(await reserved(page).count(), 2);
  await button(page, "Continue to payment").click();
  await heading(page, "Check and pay");
  await page.goBack();
  await page.getByRole("link", { name: "Pay or cancel it" }).click();
  await pay(page);
  await page.reload();
  await heading(page, "You’re booked");
  await page.goBack();
  await page.getByRole("link", { name: "See your tickets" }).waitFor();
  await assertPaidOnce(show);
});

test("a double tap on each step does it once", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await button(page, "Find best seats").click();
  await page.getByText("Reserved for you").waitFor();
  // The second half of a double click, arriving after the first has been answered.
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await enterDetails(page);
  const twice = (element) => [element.click(), element.click()];
  await button(page, "Continue to payment").evaluate(twice);
  await button(page, "Pay €50.00").evaluate(twice);
  await heading(page, "You’re booked");
  await assertPaidOnce(show);
});

test("lost answers to a hold, the checkout and the payment are fetched again under the same key", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  const sent = await Promise.all(
    ["best-available", "checkout", "payments"].map((step) => loseAnswers(page, `**/${step}`, 1)),
  );
  await button(page, "Find best seats").click();
  await checkOut(page);
  await pay(page);
  for (const keys of sent) assert.deepEqual(keys, [keys[0], keys[0]]);
  assert.equal((await seatIds(site, show, "sold")).length, 2);
  await assertPaidOnce(show);
});

test("a connection that dies during payment leaves the buyer told, then booked, and charged once", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  await checkOut(page);
  await page.route("**/v1/orders/*", (route) => route.abort());
  const keys = await loseAnswers(page, "**/payments", 4);
  await button(page, /^Pay /).click();
  await page.getByText("We could not confirm your payment").waitFor({ timeout: 30_000 });
  await button(page, /^Pay /).click();
  await page.unroute("**/v1/orders/*");
  await heading(page, "You’re booked");
  assert.equal(new Set(keys).size, 1);
  await assertPaidOnce(show);
});

test("a cart changed in another tab is shown again before it is ordered", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  const [cart] = (await site.api("GET", `/v1/carts?show_id=${show.id}`)).items;
  await site.api("POST", `/v1/carts/${cart.id}/holds`, { seat_ids: [2] });
  await enterDetails(page);
  await button(page, "Continue to payment").click();
  await page.getByText("Your tickets were changed in another tab").waitFor();
  assert.deepEqual(await ordersOf(site, show), []);
  await button(page, "Continue to payment").click();
  await button(page, "Pay €50.00").waitFor();
});

test("the countdown ignores a device whose clock is years out", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await page.clock.setFixedTime("2050-01-01");
  await page.reload();
  await reserve(page, 1);
  assert.match(await page.getByRole("timer").textContent(), /^(9:\d\d|10:00) left$/);
});

test("when time runs out the buyer is told, and gets the same seats back in one tap", async (t) => {
  const show = await site.createShow({ hold_seconds: 3 });
  const page = await openShow(site, t, show);
  await reserve(page, 1, 2);
  await page.getByText("Your time ran out").waitFor();
  await site.api("PATCH", `/v1/shows/${show.id}`, { hold_seconds: 600 }, { ifMatch: "*" });
  await button(page, "Try again for Stalls, row A, seats 1 and 2").click();
  await page.getByText("Reserved for you").waitFor();
  assert.deepEqual(await seatIds(site, show, "held"), [1, 2]);
});

test("the map catches up when its stream comes back", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await page.route("**/stream", (route) => route.abort());
  await page.reload();
  await page.getByText("Reconnecting…").waitFor();
  await site.sell(show, [1, 2, 3]);
  await page.unroute("**/stream");
  await page.getByText("27 seats available").waitFor();
});
