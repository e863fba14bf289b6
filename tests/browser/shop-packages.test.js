// Subscriptions: the same seat on every date.

import assert from "node:assert/strict";
import { test } from "node:test";

import { createDates, createPackage, total } from "./season-support.js";
import { basket, button, checkOut, comeBack, pay, pick, reserved, seatIds } from "./shop-support.js";
import { assertAccessible, eventually, PHONE, useSite } from "./support.js";

const site = useSite();

test("a subscription is bought on a phone, and a refusal names the date in the way", async (t) => {
  const shows = await createDates(site, [{ ticket_fee: 100 }, {}]);
  await createPackage(site, shows);
  await site.sell(shows[0], [10]);
  const page = await site.open(t, "/", PHONE);
  await page.getByRole("link", { name: "Tragedies" }).click();
  await page.getByText("29 seats available").waitFor();

  await pick(page, 1, 2);
  await site.sell(shows[1], [2]);
  await button(page, "Reserve 2 seats").click();
  await basket(page).getByText(/^Stalls, row A, seat 2 is not free for Macbeth, .*6 Mar 2041/).waitFor();
  assert.deepEqual(await reserved(page).allTextContents(), ["Stalls, row A, seat 1"]);
  await page.getByLabel("Ticket type for Stalls, row A, seat 1").selectOption("Concession");
  await total(page, "€30.00");
  await basket(page).getByText("Tragedies · 2 dates").click();
  await basket(page).getByRole("link", { name: "Hamlet" }).waitFor();
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

  await page.getByLabel("How many").selectOption("1");
  await button(page, "Find best seats").click();
  await total(page, "€70.00");
  await basket(page).getByRole("button", { name: /^Remove Stalls/ }).last().click();
  await total(page, "€30.00");
  await checkOut(page);
  await pay(page);
  assert.deepEqual(await Promise.all(shows.map((show) => seatIds(site, show, "sold"))), [[1, 10], [1, 2]]);

  await page.goto(`/?show=${shows[1].id}`);
  await page.getByRole("link", { name: "Tragedies · 2 dates" }).click();
  await button(page, "Find best seats").click();
  await total(page, "€80.00");
  await site.api("POST", `/v1/shows/${shows[1].id}/cancel`);
  await comeBack(page);
  await page.getByText(/^This subscription is not on sale, as Macbeth, .* has been cancelled/).waitFor();
  await page.getByRole("alert").getByText("Your subscription Tragedies includes it").waitFor();
  await button(page, "Remove from basket").click();
  await eventually(() => seatIds(site, shows[0], "held"), []);
});
