import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { button, comeBack, heading } from "./shop-support.js";
import { ADMIN_KEY, MARKUP, PHONE, assertAccessible, eventually, rows, useSite } from "./support.js";

const site = useSite();
const seats = (count) => Array.from({ length: count }, (_, index) => index + 1);
const dateOf = (production, day, fields) =>
  site.createShow({
    title: production.title,
    production_id: production.id,
    starts_at: `2041-${day}T19:30:00`,
    plan: { seats: rows(1, 10) },
    ...fields,
  });
const words = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " "));

test("a buyer goes from the programme through a production to its seats, and sees how each date stands", async (t) => {
  const description = `A **storm**.\n\n${MARKUP} [Trailer](https://example.org/trailer)`;
  const fields = { title: "The Tempest", description, running_minutes: 150 };
  const tempest = await site.api("POST", "/v1/productions", fields);
  await fetch(`${site.url}/v1/productions/${tempest.id}/poster`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${ADMIN_KEY}`, "Content-Type": "image/png" },
    body: readFileSync(new URL("../../src/demo/pictures/tempest.png", import.meta.url)),
  });
  const cheap = [{ category: "Standard", amount: 500 }];
  await dateOf(tempest, "03-12", { description: "A long note. ".repeat(60) });
  await site.sell(await dateOf(tempest, "03-13", { prices: [{ category: "Standard", amount: 2000 }] }), seats(9));
  await site.sell(await dateOf(tempest, "03-14", { prices: cheap }), seats(10));
  await site.hold(await dateOf(tempest, "04-02"), seats(10));
  await dateOf(tempest, "05-01", { prices: cheap, sales_start: "2041-01-05T10:00:00" });
  await site.createShow({ title: "Poetry", starts_at: "2041-03-20T19:30:00" });
  await dateOf(await site.api("POST", "/v1/productions", { title: "No poster" }), "03-25");

  const page = await site.open(t, "/", PHONE);
  await heading(page, "The Tempest");
  assert.deepEqual(await words(page.locator("h2")), ["The Tempest", "Poetry", "No poster"]);
  const feature = page.locator(".feature").first();
  assert.deepEqual(await words(feature.locator(".eyebrow, .summary, .price")), [
    "12 MARCH – 1 MAY 2041",
    "A storm.",
    "From €20",
  ]);
  const states = ["On sale", "Nearly full", "Sold out", "All on hold", "Not yet on sale"];
  assert.deepEqual(await words(feature.locator(".badge")), states);
  assert.equal(await page.getByRole("search").count(), 0);
  assert.equal(await page.getByRole("link", { name: "Lost your tickets?" }).count(), 0);
  await assertAccessible(page);

  await page.getByRole("link", { name: "The Tempest" }).click();
  await page.getByAltText("Poster for The Tempest").evaluate((image) => image.decode());
  await page.getByText("Running time: 2 h 30 min").waitFor();
  assert.deepEqual(await words(page.locator(".prose :is(strong, b, img)")), ["storm"]);
  assert.deepEqual(await words(page.locator("h3")), ["MARCH 2041", "APRIL 2041", "MAY 2041"]);
  assert.deepEqual(await words(page.locator(".date .badge")), states);
  assert.equal(await page.locator(".date", { hasText: /Book$/ }).count(), 2);
  await assertAccessible(page);
  await button(page, "Choose a date").click();
  await page.getByRole("link", { name: /12 Mar/ }).click();
  const map = await page.getByRole("application", { name: "Seat map" }).boundingBox();
  assert.ok(map.y < 0.7 * PHONE.viewport.height, `the seats begin at ${map.y}`);
  await page.getByRole("link", { name: "All dates and details" }).click();
  await heading(page, "Dates and tickets");
});

test("a production says when it is sold out, over or unknown", async (t) => {
  const production = await site.api("POST", "/v1/productions", { title: "One night" });
  const show = await dateOf(production, "06-01");
  await site.sell(show, seats(10));
  const page = await site.open(t, `/?production=${production.id}`);
  await page.getByText("Every date is sold out.").waitFor();
  await site.api("PATCH", `/v1/shows/${show.id}`, { status: "closed" }, { ifMatch: "*" });
  await comeBack(page);
  await page.getByText("No dates are on sale at the moment.").waitFor();
  await page.goto("/?production=nonsense");
  await heading(page, "We cannot find that production");
});

test("a long programme is narrowed by month and by words, and stays so after Back", async (t) => {
  const production = await site.api("POST", "/v1/productions", { title: "Les Misérables" });
  await Promise.all(seats(13).map((day) => dateOf(production, `${day > 11 ? 10 : "09"}-${day + 10}`)));
  await site.createShow({ title: "Quiz", starts_at: "2041-10-30T19:30:00" });
  const page = await site.open(t, "/");
  await page.getByLabel("Month").selectOption("October 2041");
  await page.getByText("3 dates match.").waitFor();
  await page.getByRole("searchbox").fill("miserables");
  assert.deepEqual(await words(page.locator("h2")), ["Les Misérables"]);
  await page.getByRole("link", { name: "See all 13 dates" }).click();
  await heading(page, "Dates and tickets");
  await page.goBack();
  await eventually(() => words(page.locator(".stubs strong")), ["Tue 22 Oct", "Wed 23 Oct"]);
});
