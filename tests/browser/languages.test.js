import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { button, heading, openLink, ordersOf } from "./shop-support.js";
import { useStripe } from "./stripe.js";
import { assertAccessible, eventually, PHONE, useSite, WHOLE_BROWSER } from "./support.js";

const stripe = await useStripe();
const framing = createServer((_, response) => {
  response.setHeader("Content-Type", "text/html");
  response.end(`<iframe src="${site.url}/?lang=fr" width="1000" height="800"></iframe>`);
});
await once(framing.listen(0, "127.0.0.1"), "listening");
after(() => framing.close().closeAllConnections());
const framingUrl = `http://localhost:${framing.address().port}`;
const site = useSite(["--allow-origin", framingUrl, ...stripe.flags], WHOLE_BROWSER);

const languageOf = (page) => page.locator("html").getAttribute("lang");
const picker = (page) => page.getByRole("combobox", { name: "Deutsch" });
const sees = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();

async function opensIn(page, path) {
  await page.goto(path);
  await picker(page).waitFor();
  return languageOf(page);
}

async function press(page, mapName, ...keys) {
  for (const key of keys) await page.getByRole("application", { name: mapName }).press(key);
}

test("the language is the link's, the buyer's choice, the browser's, the venue's or English", async (t) => {
  const setVenues = (locale) => site.api("PATCH", "/v1/shop/profile", { locale }, { ifMatch: "*" });
  await setVenues("es");
  t.after(() => setVenues("en"));
  const page = await site.open(t, "/", { locale: "ja-JP" });
  await heading(page, "Cartelera");
  assert.equal(await languageOf(page), "es-ES");
  await page.route("**/v1/shop/profile", (route) => route.abort(), { times: 1 });
  assert.equal(await opensIn(page, "/"), "en-GB");

  await page.context().addInitScript(() => {
    Object.defineProperty(navigator, "languages", { value: ["ja", "de", "en-US", "de-AT"] });
  });
  assert.equal(await opensIn(page, "/?lang=%3F%3F"), "de-AT");
  assert.equal(await opensIn(page, "/?lang=en"), "en-US");
  assert.equal(await picker(page).getByRole("option", { name: "Deutsch" }).getAttribute("lang"), "de");
  // Keys pass over languages without leaving the page.
  for (const key of ["ArrowDown", "f", "Enter"]) await picker(page).press(key);
  await heading(page, "À l’affiche");
  assert.equal(await opensIn(page, "/?lang=es"), "es-ES");
  assert.equal(await opensIn(page, "/"), "es-ES");
  assert.equal(await opensIn(await page.context().newPage(), "/"), "fr-FR");

  await page.route("**/es.ftl", (route) => route.fulfill({ body: "whats-on = Hoy\ndate-state =\n  .closed = Fin" }));
  await site.createShow();
  await page.reload();
  await heading(page, "Hoy");
  await sees(page, "On sale");
  await page.route("**/es.ftl", (route) => route.abort());
  assert.equal(await opensIn(page, "/"), "en-US");
});

test("a link's language lasts to Stripe and back, with its dates, money and plurals", async (t) => {
  const prices = [{ category: "Standard", amount: 61_250 }];
  const show = await site.createShow({ title: "Faust", starts_at: "2041-01-12T19:30:00", prices });
  const page = await site.open(t, "/?lang=de", { ...PHONE, locale: "en-US" });
  await page.locator(`a[href*="${show.id}"]`).first().click();
  await sees(page, "Samstag, 12. Januar 2041 · 19:30");
  await sees(page, "30 Plätze frei");
  await press(page, "Saalplan", "Enter");
  await button(page, "1 Platz reservieren").waitFor();
  await sees(page, "Stalls, Reihe A, Platz 1");
  await press(page, "Saalplan", "ArrowRight", "Enter");
  await button(page, "2 Plätze reservieren").click();
  await sees(page, "Für Sie reserviert: Stalls, Reihe A, Plätze 1 und 2.");
  await assertAccessible(page);
  await page.getByLabel("Ihr Name").fill("Ada Buyer");
  await page.getByLabel("E-Mail", { exact: true }).fill("ada@example.org");
  await button(page, "Weiter zur Zahlung").click();
  await button(page, "1.225,00 € mit Stripe bezahlen").click();
  await page.getByRole("link", { name: "Back to the shop" }).waitFor();
  stripe.pay();
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await heading(page, "Ihre Karten sind gebucht");
  assert.equal((await ordersOf(site, show))[0].locale, "de-DE");

  await picker(page).selectOption("English");
  await sees(page, /Saturday, January 12, 2041\s·\s7:30\sPM/);
  await sees(page, "€1,225.00");
  assert.equal((await ordersOf(site, show))[0].locale, "en-US");
});

test("in another site's frame, without storage, the language is handed on and a switch keeps the cart", async (t) => {
  const show = await site.createShow();
  const frame = await (await (await site.open(t, framingUrl)).locator("iframe").elementHandle()).contentFrame();
  await assert.rejects(frame.evaluate(() => localStorage), /Access is denied/);
  await frame.locator(`a[href*="${show.id}"]`).first().click();
  await sees(frame, "30 places disponibles");
  await press(frame, "Plan de salle", "Enter");
  await button(frame, "Réserver 1 place").click();
  await sees(frame, "Nous vous avons réservé : Stalls, rang A, place 1.");
  await picker(frame).selectOption("Español");
  await frame.getByRole("list", { name: "Reservadas" }).getByText("25,00 €").waitFor();
});

test("saved tickets change language offline, and staff's pages stay English", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openLink(site, t, order, { locale: "de-DE" });
  await heading(page, "Ihre Karten sind gebucht");
  await eventually(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), true);
  await page.context().route("**", (route) => route.abort());
  await picker(page).selectOption("Français");
  await heading(page, "Votre réservation est confirmée");
  await page.context().unroute("**");

  await page.goto("/staff?lang=fr");
  const said = await page.evaluate(async () => {
    const { say } = await import("/assets/lib/messages.js");
    const { date, list, moneyInput } = await import("/assets/lib/format.js");
    return [document.documentElement.lang, say("map"), list(["A", "B"]), date(0), moneyInput(150, "EUR")];
  });
  assert.deepEqual(said, ["en", "Seat map", "A and B", "Donnerstag, 1. Januar 1970", "1.50"]);
});
