// The buyer changes their mind, or the world changes under the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ADA,
  applyCode,
  basket,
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
  typeCode,
} from "./shop-support.js";
import { assertAccessible, eventually, loseAnswers, rows, useSite } from "./support.js";

const site = useSite();

const prices = (standard = 2500) => [
  { category: "Standard", amount: standard },
  { category: "Standard", ticket_type: "Concession", amount: 1650 },
  { category: "Standing", amount: 900 },
];
const edit = (show, patch) => site.api("PATCH", `/v1/shows/${show.id}`, patch, { ifMatch: "*" });
const lookAgain = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));
const total = (page, amount) => basket(page).locator(".total", { hasText: amount }).waitFor();

/** A show with concessions, a pit and the code FIVE, for 5% off. */
async function mixedShow({ uses = 10, ...fields } = {}) {
  const plan = { seats: rows(3, 10), areas: [{ name: "Pit", category: "Standing", capacity: 5 }] };
  const show = await site.createShow({ plan, prices: prices(), ...fields });
  show.promo = await site.api("POST", "/v1/promo-codes", { code: "FIVE", percent: 5, uses, show_id: show.id });
  return show;
}

/** Two concessions and two standing places, with the code. */
async function fillBasket(page) {
  await reserve(page, 1, 2);
  for (const menu of await page.getByLabel("Ticket type").all()) await menu.selectOption("Concession");
  await page.getByLabel("Places in Pit").selectOption("2");
  await button(page, "Add places").click();
  await applyCode(page, "FIVE");
  await total(page, "€48.44");
}

/** Checks out, and has the order's time run out. */
async function lapse(page, show) {
  await edit(show, { payment_seconds: 1 });
  await enterDetails(page);
  await button(page, "Continue to payment").click();
  await heading(page, "This order has expired");
  await edit(show, { payment_seconds: 600 });
  await page.getByRole("link", { name: "Choose again" }).click();
}

test("trying again brings back the whole basket, also after a reload and a lost answer", async (t) => {
  const show = await mixedShow();
  const page = await openShow(site, t, show);
  await fillBasket(page);
  await lapse(page, show);
  await page.getByText("Your time ran out").waitFor();
  await page.reload();
  await loseAnswers(page, "**/holds/area", 4);
  const again = button(page, "Try again for Stalls, row A, seats 1 and 2; 2 places in Pit");
  await again.click();
  await page.getByText("The answer was lost on its way").waitFor({ timeout: 30_000 });
  await again.click();
  await page.getByText("Reserved for you").waitFor();
  await total(page, "€48.44");
  assert.equal(await reserved(page).count(), 4);
});

test("a cart that lapsed comes back with its types and code, and a new price is said", async (t) => {
  const show = await mixedShow({ hold_seconds: 3 });
  const { id, token } = await site.api("POST", "/v1/carts", { show_id: show.id });
  await site.api("POST", `/v1/carts/${id}/holds`, { seat_ids: [1], ticket_type: "Concession" });
  await site.api("POST", `/v1/carts/${id}/holds`, { seat_ids: [2] });
  await site.api("PATCH", `/v1/carts/${id}`, { promo_code: "FIVE" }, { ifMatch: "*" });
  await edit(show, { hold_seconds: 600, prices: prices(3000) });
  const page = await openShow(site, t, show);
  const saved = [`boxoffice.cart.${show.id}`, JSON.stringify({ id, token })];
  await page.evaluate((entry) => localStorage.setItem(...entry), saved);
  await page.reload();
  await button(page, /^Try again for/).click();
  await page.getByText("The total is now €44.17. It was €39.42.").waitFor();
});

test("what cannot come back is named, and an alternative keeps the ticket type", async (t) => {
  const show = await mixedShow();
  const page = await openShow(site, t, show);
  await fillBasket(page);
  await lapse(page, show);
  const rival = await site.hold(show, [2]);
  await site.api("POST", `/v1/carts/${rival.id}/holds/area`, { area_id: 1, quantity: 4 });
  await site.api("DELETE", `/v1/promo-codes/${show.promo.id}`);
  await button(page, /^Try again for/).click();
  for (const news of [
    "Someone else got Stalls, row A, seat 2 first.",
    "You asked for 2 in Pit, but no more were left.",
    "The code FIVE can no longer be used",
  ]) await page.getByText(news).waitFor();
  await button(page, /instead$/).click();
  await total(page, "€42.00");
});

test("the code stays when the only seat is swapped", async (t) => {
  const show = await mixedShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  await applyCode(page, "FIVE");
  await button(page, "Remove Stalls, row A, seat 1").click();
  await page.getByText("Nothing chosen yet").waitFor();
  // The page works out the cart's age from this, and replaces an old one that is empty.
  await edit(show, { hold_seconds: 900 });
  await page.reload();
  await reserve(page, 2);
  await total(page, "€23.75");
  assert.equal((await site.api("GET", `/v1/carts?show_id=${show.id}`)).items.length, 2);
});

test("a code that is typed and not applied counts, and a wrong one stops the checkout", async (t) => {
  const page = await openShow(site, t, await mixedShow());
  await reserve(page, 1);
  await typeCode(page, "FIFE");
  await enterDetails(page);
  await button(page, "Continue to payment").click();
  await page.getByText("This show has no such code.").waitFor();
  await page.getByLabel("Promo code").fill("five");
  await button(page, "Continue to payment").click();
  await button(page, "Pay €23.75").waitFor();
});

test("a code with too few uses left gives those, and one with none is taken off", async (t) => {
  const show = await mixedShow({ uses: 2 });
  const page = await openShow(site, t, show);
  const useOne = async (seat) => {
    const { id } = await site.hold(show, [seat]);
    await site.api("PATCH", `/v1/carts/${id}`, { promo_code: "FIVE" }, { ifMatch: "*" });
    await site.api("POST", `/v1/carts/${id}/checkout`, {}, { ifMatch: "*" });
    await button(page, "Continue to payment").click();
  };
  await reserve(page, 1, 2);
  await applyCode(page, "FIVE");
  await enterDetails(page);
  await useOne(11);
  await page.getByText("The code FIVE has too few uses left").waitFor();
  await page.getByText("The total is now €48.75. It was €47.50.").waitFor();
  await page.getByText("It has one use left").waitFor();
  await useOne(12);
  await page.getByText("The code FIVE can no longer be used").waitFor();
  await button(page, "Continue to payment").click();
  await button(page, "Pay €50.00").waitFor();
});

test("after checkout the seats are still the buyer's, and the type, code and email can be corrected", async (t) => {
  const show = await mixedShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  await checkOut(page, { ...ADA, email: "ada@exmaple.org" });
  await page.goBack();
  await page.getByText("29 seats available").waitFor();
  await page.getByRole("application").press("Home");
  await page.locator("[aria-live]").getByText("seat 1. Standard, €25, Yours.").waitFor();
  await assertAccessible(page);
  await button(page, "Continue to payment").click();
  await heading(page, "Check and pay");
  assert.equal((await ordersOf(site, show)).length, 1);

  await page.getByRole("link", { name: "Change tickets, code or details" }).click();
  await checkOut(page);
  await page.getByRole("link", { name: "Change tickets, code or details" }).click();
  await loseAnswers(page, "**/reopen", 1);
  await page.getByLabel("Ticket type for Stalls, row A, seat 1").selectOption("Concession");
  await applyCode(page, "FIVE");
  await checkOut(page);
  await pay(page);
  const [paid, ...earlier] = await ordersOf(site, show);
  assert.deepEqual([paid.buyer, paid.tickets[0].ticket_type, paid.promo_code], [ADA, "Concession", "FIVE"]);
  assert.deepEqual(earlier.map((order) => order.status), ["cancelled", "cancelled"]);
  assert.deepEqual(await seatIds(site, show, "sold"), [1]);
  await page.goto("/");
  await eventually(() => page.locator(".own-orders .badge").allTextContents(), ["Paid"]);
});

test("a basket survives the loss of the answer that reopened it, and the old order says where it went", async (t) => {
  const page = await openShow(site, t, await mixedShow());
  await reserve(page, 1, 2);
  await checkOut(page);
  const oldOrder = page.url();
  await page.goBack();
  await loseAnswers(page, "**/reopen", Infinity);
  const sent = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/reopen"));
  await button(page, "Remove Stalls, row A, seat 1").click();
  await sent;
  await page.goto(oldOrder);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await heading(page, "You changed this order");
  await page.getByRole("link", { name: "Go to your tickets" }).click();
  await total(page, "€50.00");
});

test("nobody orders or pays for a date that they were not shown", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  await enterDetails(page);
  await edit(show, { starts_at: "2041-03-27T20:00:00" });
  await button(page, "Continue to payment").click();
  await basket(page).getByText(/moved to .*27 Mar 2041/).waitFor();
  await checkOut(page);
  // The page's own polling must not be what notices.
  await page.route("**/v1/orders/*", (route) => route.abort());
  await edit(show, { starts_at: "2041-03-28T20:00:00" });
  const looked = page.waitForResponse(`**/v1/shows/${show.id}`);
  await button(page, /^Pay /).click();
  await looked;
  await page.unrouteAll();
  await page.getByText(/moved to .*28 Mar 2041/).waitFor();
  await page.locator(".payment:not([aria-busy])").waitFor();
  assert.equal((await ordersOf(site, show))[0].status, "pending");
  await pay(page);
});

test("a blank name and an address without an ending are caught in the page", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  for (const [mistake, objection] of [[{ name: " " }, "Enter your name"], [{ email: "ada@gmail" }, "has no ending"]]) {
    await enterDetails(page, { ...ADA, ...mistake });
    await button(page, "Continue to payment").click();
    await page.getByRole("alert").getByText(objection).waitFor();
  }
  assert.deepEqual(await ordersOf(site, show), []);
});

test("a picked seat that somebody else takes stops being yours, and a wheelchair place is named", async (t) => {
  const show = await site.createShow({ plan: { seats: rows(1, 3, { accessible: true }) } });
  const page = await openShow(site, t, show);
  await reserve(page, 2);
  await page.getByRole("list", { name: "Reserved" }).getByText("Wheelchair place").waitFor();
  await pick(page, 1);
  await site.hold(show, [1]);
  await basket(page).getByText("Just taken").waitFor();
  for (const key of ["ArrowRight", "Home"]) await page.keyboard.press(key);
  await page.locator("[aria-live]").getByText(/seat 1\. .*On hold\.$/).waitFor();
  await checkOut(page);
});

test("a price that is edited is noticed by a hold, and by a page that is only open", async (t) => {
  const show = await mixedShow();
  const page = await openShow(site, t, show);
  await edit(show, { prices: prices(3000) });
  await reserve(page, 1);
  await basket(page).getByText("The prices have changed").waitFor();
  await button(page, "Standard €30").waitFor();

  await page.getByLabel("Email").focus();
  await edit(show, { prices: prices(3500), starts_at: "2041-03-27T20:00:00" });
  await lookAgain(page);
  await button(page, "Standard €35").waitFor();
  await basket(page).getByText(/moved to .*27 Mar 2041, 20:00/).waitFor();
  await total(page, "€30.00");
  assert.equal(await page.locator("[type=email]:focus").count(), 1);

  await site.api("POST", `/v1/shows/${show.id}/cancel`);
  await lookAgain(page);
  await page.getByText("This performance has been cancelled.").waitFor();
});

test("the programme says what is sold out or free, and where the buyer's orders stand", async (t) => {
  const plan = { seats: rows(1, 1) };
  const full = await site.createShow({ title: "Full house", plan });
  await site.sell(full, [1]);
  await site.createShow({ title: "Open day", plan, prices: [{ category: "Standard", amount: 0 }] });
  const show = await site.createShow({ title: "Last seat", plan });
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  await checkOut(page);
  await page.goto("/");
  const listing = (title) => page.locator(".listing", { hasText: title }).locator(".offer").textContent();
  assert.equal(await listing("Full house"), "Sold out");
  assert.equal(await listing("Open day"), "On saleFreeBook");
  // The show's own page has had its hall counted, and a count lasts five seconds.
  await eventually(async () => /^All on hold/.test(await page.reload().then(() => listing("Last seat"))), true);
  await page.getByText("Waiting for payment").waitFor();
  await assertAccessible(page);
  await site.api("POST", `/v1/shows/${show.id}/cancel`);
  await lookAgain(page);
  await page.getByText("Performance cancelled").waitFor();
});
