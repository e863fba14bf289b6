// A show's rules against single seats, and its limits for a buyer and for an address.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ADA, basket, button, checkOut, enterDetails, openShow, pick, reserve, reserved, seatIds,
} from "./shop-support.js";
import { assertAccessible, eventually, PHONE, useSite } from "./support.js";

const site = useSite();

test("a pick that strands a seat can be moved or added to, and no gap is left between one's own", async (t) => {
  const show = await site.createShow({ no_single_seats: true, max_seats_per_cart: 5 });
  const page = await openShow(site, t, show, PHONE);
  await pick(page, 2, 3);
  await button(page, "Reserve 2 seats").click();
  await page.getByText("it would leave a seat on its own: Stalls, row A, seat 1. Add that seat").waitFor();
  await assertAccessible(page);
  await reserve(page, 1);
  assert.deepEqual(await seatIds(site, show, "held"), [1, 2, 3]);
  await button(page, /^Remove .*seat 2/).click();
  await page.getByText("That seat is between two of yours").waitFor();

  await pick(page, 8, 9);
  await button(page, "Reserve 2 seats").click();
  await page.getByText("Adding to it would take you over the ticket limit").waitFor();
  await button(page, /^Take .* instead/).click();
  await eventually(() => reserved(page).count(), 5);
  assert.equal(await page.getByText("Not reserved yet").count(), 0);
});

test("a lapsed basket whose seats would now strand one gets them back as picks", async (t) => {
  const show = await site.createShow({ no_single_seats: true });
  const page = await openShow(site, t, show);
  await reserve(page, 3, 4);
  const { id } = await page.evaluate(() => JSON.parse(localStorage.getItem("boxoffice.cart")));
  const cart = await site.api("GET", `/v1/carts/${id}`);
  await site.api("DELETE", `/v1/carts/${id}`, undefined, { ifMatch: "*" });
  await page.route(`**/v1/carts/${id}`, (route) => route.fulfill({ json: { ...cart, status: "expired" } }));
  await site.sell(show, [1]);
  await page.reload();
  await button(page, /^Try again for/).click();
  await page.getByText("on its own: Stalls, row A, seat 2.").waitFor();
  await reserve(page, 2);
  assert.deepEqual(await seatIds(site, show, "held"), [2, 3, 4]);
});

test("the limit for a buyer is stated, bounds the pickers, and loses nothing at checkout", async (t) => {
  const show = await site.createShow({ max_seats_per_buyer: 3 });
  await site.sell(show, [30], ADA);
  const page = await openShow(site, t, show);
  await page.getByText("One buyer can have up to 3 tickets").waitFor();
  assert.equal(await page.getByLabel("How many").locator("option").count(), 3);
  await reserve(page, 1, 2, 3, 4);
  await button(page, "Find best seats").click();
  await basket(page).getByText("One buyer can have up to 3 tickets").waitFor();
  await enterDetails(page);
  await button(page, "Continue to payment").click();
  await page.getByText(/up to 3 tickets for Twelfth Night, /).waitFor();
  await page.getByText("If the limit leaves you room for fewer").waitFor();
  assert.deepEqual(await seatIds(site, show, "held"), [1, 2, 3]);
  await button(page, /^Remove .*seat 3/).click();
  await eventually(() => reserved(page).count(), 2);
  await checkOut(page);
});

test("a hold that the waiting list or the address's limit is in the way of says so, and keeps the picks", async (t) => {
  const show = await site.createShow({ max_seats_per_cart: 2, max_unpaid_per_address: 2 });
  const page = await openShow(site, t, show);
  await pick(page, 1);
  const refusals = [
    [409, "waiting_list_first", "went to the waiting list first"],
    [429, "rate_limited", "can hold 2 of this show’s places unpaid"],
  ];
  for (const [status, code, words] of refusals) {
    const headers = { "Content-Type": "application/problem+json", "Retry-After": "600" };
    await page.route("**/holds", (route) => route.fulfill({ status, headers, json: { code } }), { times: 1 });
    await button(page, "Reserve 1 seat").click();
    await page.getByText(words).waitFor();
  }
  await reserve(page);
});
