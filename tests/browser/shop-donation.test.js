import assert from "node:assert/strict";
import { test } from "node:test";

import {
  basket,
  button,
  checkOut,
  comeBack,
  enterDetails,
  openShow,
  ordersOf,
  pay,
  reserve,
  reserved,
} from "./shop-support.js";
import { assertAccessible, eventually, loseAnswers, useSite } from "./support.js";

const site = useSite();

const field = (page) => page.getByLabel("Donation in EUR (optional)");
const totalIs = (page, amount) => eventually(() => basket(page).locator(".total .number").textContent(), amount);

async function withSeat(t, fields) {
  const show = await site.createShow(fields);
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  return { show, page };
}

async function donate(page, text) {
  await field(page).fill(text);
  await field(page).press("Enter");
}

test("a donation is typed as people write amounts, and can be changed and removed", async (t) => {
  const { page } = await withSeat(t);
  await donate(page, "€ 7,5");
  await totalIs(page, "€32.50");
  assert.equal(await field(page).inputValue(), "7.50");
  await assertAccessible(page);
  await field(page).fill("1,000.00");
  await button(page, "Change donation").click();
  await totalIs(page, "€1,025.00");
  await button(page, "Remove donation").click();
  await totalIs(page, "€25.00");
  assert.equal(await field(page).inputValue(), "");
  assert.equal(await page.locator(":focus").textContent(), "Add donation");
});

test("what is not an amount, or is too much, stops the checkout at its field", async (t) => {
  const { show, page } = await withSeat(t);
  await enterDetails(page);
  const refusals = { "-5": "such as 10.00", "1,250": "such as 10.00", "20000000000": "more than we can take" };
  for (const [text, reason] of Object.entries(refusals)) {
    await field(page).fill(text);
    await button(page, "Continue to payment").click();
    await page.getByRole("alert").getByText(reason).waitFor();
    assert.equal(await page.locator(":focus").inputValue(), text);
    await page.locator('[aria-disabled="false"]', { hasText: "Continue to payment" }).waitFor();
  }
  assert.deepEqual(await ordersOf(site, show), []);
});

test("one that dwarfs the tickets is ordered only once the buyer has confirmed it", async (t) => {
  const { show, page } = await withSeat(t);
  const asked = [];
  page.on("dialog", (dialog) => (asked.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
  await field(page).fill("99999999");
  await enterDetails(page);
  await button(page, "Continue to payment").click();
  await page.getByRole("alert").getByText("Nothing has been ordered").waitFor();
  assert.equal(await page.locator(":focus").inputValue(), "99999999.00");
  assert.deepEqual(await ordersOf(site, show), []);

  await donate(page, "500");
  await totalIs(page, "€525.00");
  await checkOut(page);
  await button(page, "Pay €525.00").waitFor();
  const question = (gift) => `Your donation is ${gift}, and your tickets cost €25.00. Do you mean to give ${gift}?`;
  assert.deepEqual(asked, ["€99,999,999.00", "€500.00"].map(question));
});

test("a generous one in proportion to the tickets is not queried", async (t) => {
  const { page } = await withSeat(t, { prices: [{ category: "Standard", amount: 5000 }] });
  await field(page).fill("150");
  await checkOut(page);
  await button(page, "Pay €200.00").waitFor();
});

test("a donation that was only typed outlasts a reload and is ordered, also with free tickets", async (t) => {
  const { show, page } = await withSeat(t, { prices: [{ category: "Standard", amount: 0 }] });
  await button(page, "Get your tickets").waitFor();
  await field(page).fill("5");
  await button(page, "Continue to payment").waitFor();
  await page.reload();
  await checkOut(page);
  await page.getByRole("row", { name: "Donation €5.00" }).waitFor();
  await pay(page);
  assert.equal((await ordersOf(site, show))[0].amount_paid, 500);

  await page.goto(`/?show=${show.id}`);
  await reserve(page, 2);
  assert.equal(await field(page).inputValue(), "");
  await totalIs(page, "€0.00");
});

test("it comes back from the payment step, and stays when the order is changed", async (t) => {
  const { show, page } = await withSeat(t);
  await field(page).fill("5");
  await checkOut(page);
  await page.getByRole("link", { name: "Change tickets" }).click();
  assert.equal(await field(page).inputValue(), "5.00");
  await reserve(page, 2);
  await totalIs(page, "€55.00");
  await checkOut(page);
  await page.getByRole("link", { name: "Change tickets" }).click();
  await field(page).fill("");
  await checkOut(page);
  const orders = (await ordersOf(site, show)).map(({ status, donation }) => [status, donation]);
  assert.deepEqual(orders, [["pending", 0], ["cancelled", 500], ["cancelled", 500]]);
});

test("it is offered again with the places when the time has run out", async (t) => {
  const { show, page } = await withSeat(t, { hold_seconds: 5 });
  await donate(page, "5");
  await totalIs(page, "€30.00");
  await page.getByText("Your time ran out").waitFor();
  await site.api("PATCH", `/v1/shows/${show.id}`, { hold_seconds: 600 }, { ifMatch: "*" });
  await button(page, "Try again for").click();
  await page.getByText("Reserved for you").waitFor();
  await totalIs(page, "€30.00");
});

test("two tabs share it, and neither orders what it has not shown", async (t) => {
  const { show, page } = await withSeat(t);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await donate(other, "5");
  await totalIs(other, "€30.00");
  await comeBack(page);
  await eventually(() => field(page).inputValue(), "5.00");

  await field(page).fill("8");
  await enterDetails(page);
  const [cart] = (await site.api("GET", `/v1/carts?show_id=${show.id}`)).items;
  await site.api("POST", `/v1/carts/${cart.id}/holds`, { seat_ids: [2] });
  await button(page, "Continue to payment").click();
  await page.getByText("Your tickets were changed in another tab").waitFor();
  assert.equal(await reserved(page).count(), 2);
  await checkOut(page);
  await button(page, "Pay €58.00").waitFor();
});

test("it is given once when its answer is lost, and is not dropped when it cannot be sent", async (t) => {
  const { show, page } = await withSeat(t);
  await loseAnswers(page, "**/v1/carts/*", 1);
  await donate(page, "5");
  await totalIs(page, "€30.00");

  await page.route("**/v1/carts/*", (route) => route.abort());
  await field(page).fill("9");
  await enterDetails(page);
  await button(page, "Continue to payment").click();
  await page.getByText("No answer came").waitFor({ timeout: 30_000 });
  assert.deepEqual(await ordersOf(site, show), []);
  await page.unroute("**/v1/carts/*");
  await checkOut(page);
  await button(page, "Pay €34.00").waitFor();
});
