// What the venue's profile adds to the shop, and what a buyer tells the venue.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { refusingMailServer } from "./console-support.js";
import {
  ADA,
  button,
  checkOut,
  enterDetails,
  heading,
  openLink,
  openShow,
  ordersOf,
  pay,
  reserve,
} from "./shop-support.js";
import { ADMIN_KEY, PHONE, assertAccessible, eventually, loseAnswers, useSite } from "./support.js";

const site = useSite(["--test-payments", ...(await refusingMailServer())]);
const setProfile = (fields) => site.api("PATCH", "/v1/shop/profile", fields, { ifMatch: "*" });
const read = (order) => site.api("GET", `/v1/orders/${order.id}`);

test("checkout asks for terms set meanwhile, takes changes after going back, and forgets its ticks", async (t) => {
  await setProfile({ terms_url: null });
  const show = await site.createShow();
  const page = await openShow(site, t, show);
  const [phone, terms, news] = ["Phone", "I accept the terms", "Send me news"].map((name) => page.getByLabel(name));
  const ordered = async () => {
    const [order] = (await ordersOf(site, show)).filter(({ status }) => status === "pending");
    return [order.buyer.phone, order.marketing_consent, Boolean(order.terms_accepted_at), order.locale];
  };
  const goBack = () => page.getByRole("link", { name: "Change tickets, code or details" }).click();
  await reserve(page, 1);
  assert.deepEqual([await terms.isVisible(), await news.isChecked()], [false, false]);
  await enterDetails(page);
  await phone.fill("none");
  await button(page, "Continue to payment").click();
  await page.getByText("Enter a phone number with its digits").waitFor();
  await page.getByLabel("Email").fill("ada@example");
  await button(page, "Continue to payment").click();
  assert.match(await page.locator("form .objectable").nth(1).innerText(), /^Email\s+This address has no ending/);
  await enterDetails(page);
  await phone.fill("020 7946 0000");
  await news.check();
  await setProfile({ terms_url: "https://example.org/terms" });
  await button(page, "Continue to payment").click();
  await page.getByText("The terms are new since you opened this page.").waitFor();
  assert.equal(await page.getByRole("link", { name: "Read the terms" }).getAttribute("target"), "_blank");
  assert.deepEqual(await ordersOf(site, show), []);
  await assertAccessible(page);
  await terms.check();
  await checkOut(page);
  assert.deepEqual(await ordered(), ["020 7946 0000", true, true, "en-GB"]);
  await page.getByText("ada@example.org, 020 7946 0000").waitFor();

  await goBack();
  const kept = [await phone.inputValue(), await terms.isChecked(), await news.isChecked()];
  assert.deepEqual(kept, ["020 7946 0000", true, true]);
  await news.uncheck();
  await checkOut(page);
  assert.deepEqual(await ordered(), ["020 7946 0000", false, true, "en-GB"]);
  await goBack();
  await phone.clear();
  await news.check();
  await checkOut(page);
  assert.deepEqual(await ordered(), [undefined, true, true, "en-GB"]);

  await pay(page);
  await page.goto(`/?show=${show.id}`);
  await page.getByText("29 seats available").waitFor();
  await reserve(page, 2);
  assert.deepEqual([await terms.isChecked(), await news.isChecked()], [false, false]);
  await button(page, "Continue to payment").click();
  await page.getByText("To book, please accept the terms.").waitFor();
});

test("an order's page gives a calendar file, and takes consent only for the address that it shows", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const change = (buyer) => site.api("PATCH", `/v1/orders/${order.id}`, { buyer }, { ifMatch: "*" });
  const page = await openLink(site, t, order);
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Add to calendar").click()]);
  assert.match(readFileSync(await file.path(), "utf8"), /^SUMMARY:Twelfth Night/m);

  await change({ email: "other@example.org" });
  await button(page, "Send me news").click();
  await page.getByText("email address has changed, so we did nothing").waitFor();
  assert.equal((await read(order)).marketing_consent, false);
  await change({ name: "Ada Lovelace" });
  await button(page, "Send me news").click();
  await page.getByText(/You asked for our news on \d+ \w+ \d{4}\. It goes to other@example.org/).waitFor();
  await page.getByText("Thank you. We will send you our news.").waitFor();
  await loseAnswers(page, `**/v1/orders/${order.id}`, 1);
  await button(page, "Stop sending me news").click();
  await page.getByText("We will send you no more news.").waitFor();
  assert.equal((await read(order)).marketing_consent, false);
});

test("any order of an address stops its news, and says which language its mail comes in", async (t) => {
  const show = await site.createShow();
  const [first, second] = [await site.sell(show, [1]), await site.sell(show, [2])];
  await site.api("PATCH", `/v1/orders/${first.id}`, { marketing_consent: true }, { ifMatch: "*" });
  await site.api("PATCH", `/v1/orders/${second.id}`, { locale: "fr-CA" }, { ifMatch: "*" });
  const page = await openLink(site, t, second);
  await button(page, "Stop sending me news").click();
  await page.getByText("We will send you no more news.").waitFor();
  assert.equal((await read(first)).marketing_consent, false);

  await page.getByText("Emails about this order come in French.").waitFor();
  await assertAccessible(page);
  await button(page, "Send them in English").click();
  await page.getByText("Emails about this order come in English.").waitFor();
  assert.equal((await read(second)).locale, "en-GB");
});

test("tickets carry the venue on paper and offline, and a language picked offline reaches the order", async (t) => {
  const terms_url = "https://example.org/terms";
  const contact = { address: "12 Mill Lane\nStroud", contact_phone: "+44 (0)20 7946 0000", terms_url };
  await setProfile({ name: "Old Mill", colour: "#ffee00", ...contact });
  await fetch(`${site.url}/v1/shop/profile/logo`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${ADMIN_KEY}`, "Content-Type": "image/png" },
    body: readFileSync(new URL("../../src/demo/pictures/logo.png", import.meta.url)),
  });
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openLink(site, t, order, PHONE);
  await page.getByAltText(/^QR code/).waitFor();
  await eventually(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), true);
  await page.context().setOffline(true);
  await page.context().route("**", (route) => route.abort());
  await page.reload();
  await page.getByRole("banner").getByText("Old Mill").waitFor();
  assert.equal(await page.getByRole("link", { name: "7946" }).getAttribute("href"), "tel:+442079460000");
  await assertAccessible(page);

  await page.emulateMedia({ media: "print" });
  const issuer = page.locator(".ticket .issuer");
  await issuer.locator("img").evaluate((image) => image.decode());
  assert.equal(await issuer.innerText(), "Old Mill\n12 Mill Lane, Stroud");
  assert.equal(await issuer.evaluate((it) => getComputedStyle(it).backgroundColor), "rgb(255, 238, 0)");
  await page.getByText(`Terms: ${terms_url}`).waitFor();
  await page.emulateMedia({ media: "screen" });

  await page.getByRole("contentinfo").getByRole("combobox").selectOption("de");
  await page.locator("html[lang^=de] .ticket").waitFor();
  await page.context().unroute("**");
  await page.context().setOffline(false);
  await eventually(async () => (await read(order)).locale?.slice(0, 2), "de");
});

test("lost tickets are offered where a link fails, and the answer is alike for every address", async (t) => {
  await site.sell(await site.createShow(), [1]);
  const page = await site.open(t, "/order#ord_unknown.token");
  await heading(page, "This link does not open an order");
  await page.getByRole("link", { name: "Get my tickets by email" }).waitFor();
  await page.goto("/order");
  await page.getByRole("link", { name: "Get my tickets by email" }).click();
  const answers = [];
  for (const email of [ADA.email, "nobody@example.org"]) {
    await page.getByLabel("Email").fill(email);
    const [asked] = await Promise.all([page.waitForResponse("**/recover"), button(page, "Send my tickets").click()]);
    assert.deepEqual([asked.status(), asked.request().postDataJSON()], [202, { email, locale: "en-GB" }]);
    answers.push((await page.getByRole("status").filter({ hasText: email }).innerText()).replace(email, ""));
  }
  assert.equal(answers[0], answers[1]);
  assert.match(answers[0], /at most three/);
  await assertAccessible(page);
  await page.route("**/recover", (route) => route.abort());
  await button(page, "Send my tickets").click();
  await page.getByText("we cannot tell whether that worked").waitFor();
});
