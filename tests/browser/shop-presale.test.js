// Booking by access code before sales start.

import assert from "node:assert/strict";
import { test } from "node:test";

import { createDates, createPackage, goTo, total } from "./season-support.js";
import { button, checkOut, enterDetails, pay, reserve, seatIds } from "./shop-support.js";
import { assertAccessible, useSite } from "./support.js";

const site = useSite();
const LATER = { sales_start: "2040-01-10T10:00:00" };

async function typeCode(page, code, answer) {
  await page.getByLabel("Access code", { exact: true }).fill(code);
  await page.keyboard.press("Enter");
  await page.getByText(answer).waitFor();
}

test("a presale opens by link and by typing, and a code that is used up leaves a way on", async (t) => {
  const shows = await createDates(site, [{ ...LATER, max_seats_per_cart: 2 }, LATER]);
  const season = await createPackage(site, shows);
  for (const code of [
    { code: "R&J 1", package_id: season.id },
    { code: "FRIEND", show_id: shows[0].id },
    ...["SECOND", "THIRD"].map((code) => ({ code, show_id: shows[0].id })),
    { code: "R&J 2", package_id: season.id },
    { code: "SOON", show_id: shows[0].id, starts_at: "2039-05-02T09:00:00" },
  ]) await site.api("POST", "/v1/access-codes", { uses: 1, ...code });

  const page = await site.open(t, `/?package=${season.id}#code=R%26J+1`);
  await page.getByText("30 seats available").waitFor();
  assert.equal(new URL(page.url()).hash, "");
  await page.reload();
  await page.getByText("30 seats available").waitFor();
  await reserve(page, 1);

  await page.goto(`/?show=${shows[0].id}`);
  await page.getByText(/^Booking opens on .*10 Jan 2040/).waitFor();
  await page.getByText("I have an access code").click();
  await typeCode(page, "FIEND", "That access code is not known here.");
  await assertAccessible(page);
  await typeCode(page, "soon", /its presale starts on .*2 May 2039, 0?9:00/);
  await typeCode(page, "friend", "29 seats available");
  await reserve(page, 2);
  await total(page, "€65.00");

  const rival = await site.open(t, "/");
  await goTo(rival, `/?show=${shows[0].id}#code=FRIEND`);
  await reserve(rival, 5);
  await checkOut(rival);
  await pay(rival);
  await rival.goto(`/?show=${shows[0].id}`);
  await rival.getByText("I have an access code").waitFor();
  assert.equal(await rival.getByText("used up").count(), 0);

  const withdraw = async (code) => {
    const { items } = await site.api("GET", "/v1/access-codes");
    await site.api("DELETE", `/v1/access-codes/${items.find((it) => it.code === code).id}`);
  };
  const beRefused = async (title) => {
    await button(page, "Continue to payment").click();
    await page.getByText(RegExp(`your places for ${title}.* has been used up`)).waitFor();
  };
  await enterDetails(page);
  await beRefused("Hamlet");
  await assertAccessible(page);
  await typeCode(page, "friend", "That access code has been used up.");
  await typeCode(page, "second", "you keep your places");
  assert.equal(await page.getByText("used up").count(), 0);

  // Away from its own page, the basket takes the code.
  await withdraw("R&J 1");
  await beRefused("Tragedies");
  await page.getByLabel("Another access code").fill("R&J 2");
  await page.keyboard.press("Enter");
  await page.getByText("you keep your places").waitFor();

  // A code that came before the refusal takes over without one.
  await withdraw("SECOND");
  await page.goto("/");
  await goTo(page, `/?show=${shows[0].id}#code=THIRD`);
  await checkOut(page);
  assert.deepEqual(await seatIds(site, shows[0], "held"), [1, 2]);

  await page.goto("/?basket");
  await withdraw("THIRD");
  await page.getByLabel("Your name").fill("Ada Lovelace");
  await beRefused("Hamlet");
  await button(page, "Remove those places").click();
  await total(page, "€40.00");
  await checkOut(page);
  assert.deepEqual(await seatIds(site, shows[0], "held"), [1]);
});
