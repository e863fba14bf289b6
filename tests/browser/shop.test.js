import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ADA,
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
} from "./shop-support.js";
import { MARKUP, PHONE, assertAccessible, rows, useSite } from "./support.js";

const site = useSite();

test("a buyer goes from the programme to tickets, with a concession, standing places and a code", async (t) => {
  const show = await site.createShow({
    title: "The Rivals",
    plan: { seats: rows(3, 10), areas: [{ name: "Pit", category: "Standing", capacity: 5 }] },
    prices: [
      { category: "Standard", ticket_type: "Company", amount: 100, staff_only: true },
      { category: "Standard", amount: 2500 },
      { category: "Standard", ticket_type: "Concession", amount: 1500 },
      { category: "Standing", amount: 1000 },
    ],
  });
  await site.api("POST", "/v1/promo-codes", { code: "HALF", percent: 50, uses: 10 });
  const page = await site.open(t, "/");
  await page.getByText("From €10").waitFor();
  await assertAccessible(page);
  await page.getByRole("link", { name: "The Rivals" }).click();
  await page.getByText("30 seats available").waitFor();

  await reserve(page, 3, 4);
  const type = page.getByLabel("Ticket type for Stalls, row A, seat 4");
  assert.deepEqual(await type.locator("option").allTextContents(), ["Standard €25", "Concession €15"]);
  await type.selectOption("Concession");
  await button(page, "Add places").click();
  await basket(page).getByText("€50.00").waitFor();
  await page.getByText("Have a promo code?").click();
  await page.getByLabel("Promo code").fill("HALVE");
  await button(page, "Apply").click();
  await page.getByText("This show has no such code.").waitFor();
  await assertAccessible(page);
  await page.getByLabel("Promo code").fill("half");
  await button(page, "Apply").click();
  await page.getByText("Code HALF").waitFor();

  await checkOut(page);
  await button(page, "Try a declined card").click();
  await page.getByText("The payment was declined").waitFor();
  await assertAccessible(page);
  await pay(page);
  await page
    .getByAltText(/^QR code/)
    .nth(2)
    .waitFor();
  await assertAccessible(page);

  const [order] = await ordersOf(site, show);
  assert.deepEqual([order.status, order.amount_paid, order.buyer], ["paid", 2500, ADA]);
  assert.deepEqual(await seatIds(site, show, "sold"), [3, 4]);
  for (const { code } of order.tickets) await page.getByText(code).waitFor();
  await page.getByRole("link", { name: "What’s on" }).click();
  await page.getByRole("link", { name: /^The Rivals, / }).click();
  await heading(page, "You’re booked");
});

test("a buyer on a shared computer leaves no token and no name behind", async (t) => {
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  await page.evaluate(() => localStorage.setItem("boxoffice.staff-key", "not the buyer's"));
  await reserve(page, 1);
  await checkOut(page);
  await pay(page);
  const address = page.url();
  const other = await page.context().newPage();
  await other.goto(address);
  await other.getByAltText(/^QR code/).waitFor();
  other.once("dialog", (dialog) => dialog.accept());
  await button(other, "Forget my orders here").click();
  await heading(page, "What’s on");
  assert.deepEqual(await page.evaluate(() => Object.keys({ ...localStorage, ...sessionStorage })), [
    "boxoffice.staff-key",
  ]);
  await page.goto(address);
  await heading(page, "This browser does not know your order");
});

test("a purchase needs only the keyboard, and each seat is spoken", async (t) => {
  const show = await site.createShow();
  await site.sell(show, [12]);
  const page = await openShow(site, t, show);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (target) => {
    await target.waitFor();
    for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
      assert.ok(tabs < 20, `Tab does not reach ${target}`);
      await press("Tab");
    }
  };
  const hears = (text) => page.locator("[aria-live]").getByText(text).waitFor();

  await tabTo(page.getByRole("application"));
  await hears("Stalls, row A, seat 1. Standard, €25, Available.");
  await press("ArrowDown", "ArrowRight", "Enter");
  await hears("Stalls, row B, seat 2. Standard, €25, Taken.");
  await press("n", "Enter");
  await hears("Stalls, row B, seat 3 picked.");
  await tabTo(button(page, "Reserve 1 seat"));
  await press("Enter");
  await page.locator(":focus").getByText("Reserved for you: Stalls, row B, seat 3.").waitFor();
  await tabTo(page.getByLabel("Your name"));
  await page.keyboard.type(ADA.name);
  await press("Tab");
  await page.keyboard.type(`${ADA.email}\n`);
  await tabTo(button(page, "Pay €25.00"));
  await press("Enter");
  await page.locator("h1:focus", { hasText: "You’re booked" }).waitFor();
  assert.deepEqual(await seatIds(site, show, "sold"), [12, 13]);
});

test("of two buyers after the same seats, the second learns what went and takes an alternative", async (t) => {
  const show = await site.createShow();
  const first = await openShow(site, t, show);
  const second = await openShow(site, t, show, PHONE);
  await pick(second, 4, 5);
  await reserve(first, 5, 6);
  await basket(second).getByText("Just taken").waitFor();
  await second.getByText("28 seats available").waitFor();

  await button(second, "Reserve 2 seats").tap();
  await second.getByText("You have Stalls, row A, seat 4.").waitFor();
  await second.getByText("Someone else got Stalls, row A, seat 5 first.").waitFor();
  await assertAccessible(second);
  const [, alternative] = (await button(second, /instead$/).textContent()).match(/^Take (.*) instead$/);
  await button(second, /instead$/).tap();
  await second.getByText("Reserved for you").waitFor();
  assert.deepEqual(
    (await reserved(second).allTextContents()).sort(),
    [alternative, "Stalls, row A, seat 4"].sort(),
  );
  assert.equal((await seatIds(site, show, "held")).length, 4);
});

test("a buyer who gets nothing is told so, by name and when asking for the best", async (t) => {
  const show = await site.createShow({ plan: { seats: rows(1, 3) } });
  const page = await openShow(site, t, show);
  await pick(page, 2);
  await site.hold(show, [2]);
  await button(page, "Reserve 1 seat").click();
  await page.getByText("Someone else got Stalls, row A, seat 2 first.").waitFor();
  await button(page, /^Take Stalls, row A, seat [13] instead/).waitFor();
  await button(page, "Find best seats").click();
  await page.getByText("We could not find 2 such seats side by side.").waitFor();
  assert.deepEqual(await seatIds(site, show, "held"), [2]);
});

test("the limit for one cart is explained, and a removed seat goes back on sale", async (t) => {
  const show = await site.createShow({ max_seats_per_cart: 2 });
  const page = await openShow(site, t, show);
  await pick(page, 1, 2, 3);
  await page.getByText("You can book up to 2 tickets at a time.").waitFor();
  await button(page, "Reserve 2 seats").click();
  await page.getByText("Reserved for you").waitFor();
  await button(page, "Remove Stalls, row A, seat 1").click();
  await reserved(page).nth(1).waitFor({ state: "detached" });
  assert.deepEqual(await seatIds(site, show, "held"), [2]);
});

test("an address that the server refuses is marked, and nothing typed is lost", async (t) => {
  const page = await openShow(site, t, await site.createShow());
  await reserve(page, 1);
  await enterDetails(page, { ...ADA, email: "ada..b@example.org" });
  await button(page, "Continue to payment").click();
  await page.getByRole("alert").getByText("must be an email address").waitFor();
  assert.equal(await page.getByLabel("Email").getAttribute("aria-invalid"), "true");
  assert.equal(await page.getByLabel("Your name").inputValue(), ADA.name);
});

test("a show at 20:00 in Los Angeles for 1,050 yen reads so in a browser on UTC", async (t) => {
  const show = await site.createShow({
    title: "Kwaidan",
    starts_at: "2041-03-27T20:00:00",
    time_zone: "America/Los_Angeles",
    currency: "JPY",
    prices: [{ category: "Standard", amount: 1050 }],
  });
  const page = await site.open(t, "/", { timezoneId: "UTC" });
  assert.match(
    await page.getByRole("listitem").filter({ hasText: "Kwaidan" }).textContent(),
    /Mar272041.*Wednesday\s· 20:00.*¥1,050Book/,
  );
  await page.getByRole("link", { name: "Kwaidan" }).click();
  await page.getByText("27 March 2041 · 20:00").waitFor();
  await reserve(page, 1);
  await checkOut(page);
  assert.match(await button(page, /^Pay /).textContent(), /¥1,050$/);
  await pay(page);
  assert.match(
    await page.getByRole("list", { name: "Tickets" }).textContent(),
    /27\sMarch 2041\s·\s20:00.*¥1,050\s/,
  );
  assert.equal((await ordersOf(site, show))[0].amount_paid, 1050);
});

test("markup in every text stays text", async (t) => {
  const show = await site.createShow({
    title: `Title ${MARKUP}`,
    description: MARKUP,
    venue: MARKUP,
    plan: {
      seats: [1, 2].map((x) => ({
        section: MARKUP,
        row: "<b>A</b>",
        number: `<b>${x}</b>`,
        category: MARKUP,
        x,
        y: 0,
      })),
      areas: [{ name: MARKUP, category: MARKUP, capacity: 3 }],
    },
    prices: [MARKUP, `${MARKUP}2`].map((ticket_type) => ({ category: MARKUP, ticket_type, amount: 900 })),
  });
  const page = await site.open(t, "/");
  const assertPlain = async () => {
    await page.getByText(MARKUP).first().waitFor();
    assert.equal(await page.locator("b, img[onerror]").count(), 0);
  };
  await assertPlain();
  await page.getByRole("link", { name: show.title }).click();
  await reserve(page, 1);
  await button(page, "Add places").click();
  await page.getByText("Reserved for you: 1 place in").waitFor();
  await page.getByText("Have a promo code?").click();
  await page.getByLabel("Promo code").fill(MARKUP);
  await button(page, "Apply").click();
  await page.locator("[aria-invalid]").waitFor();
  await assertPlain();
  await page.getByLabel("Promo code").clear();
  await checkOut(page, { ...ADA, name: MARKUP });
  await pay(page);
  await page.getByText(`In the name of ${MARKUP}`).waitFor();
  await assertPlain();
  await page.goto("/");
  await heading(page, "Your orders");
  await assertPlain();
});

test("a show that cannot be booked says why", async (t) => {
  const page = await site.open(t, "/?show=nonsense");
  await heading(page, "We cannot find that show");
  await assertAccessible(page);
  const early = await site.createShow({
    starts_at: "2041-03-27T20:00:00",
    sales_start: "2041-01-05T10:00:00",
  });
  await page.goto(`/?show=${early.id}`);
  await page.getByText(/Booking opens on .*5 Jan 2041, 10:00/).waitFor();
  await site.api("POST", `/v1/shows/${early.id}/cancel`);
  await page.reload();
  await page.getByText("This performance has been cancelled.").waitFor();
  assert.equal(await page.getByRole("application").count(), 0);
});
