// One basket across shows.

import assert from "node:assert/strict";
import { test } from "node:test";

import { createDates, goTo, total } from "./season-support.js";
import {
  applyCode, basket, button, checkOut, comeBack, enterDetails, heading, openShow, ordersOf, pay, pick, reserve,
  reserved, seatIds,
} from "./shop-support.js";
import { assertAccessible, eventually, useSite } from "./support.js";

const site = useSite();
const cancel = (show) => site.api("POST", `/v1/shows/${show.id}/cancel`);

test("a basket of three shows loses one as a cart and one as an unpaid order, and the rest is bought", async (t) => {
  const [hamlet, macbeth, othello] = await createDates(site, [{ max_seats_per_cart: 1 }, { ticket_fee: 100 }, {}]);
  await site.api("POST", "/v1/promo-codes", { code: "THANE", percent: 20, uses: 5, show_id: macbeth.id });
  const page = await openShow(site, t, hamlet);
  await reserve(page, 1);
  await page.getByRole("link", { name: "Add another show" }).click();
  await page.getByRole("complementary").getByText("In your basket: 1 ticket").waitFor();
  await page.getByRole("timer").getByText(/\d:\d\d left/).waitFor();
  await assertAccessible(page);
  await page.getByRole("link", { name: "Macbeth" }).click();
  await page.getByText("30 seats available").waitFor();
  await reserve(page, 1, 2);
  await applyCode(page, "THANE");
  await page.getByText(/It lowers the price only for Macbeth, .*6 Mar 2041/).waitFor();
  await goTo(page, `/?show=${othello.id}`);
  await reserve(page, 1);
  await total(page, "€92.00");

  await enterDetails(page);
  await cancel(hamlet);
  await button(page, "Continue to payment").click();
  await page.getByRole("alert").getByText(/^Hamlet, .*5 Mar 2041, 19:30 has been cancelled/).waitFor();
  await assertAccessible(page);
  await button(page, "Remove from basket").click();
  await total(page, "€67.00");
  await checkOut(page);

  await page.goto("/?basket");
  await total(page, "€67.00");
  await cancel(othello);
  await eventually(async () => (await ordersOf(site, macbeth))[0].total, 4200);
  await comeBack(page);
  await page.getByRole("alert").getByText(/^Othello, .* has been cancelled/).waitFor();
  await total(page, "€42.00");
  assert.equal(await reserved(page).count(), 2);
  await checkOut(page);
  await pay(page);
  assert.equal((await ordersOf(site, macbeth))[0].amount_paid, 4200);
  assert.deepEqual(await seatIds(site, macbeth, "sold"), [1, 2]);
});

test("an earlier release's cart is picked up, and must be emptied for another currency", async (t) => {
  const [hamlet, macbeth] = await createDates(site, [{}, { currency: "GBP" }]);
  const { id, token } = await site.hold(hamlet, [4]);
  const page = await openShow(site, t, macbeth);
  await pick(page, 1);
  const saved = [`boxoffice.cart.${hamlet.id}`, JSON.stringify({ id, token })];
  await page.evaluate((entry) => localStorage.setItem(...entry), saved);
  await comeBack(page);
  await page.getByText("This is sold in GBP, and your basket is in EUR.").waitFor();
  await total(page, "€25.00");
  await button(page, "Empty the basket").click();
  await button(page, "Reserve 1 seat").click();
  await total(page, "£25.00");
  assert.deepEqual(await seatIds(site, hamlet, "held"), []);

  // Its only show takes the cart with it.
  await cancel(macbeth);
  await site.api("DELETE", `/v1/shows/${macbeth.id}`, undefined, { ifMatch: "*" });
  await page.goto("/?basket");
  await page.getByText(/^Macbeth, .* is no longer on offer/).waitFor();
});

test("when time runs out, the shows that are still on sale are offered again with the code", async (t) => {
  const shows = await createDates(site, [{ payment_seconds: 1 }, {}, {}]);
  await site.api("POST", "/v1/promo-codes", { code: "MOOR", percent: 20, uses: 5, show_id: shows[2].id });
  const { id, token } = await site.hold(shows[0], [1]);
  for (const { id: show_id } of shows.slice(1)) {
    await site.api("POST", `/v1/carts/${id}/holds`, { show_id, seat_ids: [2] });
  }
  await site.api("PATCH", `/v1/carts/${id}`, { promo_code: "MOOR" }, { ifMatch: "*" });
  const order = await site.api("POST", `/v1/carts/${id}/checkout`, {}, { ifMatch: "*" });
  await site.api("PATCH", `/v1/shows/${shows[1].id}`, { status: "closed" }, { ifMatch: "*" });
  const page = await site.open(t, "/");
  await heading(page, "What’s on");
  await page.evaluate((cart) => localStorage.setItem("boxoffice.cart", JSON.stringify(cart)), { id, token });
  await page.reload();
  await page.getByText("The time for your basket ran out.").waitFor();
  await page.goto(`/order?id=${order.id}`);
  await page.getByRole("link", { name: "Go to your basket" }).click();
  await basket(page).getByText(/^We cannot offer you Macbeth/).waitFor();
  await button(page, "Try again for 2 tickets").click();
  await total(page, "€45.00");
  await page.getByText("Code MOOR").waitFor();
});
