// Signing in, roles, and what holds on every screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { toInstant } from "../../web/staff/zones.js";
import { follow, heading, onMap, openConsole, pickFile, press, see, type, visit } from "./console-support.js";
import { ADMIN_KEY, assertAccessible, MARKUP, PHONE, useSite } from "./support.js";

const site = useSite();

test("a key or a link signs in, and a seller sees only what sellers may do", async (t) => {
  const show = await site.createShow();
  const admin = await site.open(t, "/staff");
  await type(admin, "Staff key", "not ✓ a key");
  await press(admin, "Sign in");
  await see(admin, "That key is not known here");
  await assertAccessible(admin);
  await type(admin, "Staff key", ` ${ADMIN_KEY} `);
  await press(admin, "Sign in");
  await follow(admin, "Settings");
  await follow(admin, "Staff keys");
  await type(admin, "Name", "Desk 2");
  await press(admin, "Create key");
  const link = await admin.getByLabel("Sign-in link").inputValue();
  await press(admin, "Done");

  const seller = await site.open(t, link);
  await heading(seller, "Overview").waitFor();
  assert.equal(seller.url(), `${site.url}/staff`);
  const sections = await seller.getByRole("navigation").getByRole("link").allTextContents();
  assert.deepEqual(sections, ["Overview", "Counter", "Orders", "Unpaid", "Shows", "Takings", "Door"]);
  await visit(seller, `/shows/${show.id}`);
  assert.deepEqual(await seller.locator("main button").allTextContents(), ["Orders", "Door list", "Plan"]);
  await visit(seller, `/shows/${show.id}/edit`);
  await heading(seller, "Not found").waitFor();

  await press(admin, "Revoke: Desk 2");
  await press(admin, "Revoke");
  await see(admin, "The key is revoked.");
  await follow(seller, "Takings");
  await heading(seller, "Staff sign-in").waitFor();

  await press(admin, "Sign out");
  await heading(admin, "Staff sign-in").waitFor();
  assert.equal(await admin.evaluate(() => localStorage.getItem("boxoffice.staff-key")), null);
});

test("a door key is sent on to the door", async (t) => {
  const { key } = await site.api("POST", "/v1/keys", { name: "North door", role: "door" });
  const page = await site.open(t, "/staff");
  await type(page, "Staff key", key);
  await Promise.all([page.waitForURL("**/door*"), press(page, "Sign in")]);
  assert.equal(await page.evaluate(() => localStorage.getItem("boxoffice.staff-key")), key);
});

test("every screen keeps markup as text, fits a phone and passes axe", async (t) => {
  const place = { section: MARKUP, row: MARKUP, category: MARKUP };
  const production = await site.api("POST", "/v1/productions", { title: MARKUP, description: MARKUP });
  const show = await site.createShow({
    production_id: production.id,
    title: MARKUP,
    venue: MARKUP,
    description: MARKUP,
    prices: [{ category: MARKUP, ticket_type: MARKUP, amount: 2500 }],
    plan: {
      seats: [1, 2, 3].map((n) => ({ ...place, number: MARKUP + n, note: MARKUP, blocked: n === 3 })),
      areas: [{ name: MARKUP, category: MARKUP, capacity: 9 }],
    },
  });
  const { key } = await site.api("POST", "/v1/keys", { name: MARKUP, role: "admin" });
  const order = await site.sell(show, [1], { name: MARKUP });
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { amount: 100, reason: MARKUP }, { credential: key });
  const { id: unpaid } = await site.order(show, [3], { name: MARKUP });

  const page = await openConsole(site, t, "/", { key, ...PHONE });
  const inspect = async () => {
    const where = page.url();
    assert.equal(await page.locator("img, b").count(), 0, where);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, where);
    await assertAccessible(page);
  };
  const inDialog = async (opener) => {
    await press(page, opener);
    await page.getByRole("dialog").waitFor();
    await inspect();
    await page.keyboard.press("Escape");
  };
  const screens = {
    "/shows": [],
    "/shows/new": [],
    [`/shows/${show.id}`]: ["Copy to other dates", "Cancel show"],
    [`/shows/${show.id}/edit`]: [],
    "/productions": [],
    [`/productions/${production.id}`]: ["Change prices"],
    "/counter": [],
    "/orders": [],
    [`/orders/${order.id}`]: ["Refund", "Edit buyer", "Get the link"],
    [`/orders/${order.id}/move?ticket=${order.tickets[0].id}`]: [],
    [`/orders/${unpaid}`]: ["Take payment"],
    "/unpaid": [],
    "/takings": [],
    "/keys": [`Revoke: ${MARKUP}`],
    "/": [],
  };
  for (const [path, dialogs] of Object.entries(screens)) {
    await visit(page, path);
    if (path !== "/shows/new") assert.ok((await page.locator("main").textContent()).includes(MARKUP), path);
    await inspect();
    for (const opener of dialogs) await inDialog(opener);
  }

  await visit(page, `/shows/${show.id}/plan`);
  await pickFile(page, "plan.csv", `seat,accessible\n1,"${MARKUP.replaceAll('"', '""')}"\n`);
  await see(page, "Line 2");
  await inspect();
  await inDialog("Standing areas");

  await visit(page, `/shows/${show.id}/seats`);
  await onMap(page, "Enter");
  await see(page, `Note: ${MARKUP}`);
  await inspect();
  await inDialog("Edit this seat");

  await visit(page, `/counter/${show.id}`);
  await page.getByLabel("Where").selectOption({ index: 1 });
  await press(page, "Add");
  await see(page, "2 tickets");
  await inspect();

  await visit(page, "/promos");
  await page.getByRole("textbox", { name: /^Code/ }).fill(MARKUP);
  await page.getByLabel("Valid for").selectOption(show.id);
  await page.getByLabel("Kind of discount").selectOption("amount");
  await type(page, "Off each ticket", "2.50");
  await press(page, "Create code");
  await see(page, `${MARKUP} · €2.50 off each ticket`);
  await inspect();
  await page.getByRole("button", { name: "Withdraw: " }).click();
  await press(page, "Withdraw");
  await see(page, "There are no promo codes yet.");
});

test("a wall clock becomes an instant on either side of a change of the clocks", () => {
  assert.equal(toInstant("2031-03-30T01:30", "Europe/Berlin"), "2031-03-30T00:30:00.000Z");
  assert.equal(toInstant("2031-03-30T03:30", "Europe/Berlin"), "2031-03-30T01:30:00.000Z");
  assert.equal(toInstant("2031-10-26T02:30", "Europe/Berlin"), "2031-10-26T00:30:00.000Z");
  assert.equal(toInstant("2031-01-01T00:00", "Asia/Kathmandu"), "2030-12-31T18:15:00.000Z");
});
