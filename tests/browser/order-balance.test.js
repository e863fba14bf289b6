// Deposits, and the difference that a dearer ticket leaves to pay.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  RISING_PRICES,
  atTheDesk,
  button,
  changeType,
  checkOut,
  comeBack,
  heading,
  openLink,
  openShow,
  ordersOf,
  reserve,
  reserved,
} from "./shop-support.js";
import { useStripe } from "./stripe.js";
import { ADMIN_KEY, assertAccessible, eventually, loseAnswers, useSite } from "./support.js";

const stripe = await useStripe();
const site = useSite(["--test-payments", ...stripe.flags]);

const read = (order) => site.api("GET", `/v1/orders/${order.id}`);
const row = (page, name) => page.getByRole("row", { name }).waitFor();
const payNow = (page, amount) => page.getByRole("button", { name: `Pay ${amount}`, exact: true }).click();
const setDeadline = (order, expires_at) =>
  site.api("PATCH", `/v1/orders/${order.id}`, { expires_at }, { ifMatch: "*" });

/** A child's ticket of €10 that has become an adult's of €25. */
async function upgraded() {
  const order = await site.sell(await site.createShow({ prices: RISING_PRICES }), [1]);
  await changeType(site, order, "Adult");
  return order;
}

test("a deposit leaves the rest to pay by its date, and only the box office can change the order", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1, 2);
  await checkOut(page);
  const [order] = await ordersOf(site, show);
  await atTheDesk(site, order, "payments", { method: "transfer", amount: 2000 });
  await setDeadline(order, `${new Date().getFullYear() + 1}-06-01T16:00:00Z`);
  await comeBack(page);
  await page.getByText(/We have received €20.00. The remaining €30.00 is due by .* 1 Jun \d{4}, 18:00/).waitFor();
  await row(page, /^Paid Bank transfer .* €20.00/);
  await row(page, "Still to pay €30.00");
  await page.getByText(`To change or cancel this order, ask the box office and quote ${order.reference}`).waitFor();
  assert.equal(await page.getByText(/Cancel this order|Change tickets/).count(), 0);
  await assertAccessible(page);

  await page.goto("/");
  await page.getByText("Part paid").waitFor();
  await page.goto(`/?show=${show.id}`);
  await page.getByText(`Your order ${order.reference} is part paid`).waitFor();
  assert.equal(await reserved(page).count(), 0);
  await page.getByRole("link", { name: "Pay the rest" }).click();
  await payNow(page, "€30.00");
  await heading(page, "You’re booked");
  assert.equal((await read(order)).amount_paid, 5000);
});

test("cancelling from a page that has not heard of the deposit says why it did not work", async (t) => {
  const order = await site.order(await site.createShow(), [1]);
  const page = await openLink(site, t, order);
  page.once("dialog", async (dialog) => {
    await atTheDesk(site, order, "payments", { method: "cash", amount: 1000 });
    await dialog.accept();
  });
  await button(page, "Cancel this order").click();
  await page.getByText("Part of this order has been paid, so it was not cancelled").waitFor();
  await heading(page, "Pay the rest");
});

test("a lapsed deposit is to be collected, until the order is revived", async (t) => {
  const order = await site.order(await site.createShow(), [1]);
  await atTheDesk(site, order, "payments", { method: "cash", amount: 1000 });
  await setDeadline(order, new Date(Date.now() + 2000).toISOString());
  await eventually(async () => (await read(order)).refunds.length, 1);
  const page = await openLink(site, t, order);
  await page.getByText("It was not paid in full in time").waitFor();
  await row(page, /^Refund to collect at the box office .* €10.00/);

  await atTheDesk(site, order, "revive", {});
  await comeBack(page);
  await heading(page, "Pay the rest");
  assert.doesNotMatch(await page.locator("main").innerText(), /refund|to return/i);
  await payNow(page, "€15.00");
  await heading(page, "You’re booked");
});

test("a dearer ticket stays valid while its difference is paid at Stripe, also in a desk's browser", async (t) => {
  const order = await upgraded();
  const page = await site.open(t, "/");
  await page.evaluate((key) => localStorage.setItem("boxoffice.staff-key", key), ADMIN_KEY);
  await page.goto((await site.api("GET", `/v1/orders/${order.id}/link`)).url);
  await page.getByText("They are valid, and €15.00 is still to pay").waitFor();
  await page.getByAltText(/^QR code/).waitFor();
  assert.equal(await page.getByText("Cancel this order").count(), 0);
  await assertAccessible(page);
  await button(page, "Pay €15.00 with Stripe").click();
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await page.getByText("If you have paid the difference").waitFor();
  await page.getByAltText(/^QR code/).waitFor();
  await button(page, "Return to the payment page").click();
  await page.waitForURL(stripe.sessions.at(-1).url);
  stripe.pay();
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await page.getByText("Nothing is left to pay").waitFor();
  assert.equal(await page.getByRole("heading", { name: "Payment" }).count(), 0);
  assert.equal((await read(order)).amount_paid, 2500);
});

test("a saved copy says that it is being checked, until the order has been read", async (t) => {
  const order = await upgraded();
  const page = await openLink(site, t, order, { serviceWorkers: "block" });
  await page.getByAltText(/^QR code/).waitFor();
  await atTheDesk(site, order, "payments", { method: "cash" });
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await page.route(`**/v1/orders/${order.id}`, (route) => answered.then(() => route.continue()));
  await page.reload();
  await page.getByText("€15.00 is still to pay").waitFor();
  const checking = page.getByRole("status").getByText("Checking for changes");
  assert.ok(await checking.isVisible());
  await page.getByAltText(/^QR code/).waitFor();
  answer();
  await page.getByText("Nothing is left to pay").waitFor();
  assert.equal(await checking.count(), 0);

  await page.reload();
  await page.getByText("Nothing is left to pay").waitFor();
  await checking.waitFor({ state: "detached" });
});

test("a difference that has changed is shown before it is paid, and two tabs pay it once", async (t) => {
  const order = await upgraded();
  const page = await openLink(site, t, order);
  await row(page, "Still to pay €15.00");
  await changeType(site, order, "Patron");
  await payNow(page, "€15.00");
  await page.getByText("The amount to pay is now €25.00. It was €15.00.").waitFor();
  assert.equal((await read(order)).amount_paid, 1000);

  const other = await openLink(site, t, order);
  await payNow(other, "€25.00");
  await other.getByText("Nothing is left to pay").waitFor();
  await payNow(page, "€25.00");
  await page.getByText("Nothing is left to pay").waitFor();
  assert.deepEqual((await read(order)).payments.map(({ amount }) => amount), [1000, 2500]);
});

test("a payment whose answers were all lost does not stand for a later difference", async (t) => {
  const order = await site.order(await site.createShow({ prices: RISING_PRICES }), [1]);
  const page = await openLink(site, t, order);
  await loseAnswers(page, "**/payments", 4);
  await payNow(page, "€10.00");
  await heading(page, "You’re booked");
  await page.locator(".payment[aria-busy]").waitFor({ state: "detached" });
  await changeType(site, order, "Adult");
  await page.reload();
  await page.unroute("**/payments");
  await payNow(page, "€15.00");
  await page.getByText("Nothing is left to pay").waitFor();
});
