// Every price includes the booking fee, with the split beside it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { applyCode, basket, button, checkOut, comeBack, openShow, pay, pick, reserve } from "./shop-support.js";
import { PHONE, assertAccessible, eventually, rows, useSite } from "./support.js";

const site = useSite();

const prices = [
  { category: "Standard", ticket_type: "Adult", amount: 2500 },
  { category: "Standard", ticket_type: "Child", amount: 1000 },
  { category: "Standard", ticket_type: "Carer", amount: 0 },
];
const ADULT = "€26.50 (€25 + €1.50 fee)";

const withFee = (fields) => site.createShow({ ticket_fee: 150, prices, ...fields });
const setFee = (show, ticket_fee) => site.api("PATCH", `/v1/shows/${show.id}`, { ticket_fee }, { ifMatch: "*" });
const total = (page) => basket(page).locator(".total .number").textContent();
const linePrices = (page) => basket(page).locator(".line .number").allInnerTexts();
const types = (page, seat) => page.getByLabel(`Ticket type for Stalls, row A, seat ${seat}`);

test("the programme's price has the fee in it, unless there is none or the show is free", async (t) => {
  await withFee({ title: "With a fee" });
  await site.createShow({ title: "Without one" });
  await withFee({ title: "For nothing", prices: [{ category: "Standard", amount: 0 }] });
  const page = await site.open(t, "/");
  const offer = (title) => page.locator(".listing", { hasText: title }).locator(".price").innerText();
  assert.equal(await offer("With a fee"), "From €26.50\n€25 + €1.50 fee");
  assert.equal(await offer("Without one"), "From €25");
  assert.equal(await offer("For nothing"), "Free");
});

test("the legend, the seats' descriptions and the finders include the fee", async (t) => {
  const seats = rows(2, 5).map((seat) => ({ ...seat, category: seat.row === "A" ? "Standard" : "Guest" }));
  const show = await withFee({
    prices: [...prices, { category: "Guest", amount: 0 }],
    plan: { seats, areas: [{ name: "Pit", category: "Standard", capacity: 5 }] },
  });
  const page = await openShow(site, t, show);
  const legend = page.getByRole("group", { name: "Highlight a category" }).getByRole("button");
  assert.deepEqual(await legend.allTextContents(), [`Standard ${ADULT}`, "Guest €0"]);
  const choices = page.getByRole("form", { name: "Best seats together" }).getByLabel("Price").locator("option");
  assert.deepEqual(await choices.allTextContents(), ["Any price", `Standard ${ADULT}`, "Guest €0"]);
  await page.getByRole("form", { name: "Pit" }).getByText(ADULT).waitFor();
  await page.getByRole("application", { name: "Seat map" }).focus();
  await page.keyboard.press("Home");
  await page.locator(".seatmap-tip").getByText(ADULT).waitFor();
  await page.locator("[aria-live]").getByText(`Standard, ${ADULT}`).waitFor({ state: "attached" });
});

test("the fee is in every figure from the first pick to the printed ticket, and is never discounted", async (t) => {
  const show = await withFee();
  await site.api("POST", "/v1/promo-codes", { code: "FIFTH", show_id: show.id, percent: 20, uses: 9 });
  const page = await openShow(site, t, show, PHONE);
  await pick(page, 1, 2);
  assert.deepEqual(await linePrices(page), Array(2).fill("€26.50\n€25 + €1.50 fee"));
  assert.equal(await page.locator(".bar p").innerText(), "€53.00 for 2 tickets\nincluding €3 in fees");
  await button(page, "Reserve 2 seats").click();
  await types(page, 2).waitFor();
  const options = await types(page, 2).locator("option").allTextContents();
  assert.deepEqual(options, ["Adult €26.50", "Child €11.50", "Carer €0"]);
  const [menu, remove] = await Promise.all([types(page, 1), button(page, "Remove")].map((it) => it.boundingBox()));
  assert.ok(menu.x + menu.width <= remove.x, "the menu covers its button");
  const uncut = await types(page, 1).evaluate((select) => {
    Object.assign(select.style, { maxWidth: "none", width: "max-content", flex: "none" });
    return select.getBoundingClientRect().width;
  });
  assert.equal(Math.round(menu.width), Math.round(uncut), "the menu's text is cut");
  await types(page, 2).selectOption("Carer");
  await eventually(() => total(page), "€26.50");
  await applyCode(page, "FIFTH");
  assert.deepEqual(await linePrices(page), ["€21.50\n€20 + €1.50 fee", "€0.00"]);
  await assertAccessible(page);
  await checkOut(page);
  await page.getByRole("row", { name: /seat 1.* €21.50 €20 \+ €1.50 fee$/ }).waitFor();
  await page.getByRole("row", { name: "Includes booking fees of €1.50" }).waitFor();
  await button(page, "Pay €21.50").waitFor();
  await pay(page);
  await page.emulateMedia({ media: "print" });
  await page.locator(".ticket").getByText("Adult · €21.50 (€20 + €1.50 fee) · Ada").waitFor();
  await page.locator(".ticket").getByText("Carer · €0.00 · Ada").waitFor();
});

test("a reserved place keeps its fee, and a buyer is told of a new one", async (t) => {
  const show = await withFee();
  const page = await openShow(site, t, show);
  await reserve(page, 1);
  await setFee(show, 200);
  await reserve(page, 2);
  await page.getByText("The prices have changed since you opened this page").waitFor();
  assert.deepEqual(await linePrices(page), ["€26.50\n€25 + €1.50 fee", "€27.00\n€25 + €2 fee"]);
  await setFee(show, 0);
  await comeBack(page);
  await page.getByRole("button", { name: "Standard €25", exact: true }).waitFor();
  assert.equal(await types(page, 1).locator("[value=Child]").textContent(), "Child €11.50");
  assert.equal(await total(page), "€53.50");
});

test("a show without a fee never mentions one", async (t) => {
  const page = await openShow(site, t, await site.createShow({ prices }));
  await reserve(page, 1);
  assert.doesNotMatch(await page.locator("main").textContent(), /fee/);
  await checkOut(page);
  await pay(page);
  assert.doesNotMatch(await page.locator("main").textContent(), /fee/);
});
