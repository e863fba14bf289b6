import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";

import { button, checkOut, heading, openShow, ordersOf, reserve, seatIds } from "./shop-support.js";
import { PHONE, assertAccessible, useSite } from "./support.js";

/** Stands in for Stripe with one Checkout session, whose page has a link back. */
const session = { id: "cs_test_1", status: "open", payment_status: "unpaid" };
const stripe = createServer(async (request, response) => {
  const form = new URLSearchParams(await text(request));
  if (form.has("success_url")) {
    const metadata = { boxoffice_id: form.get("metadata[boxoffice_id]") };
    Object.assign(session, { url: `${stripeUrl}/page`, success_url: form.get("success_url"), metadata });
  }
  if (!request.url.startsWith("/v1/")) {
    return response
      .setHeader("Content-Type", "text/html")
      .end(`<a href="${session.success_url}">Back to the shop</a>`);
  }
  response.end(
    JSON.stringify(request.url.startsWith("/v1/refunds") ? { data: [], has_more: false } : session),
  );
});
await once(stripe.listen(0, "127.0.0.1"), "listening");
const stripeUrl = `http://127.0.0.1:${stripe.address().port}`;
after(() => stripe.close().closeAllConnections());

const site = useSite([
  "--stripe-secret-key",
  "sk_test_1",
  "--stripe-webhook-secret",
  "whsec_1",
  "--stripe-api-url",
  stripeUrl,
]);

async function openLink(t, order, options) {
  return site.open(t, (await site.api("GET", `/v1/orders/${order.id}/link`)).url, options);
}

test("a buyer leaves for Stripe, comes back undecided, returns and pays", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  await checkOut(page);
  await button(page, "Pay €25.00 with Stripe").click();
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await heading(page, "Waiting for your payment");
  await assertAccessible(page);

  // The money arrives while the page waits.
  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(other, "Return to the payment page").click();
  await other.waitForURL(session.url);
  Object.assign(session, { status: "complete", payment_status: "paid", payment_intent: "pi_1" });
  await other.getByRole("link", { name: "Back to the shop" }).click();
  await heading(other, "You’re booked");
  await heading(page, "You’re booked");
  assert.deepEqual(
    (await ordersOf(site, show))[0].payments.map((payment) => payment.status),
    ["succeeded"],
  );
});

test("the mailed link shows tickets whose codes look the same in dark mode, and print alone", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openLink(t, order, PHONE);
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

test("a link leaves its token in the browser only for an order that is still to be paid", async (t) => {
  const show = await site.createShow();
  const page = await openLink(t, await site.sell(show, [1]));
  await heading(page, "You’re booked");
  assert.equal(await page.evaluate(() => localStorage.length), 0);

  const unpaid = await site.order(show, [2]);
  await page.goto((await site.api("GET", `/v1/orders/${unpaid.id}/link`)).url);
  await heading(page, "Check and pay");
  await page.goto(`/order?id=${unpaid.id}`);
  await heading(page, "Check and pay");
});

test("a refunded ticket loses its code, and a refunded order says so", async (t) => {
  const order = await site.sell(await site.createShow(), [1, 2]);
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { ticket_ids: [order.tickets[0].id] });
  const page = await openLink(t, order);
  await page.getByRole("row", { name: "Refunded €25.00" }).waitFor();
  assert.deepEqual(await page.locator("code").allTextContents(), [order.tickets[1].code]);
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { all: true });
  await page.reload();
  await heading(page, "This order was refunded");
  assert.equal(await page.locator("code").count(), 0);
  await assertAccessible(page);
});

test("an unpaid order can be cancelled, and expires on screen if it is left", async (t) => {
  const show = await site.createShow();
  const page = await openLink(t, await site.order(show, [1]));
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
