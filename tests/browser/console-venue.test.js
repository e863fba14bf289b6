// From an empty database to a run on sale, and the venue's profile. The first test needs the database empty.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, heading, openConsole, press, see, type } from "./console-support.js";
import { frameOf, venueSite } from "./embed-support.js";
import { assertAccessible, eventually, loseAnswers, PHONE, useSite } from "./support.js";

const ownSite = await venueSite(() => site.url);
const site = useSite(["--test-payments", "--allow-origin", ownSite]);
const YEAR = new Date().getFullYear() + 1;
const PROFILE = "/v1/shop/profile";

const upload = (page, buffer) =>
  page.locator("input[type=file]").setInputFiles({ name: "picture.png", mimeType: "image/png", buffer });
const pictureOf = (page, width) => page.screenshot({ clip: { x: 0, y: 0, width, height: 40 } });

test("the checklist leads from an empty database to five dates on sale, and a sale on the venue's site", async (t) => {
  const page = await openConsole(site, t, "/");
  const next = page.locator('[aria-current="step"]');
  const takeStep = async (name) => {
    await follow(page, "Overview");
    await next.getByRole("link", { name }).click();
  };
  await assertAccessible(page);
  await takeStep("Describe your venue");
  await type(page, "Name", "Old Mill Theatre");
  await press(page, "Save");
  await heading(page, "Overview").waitFor();

  await takeStep("Add a production");
  await type(page, "Title", "The Tempest");
  await type(page, "Description", "A **storm** at sea.");
  await press(page, "Create production");
  assert.equal(await page.locator(".markdown strong").textContent(), "storm");
  await upload(page, await pictureOf(page, 30));
  await see(page, "The poster is saved.");

  await takeStep("Add the first date");
  await type(page, "Starts", `${YEAR}-05-01T19:30`);
  await press(page, "Create show");
  await heading(page, "Seating plan").waitFor();
  await takeStep("Add a plan");
  await type(page, "Rows", "27");
  await type(page, "Seats in each row", "2");
  await press(page, "Preview this hall");
  await press(page, "Save this plan");
  await see(page, "The plan is saved.");
  await takeStep("Add prices");
  await press(page, "Add a price");
  assert.equal(await page.getByLabel("Category").inputValue(), "Standard");
  await page.getByLabel("Price", { exact: true }).fill("18");
  await press(page, "Save");

  await page.getByText("Part of").getByRole("link", { name: "The Tempest" }).click();
  await press(page, "Add dates");
  for (let more = 0; more < 3; more++) await press(page, "Add a date");
  await press(page, "Make copies");
  await see(page, "Made 4 drafts.");
  await takeStep("Go to the run");
  await press(page, "Put on sale");
  await press(page, "Put 5 dates on sale");
  await see(page, "5 of 5 dates are on sale.");
  await press(page, "Done");

  const [production] = (await site.api("GET", "/v1/productions")).items;
  const { items } = await site.api("GET", `/v1/programme?production_id=${production.id}`);
  assert.deepEqual(
    items.map(({ show, capacity, price_from }) => [show.title, show.venue, capacity, price_from]),
    Array(5).fill(["The Tempest", "Old Mill Theatre", 54, 1800]),
  );
  await press(page, "Embed in your website");
  const body = await page.getByLabel("Lines to paste").inputValue();
  assert.equal(
    body,
    `<div data-boxoffice data-production="${production.id}"></div>\n<script src="${site.url}/embed.js" async></script>`,
  );
  await press(page, "Done");
  await follow(page, "Overview");
  await page.getByRole("link", { name: "See the shop" }).waitFor();
  assert.equal(await page.locator(".checklist").count(), 0);

  const phone = await site.open(t, `${ownSite}/?${new URLSearchParams({ body })}`, { ...PHONE, locale: "de-DE" });
  const shop = await frameOf(phone);
  await shop.getByRole("link", { name: /3\. Mai/ }).click();
  await shop.getByRole("button", { name: "Beste Plätze finden" }).click();
  await shop.getByLabel("Ihr Name").fill("Ada Buyer");
  await shop.getByRole("textbox", { name: "E-Mail" }).fill("ada@example.org");
  await shop.getByRole("button", { name: "Weiter zur Zahlung" }).click();
  await shop.getByRole("button", { name: /36,00\s€/ }).click();
  await shop.getByRole("img", { name: /^QR-Code .*Reihe/ }).first().waitFor();
  const [order] = (await site.api("GET", "/v1/orders")).items;
  assert.deepEqual([order.status, order.locale, order.show_id], ["paid", "de-DE", items[2].show.id]);
});

test("the profile keeps its edits through uploads and another's save, and brands the console and door", async (t) => {
  const page = await openConsole(site, t, "/venue", PHONE);
  await see(page, "This server sends no mail");
  await type(page, "Name", "The Yard");
  await type(page, "Colour", "1D4E5F");
  assert.equal(await page.getByLabel("Pick a colour").inputValue(), "#1d4e5f");

  const logo = await pictureOf(page, 60);
  for (const [file, refusal] of [
    [Buffer.from("<svg/>"), "not a PNG, JPEG or WebP"],
    [logo.subarray(0, 60), "damaged or cut short"],
    [Buffer.alloc(6 << 20), "larger than 5 MB"],
  ]) {
    await upload(page, file);
    await see(page, refusal);
  }
  await loseAnswers(page, "**/logo", 1);
  await upload(page, logo);
  await see(page, "The logo is saved.");

  await site.api("PATCH", PROFILE, { contact_phone: "030 1234567" }, { ifMatch: "*" });
  await upload(page, await pictureOf(page, 90));
  await eventually(() => page.locator(".brand img").evaluate((image) => image.naturalWidth), 90);
  await type(page, "Website", "www.example.org");
  await press(page, "Save");
  await see(page, "Saved, along with someone else's changes to Contact phone.");
  assert.equal((await site.api("GET", PROFILE)).website_url, "https://www.example.org");
  assert.equal(await page.locator(".brand").textContent(), "The Yard");
  await eventually(() => page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--brand")), "#1d4e5f");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await assertAccessible(page);
  const [consents] = await Promise.all([page.waitForEvent("download"), press(page, "Download as CSV")]);
  assert.equal(consents.suggestedFilename(), "marketing consents.csv");

  const door = await page.context().newPage();
  await door.goto("/door");
  await door.locator(".brand img").waitFor();
  await door.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await door.reload();
  await see(door, "The Yard");
  assert.equal(await door.locator(".brand strong").textContent(), "Door");
  await page.context().setOffline(false);

  await press(page, "Remove the logo");
  await press(page, "Remove");
  await see(page, "The logo is removed.");
  assert.equal((await site.api("GET", PROFILE)).logo, null);
});
