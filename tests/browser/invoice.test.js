import assert from "node:assert/strict";
import { test } from "node:test";

import { atTheDesk, blockStorage, heading, openLink } from "./shop-support.js";
import { ADMIN_KEY, MARKUP, PHONE, assertAccessible, useSite } from "./support.js";

const site = useSite();

const rowsOf = async (page, table) =>
  (await page.locator(`${table} tbody tr`).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const setProfile = (changes) => site.api("PATCH", "/v1/shop/profile", changes, { ifMatch: "*" });

test("a buyer finds the invoice on the order's page, as it was issued and in the order's language", async (t) => {
  await setProfile({ legal_name: "Corn Exchange Ltd", payment_details: "IBAN DE02 1203" });
  const show = await site.createShow({ tax_basis_points: 700, starts_at: "2041-03-27T19:30:00" });
  const order = await site.order(show, [1, 2, 3, 5, 11]);
  await site.api("PATCH", `/v1/orders/${order.id}`, { locale: "de" }, { ifMatch: "*" });
  await atTheDesk(site, order, "payments", { method: "cash", amount: 2500 });
  const due_at = `${new Date().getFullYear() + 1}-01-31T23:30:00Z`;
  const { number } = await atTheDesk(site, order, "invoices", { billing_address: `School\n${MARKUP}`, due_at });
  await setProfile({ legal_name: "Renamed", payment_details: "Another bank" });

  const page = await openLink(site, t, order);
  await page.getByText(RegExp(`Please pay €100.00 by 1 February \\d+, quoting invoice ${number}`)).waitFor();
  await page.getByText("IBAN DE02 1203").waitFor();
  await page.getByRole("link", { name: `Invoice ${number}` }).click();
  await heading(page, `Rechnung Nr. ${number}`);
  assert.deepEqual(await rowsOf(page, ".lines"), [
    "Twelfth Night Mi., 27. März 2041, 19:30 · Standard Stalls, Reihe A, Plätze 1–3, 5; Stalls, Reihe B, Platz 1 " +
      "5 25,00 € 7 % 125,00 €",
  ]);
  assert.deepEqual(await rowsOf(page, ".taxes"), ["7 % 116,80 € 8,20 € 125,00 €"]);
  assert.deepEqual(await rowsOf(page, ".totals"), ["Gesamt 125,00 €", "Bezahlt 25,00 €", "Noch zu zahlen 100,00 €"]);
  for (const text of ["Corn Exchange Ltd", "IBAN DE02 1203", MARKUP]) await page.getByText(text).waitFor();
  await page.getByText("Die Steuer wird je Einzelposten gerundet.").waitFor();
  await assertAccessible(page);
  await page.getByRole("link", { name: order.reference }).click();
  await heading(page, "Pay the rest");
});

test("a credit note opens only for staff, or by its order's link even where nothing is stored", async (t) => {
  const show = await site.createShow({ currency: "JPY" });
  const season = await site.api("POST", "/v1/packages", { title: "Noh", show_ids: [show.id], prices: show.prices });
  const { id } = await site.api("POST", "/v1/carts", { show_id: show.id });
  await site.api("POST", `/v1/carts/${id}/holds/package`, { package_id: season.id, seat_ids: [1, 2] });
  const order = await site.api("POST", `/v1/carts/${id}/checkout`, {}, { ifMatch: "*" });
  await atTheDesk(site, order, "payments", { method: "cash" });
  const { number } = await atTheDesk(site, order, "invoices", { billing_address: "School" });
  await atTheDesk(site, order, "refunds", { ticket_ids: [order.tickets[0].id] });
  const [, note] = (await site.api("GET", `/v1/orders/${order.id}`)).invoices;
  const page = await site.open(t, `/invoice?order=${order.id}&id=${note.id}`, PHONE);
  await heading(page, "This browser cannot open that invoice");
  await page.evaluate((key) => localStorage.setItem("boxoffice.staff-key", key), ADMIN_KEY);
  await page.reload();
  await page.getByText(`This corrects invoice ${number}.`).waitFor();
  assert.deepEqual(await rowsOf(page, ".totals"), ["Total -JP¥2,500"]);
  await page.getByText("Subscription: Noh").waitFor();
  await assertAccessible(page);
  await page.goto(`/invoice?order=${order.id}&id=inv_none`);
  await heading(page, "We cannot find that invoice");

  await blockStorage(page);
  await page.goto((await site.api("GET", `/v1/orders/${order.id}/link`)).url);
  const opening = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Credit note" }).click();
  const tab = await opening;
  await heading(tab, "Credit note");
  assert.equal(new URL(tab.url()).hash, "", "the token would be printed with the address");
});
