import assert from "node:assert/strict";
import { test } from "node:test";

import { conflicts, night, openDoor, scan, setOffline, status, verdict } from "./door-support.js";
import { ADMIN_KEY, assertAccessible, eventually, MARKUP, PHONE, rows, useSite } from "./support.js";

const site = useSite();

test("staff sign in, choose a show, and get the three verdicts", async (t) => {
  const { show, key, codes } = await night(site);
  const page = await site.open(t, "/door", PHONE);
  await page.getByLabel("Staff key").fill("not a key");
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByText("That key is not known here").waitFor();
  await assertAccessible(page);
  await page.getByLabel("Staff key").fill(` ${key} `);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("button", { name: show.title }).waitFor();
  await assertAccessible(page);
  await page.getByRole("button", { name: show.title }).click();

  assert.match(await scan(page, "4006381333931"), /Not a ticket/);
  await assertAccessible(page);
  assert.match(await scan(page, `${site.url}/door#${codes[0]}`.toLowerCase()), /Admit.*seat 1.*Ada Buyer/s);
  await assertAccessible(page);
  assert.match(await scan(page, codes[0], "Tab"), /Already used.*Came in at/s);
  await page.getByRole("button", { name: "Scan out" }).click();
  assert.match(await scan(page, codes[0]), /Scanned out/);
  await assertAccessible(page);
  assert.match(await scan(page, codes[0]), /Not inside/);
  await assertAccessible(page);
});

test("a ticket's link scans it once for staff, and explains itself to its buyer", async (t) => {
  const tonight = await night(site);
  const buyer = await site.open(t, `/door#${tonight.codes[0]}`, PHONE);
  await buyer.getByRole("heading", { name: "Keep this code for the door" }).waitFor();
  await assertAccessible(buyer);

  const page = await openDoor(site, t, tonight, "North");
  assert.equal(page.url(), `${site.url}/door`);
  assert.match(await verdict(page, () => page.goto(`/door#${tonight.codes[0]}`)), /Admit/);
  await page.reload();
  await page.getByRole("heading", { name: "Ready" }).waitFor();
});

test("two offline doors that admit one ticket are a conflict", async (t) => {
  const tonight = await night(site);
  const doors = [await openDoor(site, t, tonight, "North"), await openDoor(site, t, tonight, "South")];
  for (const door of doors) {
    await setOffline(door, true);
    assert.match(await scan(door, tonight.codes[0]), /Admit.*Checked on this device/s);
    assert.match(await scan(door, tonight.codes[0]), /Already used/);
  }
  for (const door of doors) await setOffline(door, false);
  for (const door of doors) {
    await door.getByRole("heading", { name: "1 conflict" }).waitFor();
    assert.match(await door.locator(".conflicts").innerText(), /seat 1.*In at .*North.*In at .*South/s);
  }
  await assertAccessible(doors[0]);
});

test("a guest who leaves by one offline door and returns by another is no conflict", async (t) => {
  const tonight = await night(site);
  const [north, south] = [await openDoor(site, t, tonight, "North"), await openDoor(site, t, tonight, "South")];
  await setOffline(north, true);
  await scan(north, tonight.codes[0]);
  await scan(north, tonight.codes[1]);
  await north.getByRole("button", { name: "Scan out" }).click();
  assert.match(await scan(north, tonight.codes[0]), /Scanned out/);
  await setOffline(north, false);
  await status(south, "1 of 3 inside");

  await setOffline(south, true);
  assert.match(await scan(south, tonight.codes[1]), /Already used.*North/s);
  assert.match(await scan(south, tonight.codes[0]), /Admit/);
  await setOffline(south, false);
  await status(north, "2 of 3 inside");
  assert.deepEqual(await conflicts(site, tonight), []);
});

test("offline, a reload and new tabs keep the list and the queue, and never share a number", async (t) => {
  const tonight = await night(site, 5);
  const page = await openDoor(site, t, tonight, "North");
  await setOffline(page, true);
  await scan(page, tonight.codes[0]);
  await page.reload();
  await status(page, "1 scan to sync");
  assert.match(await scan(page, tonight.codes[0]), /Already used/);
  assert.match(await scan(page, "RUBBISH"), /Not on the list/);

  const tabs = await Promise.all([1, 2, 3, 3].map(async (ticket) => {
    const tab = await page.context().newPage();
    return verdict(tab, () => tab.goto(`/door#${tonight.codes[ticket]}`));
  }));
  assert.equal(tabs.filter((text) => text.startsWith("Admit")).length, 3);
  await setOffline(page, false);
  const sync = () => site.api("POST", `/v1/shows/${tonight.show.id}/scans/sync`, { device: "observer" });
  await eventually(async () => Object.values((await sync()).known), [4]);
});

test("a scan whose answer is lost is decided by the device, and is no conflict with itself", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  // The scan reaches the server, and no answer of any kind comes back.
  await page.route("**/scans", (route) => route.fetch());
  await page.route("**/scans/sync", () => {});
  assert.match(await scan(page, tonight.codes[0]), /Admit.*Checked on this device/s);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  const sync = () => site.api("POST", `/v1/shows/${tonight.show.id}/scans/sync`, { device: "observer" });
  await eventually(async () => Object.values((await sync()).known), [1, 1]);
  assert.deepEqual(await conflicts(site, tonight), []);
});

test("a ticket whose scan is still queued is not admitted again by the server", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  await page.route("**/scans/sync", () => {});
  await setOffline(page, true);
  await scan(page, tonight.codes[0]);
  await setOffline(page, false);
  await page.reload();
  assert.match(await scan(page, tonight.codes[0]), /Already used/);
});

test("a device whose numbers the server refuses hands in its scans under a new name", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  const { device } = (await page.waitForRequest("**/scans/sync")).postDataJSON();
  await setOffline(page, true);
  await scan(page, tonight.codes[0]);
  const scanned = { number: 1, scan_id: "other", ticket_id: tonight.order.tickets[1].id, direction: "in" };
  const scans = [{ ...scanned, scanned_at: new Date().toISOString() }];
  await site.api("POST", `/v1/shows/${tonight.show.id}/scans/sync`, { device, scans });
  await setOffline(page, false);
  await status(page, "2 of 3 inside");
});

test("guests are found by name, online and offline, and markup stays text", async (t) => {
  const tonight = await night(site, 1, { title: `${MARKUP} night` });
  await site.sell(tonight.show, [5], { name: "Zoë Müller", email: "zoe@example.org" });
  const page = await openDoor(site, t, tonight, MARKUP);
  await site.sell(tonight.show, [6], { name: `${MARKUP} Late`, email: "late@example.org" });
  const search = page.getByLabel("Find a guest");
  const admit = (name) => verdict(page, () => page.getByRole("button", { name: `Admit ${name}` }).click());

  await search.fill("late");
  assert.ok((await admit(MARKUP)).includes(`${MARKUP} Late`));
  await page.getByRole("listitem").getByText("Inside").waitFor();
  await assertAccessible(page);
  assert.equal(await page.locator("main img, main b").count(), 0);
  await setOffline(page, true);
  await search.fill("muller, zoe");
  assert.match(await admit("Zoë Müller"), /Admit.*seat 5/s);
});

test("all of a large order can be reached by name, from the server and from the list", async (t) => {
  const tonight = await night(site, 35, { plan: { seats: rows(1, 70) } });
  const page = await openDoor(site, t, tonight, "North");
  await site.sell(tonight.show, Array.from({ length: 35 }, (_, index) => index + 36), { name: "Hill School" });
  const [search, more] = [page.getByLabel("Find a guest"), page.getByRole("button", { name: "Show more" })];
  for (const [name, offline] of [["school", false], ["ada", true]]) {
    await setOffline(page, offline);
    await search.fill(name);
    await more.click();
    await eventually(() => page.locator(".guest").count(), 35);
    assert.equal(await more.isVisible(), false);
    assert.match(await verdict(page, () => page.getByRole("button", { name: /^Admit/ }).last().click()), /^Admit/);
  }
  await search.fill("school");
  await page.getByText("It lacks sales since it was read").waitFor();
});

test("a revoked key stops the door, and its queue waits for the next key", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  await setOffline(page, true);
  await scan(page, tonight.codes[0]);
  await site.api("POST", `/v1/keys/${tonight.keyId}/revoke`);
  await setOffline(page, false);
  await page.getByText("This key no longer works").waitFor();
  await page.goto(`/door#key=${(await site.api("POST", "/v1/keys", { name: "Relief", role: "door" })).key}`);
  await eventually(async () => (await site.api("GET", `/v1/shows/${tonight.show.id}/attendance`)).inside, 1);
});

test("signing out of the console takes the guests' names off the device", async (t) => {
  const { show } = await night(site);
  const page = await openDoor(site, t, { show, key: ADMIN_KEY }, "North");
  const storedNames = () =>
    page.evaluate(async (id) => {
      const { TicketList } = await import("/assets/door/list.js");
      return (await TicketList.stored(id))?.tickets[0].name;
    }, show.id);
  assert.equal(await storedNames(), "Ada Buyer");
  await page.goto("/staff");
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("heading", { name: "Staff sign-in" }).waitFor();
  assert.equal(await storedNames(), undefined);
});
