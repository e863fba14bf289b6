// The end of day, tax, the ledger and a show's sales.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { methodName } from "../../web/staff/words.js";
import { addDays } from "../../web/staff/zones.js";
import { follow, heading, openConsole, press, see, type, visit } from "./console-support.js";
import { changeType, RISING_PRICES } from "./shop-support.js";
import { assertAccessible, eventually, MARKUP, PHONE, useSite } from "./support.js";

const site = useSite();

const TAXED = { tax_basis_points: 2000, prices: [{ category: "Standard", amount: 3000 }] };

const figures = (page) => page.getByRole("definition").allTextContents();
const cells = (page, name) =>
  page
    .getByRole("group", { name })
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.textContent)));
const refundTicket = (order, index, credential) =>
  site.api("POST", `/v1/orders/${order.id}/refunds`, { ticket_ids: [order.tickets[index].id] }, { credential });

async function assertFitsPhone(page) {
  assert.equal(await page.locator("img, b").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await assertAccessible(page);
}

test("a desk counts its drawer against its own day, and the count survives a late sale", async (t) => {
  const show = await site.createShow(TAXED);
  const { key } = await site.api("POST", "/v1/keys", { name: MARKUP, role: "seller" });
  const take = (order, body) => site.api("POST", `/v1/orders/${order.id}/payments`, body, { credential: key });
  const [cash, mixed] = [await site.order(show, [1, 2]), await site.order(show, [3])];
  await take(cash, { method: "cash" });
  await take(mixed, { method: "transfer", amount: 1000 });
  await take(mixed, { method: "terminal" });
  await refundTicket(cash, 0, key);
  await site.sell(show, [4]);

  const page = await openConsole(site, t, "/takings", { key, ...PHONE });
  await follow(page, "End of day");
  await heading(page, "Drawer in EUR").waitFor();
  assert.deepEqual(await cells(page, "Sums in EUR"), [
    ["Cash", "€60.00", "€30.00", "€30.00"],
    ["Card terminal", "€20.00", "€0.00", "€20.00"],
    [methodName("transfer"), "€10.00", "€0.00", "€10.00"],
    ["Total", "€90.00", "€30.00", "€60.00"],
  ]);
  const amounts = (await cells(page, "Payments and refunds")).map((row) => row.at(-1));
  assert.deepEqual(amounts, ["€60.00", "€10.00", "€20.00", "-€30.00"]);

  await type(page, "Opening float", "a lot");
  await see(page, "Type an amount in EUR");
  await type(page, "Opening float", "100");
  assert.deepEqual(await figures(page), ["€130.00"]);
  await type(page, "Counted cash", "127,50");
  await see(page, "The drawer is €2.50 short.");
  await type(page, "Counted cash", "160");
  await see(page, "The drawer is €30.00 over.");
  await assertFitsPhone(page);

  await take(await site.order(show, [5]), { method: "cash" });
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await see(page, "The drawer matches.");
  await page.keyboard.type(".05");
  await page.reload();
  await see(page, "The drawer is €0.05 over.");

  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await page.locator("button:visible, nav:visible").allTextContents(), []);
  await see(page, `${MARKUP} · `);
  await page.emulateMedia({ media: "screen" });

  await page.getByLabel("Desk").selectOption("admin");
  await press(page, "Show the day");
  await eventually(() => figures(page), ["€30.00"]);
  await type(page, /^Day/, "2020-01-01");
  await press(page, "Show the day");
  await see(page, "This desk took no money on this day");

  await visit(page, "/takings/day");
  await page.getByRole("link", { name: mixed.reference }).first().click();
  await page.waitForURL(`**/orders/${mixed.id}`);
});

test("a desk's day keeps the online refunds that it ordered apart, and lists no entry of nothing", async (t) => {
  const show = await site.createShow({ prices: RISING_PRICES });
  const { key } = await site.api("POST", "/v1/keys", { name: "Foyer", role: "seller" });
  const atDesk = (order, path, body) => site.api("POST", `/v1/orders/${order.id}/${path}`, body, { credential: key });
  const [online, cash, guest] = [await site.order(show, [1]), await site.order(show, [2]), await site.order(show, [3])];
  await site.api("POST", `/v1/orders/${online.id}/payments`, { method: "test" });
  await refundTicket(online, 0, key);
  await atDesk(cash, "payments", { method: "cash" });
  await changeType(site, cash, "Adult");
  assert.equal((await atDesk(cash, "refunds", { amount: 1500 })).amount, 0);
  await atDesk(guest, "payments", { method: "comp" });
  await refundTicket(guest, 0, key);

  const page = await openConsole(site, t, "/takings/day", { key, ...PHONE });
  await see(page, "Net -€10.00.");
  assert.deepEqual((await cells(page, "Sums in EUR")).at(-1), ["Total", "€10.00", "€0.00", "€10.00"]);
  const listed = async (name) => (await cells(page, name)).map((row) => row.slice(1));
  assert.deepEqual(await listed("Payments and refunds"), [["CashPayment", "€10.00"]]);
  assert.deepEqual(await listed("Online, not through the desk"), [["TestRefund", "-€10.00"]]);
  await assertFitsPhone(page);
});

test("tax follows refunds, and donations stand apart", async (t) => {
  const show = await site.createShow({ ...TAXED, currency: "GBP" });
  const cart = await site.hold(show, [1, 2]);
  await site.api("PATCH", `/v1/carts/${cart.id}`, { donation: 500 }, { ifMatch: "*" });
  const order = await site.api("POST", `/v1/carts/${cart.id}/checkout`, {}, { ifMatch: "*" });
  await site.api("POST", `/v1/orders/${order.id}/payments`, { method: "cash" });
  await refundTicket(order, 0);

  const page = await openConsole(site, t, "/takings/tax", PHONE);
  assert.deepEqual(await cells(page, "Tax in GBP"), [
    ["20%", "£30.00", "£5.00", "£25.00"],
    ["DonationsUntaxed", "£5.00", "£0.00", "£5.00"],
  ]);
  await assertFitsPhone(page);
  await refundTicket(order, 1);
  await page.getByRole("combobox").selectOption(show.id);
  await press(page, "Show tax");
  await eventually(() => figures(page), ["£0.00", "£0.00", "£0.00"]);
  await press(page, "Last month");
  await see(page, "Nothing was sold or refunded.");
});

test("the ledger is saved for the days chosen, and not at all if it breaks off", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const page = await openConsole(site, t, "/takings/ledger", PHONE);
  await assertFitsPhone(page);
  const saved = [];
  page.on("download", (file) => saved.push(file.suggestedFilename()));
  const save = async (first, last) => {
    await type(page, "First day", first);
    await type(page, "Last day", last);
    await press(page, "Download");
  };
  const text = async (first, last) => {
    const [file] = await Promise.all([page.waitForEvent("download"), save(first, last)]);
    return readFile(await file.path(), "utf8");
  };
  assert.match(await text("2020-01-01", ""), new RegExp(`\\+0[12]:00,${order.reference},payment,.*,25.00\r\n$`));
  assert.match(await text("2020-01-01", "2020-01-31"), /^\uFEFFDate,.*,Money\r\n$/);

  await save("2020-02-01", "2020-01-31");
  await see(page, "Must not be before the first day.");
  await page.route("**/v1/ledger.csv*", (route) => route.abort("connectionreset"));
  await save("", "");
  await page.getByRole("alert").filter({ hasText: /\w/ }).waitFor();
  assert.deepEqual(saved, ["ledger from 2020-01-01.csv", "ledger from 2020-01-01 to 2020-01-31.csv"]);
});

test("the overview and a show's page have its net sales, and the page charts none, one or 400 days", async (t) => {
  const show = await site.createShow({ ...TAXED, ticket_fee: 120 });
  const page = await openConsole(site, t, `/shows/${show.id}`, PHONE);
  const charts = () => page.getByRole("img").evaluateAll((all) => all.map((chart) => chart.ariaLabel));
  assert.deepEqual([await figures(page), await charts()], [["0 of 30", "€0.00"], []]);

  const { id, token } = await site.api("POST", "/v1/carts", { show_id: show.id }, { credential: null });
  await site.api("POST", `/v1/carts/${id}/holds`, { seat_ids: [1, 2] }, { credential: token });
  const order = await site.api("POST", `/v1/carts/${id}/checkout`, {}, { ifMatch: "*" });
  await site.api("POST", `/v1/orders/${order.id}/payments`, { method: "cash" });
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { amount: 600 });
  await visit(page, "/");
  const listed = page.getByRole("listitem").filter({ has: page.locator(`a[href$="/shows/${show.id}"]`) });
  await listed.getByText("Net sales €56.40").waitFor();
  await assertFitsPhone(page);
  await listed.getByRole("link").click();
  await page.getByText("Sales by day").click();
  assert.deepEqual((await figures(page)).slice(-3), ["2 of 30", "€56.40", "€9.40"]);
  assert.deepEqual(await cells(page, "Parts of net sales"), [
    ["Tickets", "€60.00"],
    ["Booking fees", "€2.40"],
    ["Adjustments", "-€6.00"],
  ]);
  const [[today, ...sales]] = await cells(page, "Sales by day");
  assert.deepEqual(sales, ["2", "€56.40"]);
  const totals = [`Tickets sold so far, ${today}: 2 in all`, `Net sales so far, ${today}: €56.40 in all`];
  assert.deepEqual(await charts(), totals);
  await assertFitsPhone(page);

  const days = Array.from({ length: 400 }, (_, day) => ({ date: addDays("2024-01-01", day), sold: 3, net: 9000 }));
  days[399] = { ...days[399], sold: -197, net: -591_000 };
  await page.route("**/sales/daily", (route) => route.fulfill({ json: { days } }));
  await page.reload();
  await page.getByText("Sales by day").click();
  assert.equal((await cells(page, "Sales by day")).length, 400);
  assert.equal((await charts())[0], `Tickets sold so far, 1 Jan 2024 to ${today}: 1,000 in all, down from 1,197`);
  await assertFitsPhone(page);
});
