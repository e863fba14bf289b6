// The shop on a venue's own site. That is at localhost and the shop at 127.0.0.1, so they are different sites, and
// a private window of Chromium refuses the frame all storage.

import assert from "node:assert/strict";
import { test } from "node:test";

import { frameOf, venueSite } from "./embed-support.js";
import { createDates, createPackage, total } from "./season-support.js";
import { button, checkOut, heading, ordersOf, reserved } from "./shop-support.js";
import { useStripe } from "./stripe.js";
import { assertAccessible, eventually, PHONE, useSite, WHOLE_BROWSER } from "./support.js";

const shopUrl = () => site.url;
const [listed, unlisted, stripe] = [await venueSite(shopUrl), await venueSite(shopUrl), await useStripe()];
const site = useSite(["--allow-origin", listed, ...stripe.flags], WHOLE_BROWSER);

const snippet = (data = "") => `<div data-boxoffice ${data}></div><script src="${site.url}/embed.js" async></script>`;
const pageWith = (body, origin = listed) => `${origin}/?${new URLSearchParams({ body })}`;

/** Waits until the frame is exactly as tall as its page, and gives that height. */
async function fittedHeight(page, frame) {
  const gap = () => frame.evaluate(() => Math.ceil(document.body.getBoundingClientRect().bottom) - innerHeight);
  await eventually(gap, 0);
  return (await page.locator("iframe").first().boundingBox()).height;
}

/** Unlike a click, this scrolls nothing. */
async function comesIntoSight(page, locator) {
  const isSeen = ({ y, height }) => y >= 0 && y + height <= page.viewportSize().height + 1;
  await locator.waitFor();
  await eventually(async () => isSeen(await locator.boundingBox()), true);
}

async function pickSeat(page, frame) {
  await frame.getByText(/seats available/).waitFor();
  await page.locator("iframe").evaluate((element) => element.scrollIntoView());
  await frame.getByRole("application", { name: "Seat map" }).press("Enter");
}

test("on a phone that refuses the frame storage, a buyer goes from the programme to printed tickets", async (t) => {
  const show = await site.createShow({ title: "The Tempest" });
  const page = await site.open(t, pageWith(snippet()), PHONE);
  await page.evaluate(() => addEventListener("message", ({ data }) => (window.heard += JSON.stringify(data))));
  const frame = await frameOf(page);
  await heading(frame, "The Tempest");
  await assert.rejects(frame.evaluate(() => localStorage), /Access is denied/);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  const programme = await fittedHeight(page, frame);

  await frame.getByRole("link", { name: "The Tempest" }).first().click();
  await pickSeat(page, frame);
  await page.locator("iframe").evaluate((element) => element.scrollIntoView());
  await comesIntoSight(page, frame.locator(".bar"));
  await frame.locator(".bar").getByRole("button").click();
  await comesIntoSight(page, frame.getByText("Reserved for you"));
  const basket = await fittedHeight(page, frame);
  assert.ok(basket > programme);

  const name = frame.getByLabel("Your name");
  await page.evaluate((by) => scrollBy(0, by), (await name.boundingBox()).y - 10);
  await button(frame, "Continue to payment").click();
  await eventually(async () => (await name.boundingBox()).y > 96, true);

  await checkOut(frame);
  await comesIntoSight(page, frame.getByRole("heading", { name: "Check and pay" }));
  assert.ok((await fittedHeight(page, frame)) < basket);
  await page.evaluate(() => history.back());
  await reserved(frame).waitFor();
  await page.evaluate(() => history.forward());

  const keep = frame.getByRole("link", { name: "Keep it in a tab of its own" });
  const [own] = await Promise.all([page.context().waitForEvent("page"), keep.click()]);
  await heading(own, "Check and pay");
  await own.close();

  const requests = [];
  page.context().on("request", (request) => requests.push(`${request.url()} ${request.headers().referer}`));
  const opened = page.context().waitForEvent("page");
  await frame.getByRole("link", { name: "Pay €25.00 with Stripe" }).click();
  const tab = await opened;
  await tab.getByRole("link", { name: "Back to the shop" }).waitFor();
  assert.deepEqual(await tab.evaluate(() => [window.name, opener, location.hash]), ["", null, ""]);
  stripe.pay();
  await tab.getByRole("link", { name: "Back to the shop" }).click();
  await tab.getByRole("img", { name: /^QR code/ }).waitFor();
  await tab.close();
  await frame.evaluate(() => dispatchEvent(new Event("focus")));
  await frame.getByRole("img", { name: /^QR code/ }).waitFor();
  await frame.evaluate(() => addEventListener("beforeprint", () => (window.hasPrinted = true)));
  await button(frame, "Print tickets").click();
  await frame.waitForFunction(() => window.hasPrinted);
  await Promise.all([page.waitForEvent("download"), button(frame, "Add to calendar").click()]);

  const [order] = await ordersOf(site, show);
  const { token } = await site.api("GET", `/v1/orders/${order.id}/link`);
  assert.deepEqual(requests.filter((request) => request.includes(token)), []);
  assert.ok(!(await page.evaluate(() => window.heard)).includes(order.id));
});

test("a buyer whose browser refuses a new tab gives up at Stripe, and pays after all", async (t) => {
  const show = await site.createShow();
  const page = await site.open(t, pageWith(snippet(`data-show="${show.id}"`)));
  const frame = await frameOf(page);
  await pickSeat(page, frame);
  await button(frame, /^Reserve/).click();
  await checkOut(frame);
  await frame.evaluate(() => (window.open = () => null));
  await frame.getByRole("link", { name: /^Pay / }).click();
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await heading(page, "Waiting for your payment");
  await button(page, "Return to the payment page").click();
  await page.waitForURL(stripe.sessions.at(-1).url);
  stripe.pay();
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await heading(page, "You’re booked");
});

test("nobody is sent on to Stripe for an amount that the frame did not show", async (t) => {
  const show = await site.createShow();
  const { token } = await site.api("GET", `/v1/orders/${(await site.order(show, [1])).id}/link`);
  const page = await site.open(t, `/order?pay=2000-${Date.parse(show.starts_at)}#${token}`);
  await page.getByText("The amount to pay is now €25.00. It was €20.00.").waitFor();
  assert.equal(new URL(page.url()).search, "");
  assert.deepEqual((await ordersOf(site, show))[0].payments, []);
});

test("each div gets one frame, whose page does not grow with it and whose links lead out of it", async (t) => {
  const show = await site.createShow({ title: "Pericles" });
  const body = snippet(`data-show="${show.id}"`) + snippet(`data-lang="de"`) + snippet(`data-show="missing"`);
  const page = await site.open(t, pageWith(body));
  const frames = page.locator("iframe");
  await frames.nth(1).contentFrame().locator("html[lang^=de]").waitFor({ state: "attached" });
  await heading(frames.nth(2).contentFrame(), "We cannot find that show");
  const frame = await frameOf(page);
  await frame.getByText(/seats available/).waitFor();
  assert.equal(await frames.count(), 3);
  assert.match(await frames.first().getAttribute("title"), /Pericles/);
  assert.equal(await page.getByRole("link").count(), 0);

  await frames.first().scrollIntoViewIfNeeded();
  const height = await fittedHeight(page, frame);
  await frames.first().evaluate((element) => (element.style.minHeight = "5000px"));
  await frame.waitForFunction(() => innerHeight === 5000);
  assert.equal(await frame.evaluate(() => Math.ceil(document.body.getBoundingClientRect().bottom)), height);
  await assertAccessible(Object.assign(frame, { emulateMedia: (media) => page.emulateMedia(media) }));

  // Only the frame is believed.
  await page.evaluate(() => new Promise((resolve) => {
    addEventListener("message", ({ source }) => source === window && resolve());
    postMessage({ boxoffice: "title", title: "Forged" });
  }));
  assert.match(await frames.first().getAttribute("title"), /Pericles/);

  const terms = pageWith("Terms", unlisted);
  await frame.evaluate((href) => {
    document.body.prepend(Object.assign(document.createElement("a"), { href, textContent: "Elsewhere" }));
  }, terms);
  const opened = page.context().waitForEvent("page");
  await frame.getByRole("link", { name: "Elsewhere" }).click();
  await (await opened).waitForURL(terms);
});

test("a site that is not listed gets a link, and no site can frame the console or the door", async (t) => {
  const expectedError = /frame-ancestors|--allow-origin/;
  const page = await site.open(t, "about:blank", { expectedError });
  const errors = [];
  page.on("console", (message) => errors.push(message.text()));
  await page.goto(pageWith(snippet(`data-production="p1"`), unlisted));
  await eventually(() => errors.some((text) => text.includes(`--allow-origin ${unlisted}`)), true);
  assert.equal(await page.getByRole("link", { name: "Tickets" }).getAttribute("href"), `${site.url}/?production=p1`);
  assert.equal(await page.locator("iframe").isVisible(), false);

  const paths = ["/staff", "/door", "/assets/staff.html", "/assets/door.html"];
  errors.length = 0;
  await page.goto(pageWith(paths.map((path) => `<iframe src="${site.url}${path}"></iframe>`).join("")));
  await eventually(() => errors.filter((text) => text.includes("frame-ancestors 'none'")).length, paths.length);
  for (const frame of page.mainFrame().childFrames()) assert.equal(await frame.locator(".masthead").count(), 0);
});

test("a frame without storage opens on a package, and keeps its basket from page to page", async (t) => {
  const season = await createPackage(site, await createDates(site));
  const page = await site.open(t, pageWith(snippet(`data-package="${season.id}"`)), PHONE);
  const frame = await frameOf(page);
  await pickSeat(page, frame);
  await button(frame, "Reserve 1 seat").click();
  await frame.getByRole("link", { name: "Add another show" }).click();
  await frame.getByText("In your basket: 1 subscription").waitFor();
  await frame.getByRole("link", { name: "Go to your basket" }).click();
  await total(frame, "€40.00");
  await fittedHeight(page, frame);
});
