import assert from "node:assert/strict";
import { test } from "node:test";

import { blockStorage, button, checkOut, heading, openShow, ordersOf, reserve, reserved } from "./shop-support.js";
import { useStripe } from "./stripe.js";
import { assertAccessible, useSite } from "./support.js";

const stripe = await useStripe();
const site = useSite(stripe.flags);

async function atCheckout(t) {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  await checkOut(page);
  return { show, page };
}

async function toStripeAndBack(page) {
  await button(page, "Pay €25.00 with Stripe").click();
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await heading(page, "Waiting for your payment");
}

test("a buyer leaves for Stripe, comes back undecided, returns and pays", async (t) => {
  const { show, page } = await atCheckout(t);
  await toStripeAndBack(page);
  await assertAccessible(page);

  // The money arrives while the page waits.
  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(other, "Return to the payment page").click();
  await other.waitForURL(stripe.sessions.at(-1).url);
  stripe.pay();
  await other.getByRole("link", { name: "Back to the shop" }).click();
  await heading(other, "You’re booked");
  await heading(page, "You’re booked");
  const [{ payments }] = await ordersOf(site, show);
  assert.deepEqual(payments.map((payment) => payment.status), ["succeeded"]);
});

test("while Stripe is down the buyer sees progress, and then whose fault it is", async (t) => {
  const { page } = await atCheckout(t);
  let giveUp;
  stripe.outage = new Promise((resolve) => (giveUp = resolve));
  t.after(() => (stripe.outage = null));
  await button(page, /^Pay /).click();
  await page.getByText("This is taking longer than usual").waitFor();
  giveUp();
  await page.getByText("Stripe, which takes our card payments, is not answering").waitFor({ timeout: 30_000 });
  await heading(page, "Check and pay");
  stripe.outage = null;
  await toStripeAndBack(page);
});

test("cancelling after a charge that has not been heard of never says that there was none", async (t) => {
  const { page } = await atCheckout(t);
  await toStripeAndBack(page);
  stripe.pay();
  let answerAgain;
  stripe.outage = new Promise((resolve) => (answerAgain = resolve));
  t.after(() => (stripe.outage = null));
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.message()));
  await button(page, "Cancel this order").click();
  assert.match(await asked, /If you have already paid/);
  await page.getByText("We are asking Stripe whether you had already paid").waitFor();
  stripe.outage = null;
  answerAgain();
  await page.getByRole("row", { name: /^Refund.* €25.00/ }).waitFor({ timeout: 40_000 });
  assert.equal(await page.getByText("not been charged").count(), 0);
});

test("changing the basket closes the payment page, unless it has been paid", async (t) => {
  const { show, page } = await atCheckout(t);
  await toStripeAndBack(page);
  await page.getByRole("link", { name: "Change tickets" }).click();
  await reserve(page, 2);
  assert.equal(stripe.sessions.at(-1).status, "expired");
  await button(page, "Remove Stalls, row A, seat 1").click();
  await reserved(page).nth(1).waitFor({ state: "detached" });
  await checkOut(page);
  await toStripeAndBack(page);
  await page.getByRole("link", { name: "Change tickets" }).click();
  stripe.pay();
  await button(page, "Remove Stalls, row A, seat 2").click();
  await page.getByText("Your order had already been paid, so it stays as it was.").waitFor();
  await page.getByRole("link", { name: "See your tickets" }).waitFor();
  assert.deepEqual((await ordersOf(site, show)).map((order) => order.status), ["paid", "cancelled"]);
});

test("where nothing may be stored, the shop sells, through a reload and a step back", async (t) => {
  const page = await openShow(site, t, await site.createShow());
  await blockStorage(page);
  await reserve(page, 1);
  await page.reload();
  await checkOut(page);
  await page.getByRole("link", { name: "Change tickets" }).click();
  await reserved(page).waitFor();
  assert.equal(await page.evaluate(() => window.name), "");
  await reserve(page, 2);
  await button(page, "Continue to payment").click();
  await button(page, "Pay €50.00 with Stripe").click();
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Open the payment page" }).click();
  const other = await opened;
  stripe.pay();
  await other.getByRole("link", { name: "Back to the shop" }).click();
  await other.getByText("Go back to the tab in which you booked").waitFor();
  await heading(page, "You’re booked");
});
