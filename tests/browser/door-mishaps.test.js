// The door when answers are late, tickets change, and the network or the browser's storage goes.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  attendance, bePatient, conflicts, moveToAnotherShow, night, openDoor, refund, scan, setOffline, status, verdict,
} from "./door-support.js";
import { ADMIN_KEY, eventually, loseAnswers, PHONE, useSite } from "./support.js";

const site = useSite();

/** As when staff come back to the tab. */
const prompt = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

/** The door gives up on the scan's answer after `meanwhile`, and after a sync has brought its result. */
async function scanUnanswered(page, code, meanwhile) {
  const giveUp = await bePatient(page);
  await page.route("**/scans", async (route) => {
    await meanwhile(route);
    await status(page, "1 of 3 inside");
    await giveUp();
  });
  return scan(page, code);
}

test("a first scan is admitted when a sync overtakes its answer", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  assert.match(await scanUnanswered(page, tonight.codes[0], (route) => route.fetch()), /^Admit/);
  assert.match(await scan(page, tonight.codes[0]), /Already used/);
  assert.deepEqual(await conflicts(site, tonight), []);
});

test("another door's scan that a sync brings meanwhile still refuses it", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  const [code] = tonight.codes;
  const rival = () => site.api("POST", `/v1/shows/${tonight.show.id}/scans`, { code, door: "North" });
  assert.match(await scanUnanswered(page, code, rival), /Already used/);
});

test("a refusal whose answer was lost is not repeated once the guest has been scanned out", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  const [code] = tonight.codes;
  const south = (direction) => site.api("POST", `/v1/shows/${tonight.show.id}/scans`, { code, direction });
  await south("in");
  await status(page, "1 of 3 inside");
  await loseAnswers(page, "**/scans", 1);
  assert.match(await scan(page, code), /Already used/);
  await south("out");
  await status(page, "0 of 3 inside");
  assert.match(await scan(page, code), /^Admit/);
});

test("guests who were turned away for a lost answer get in once each, unless scanned since", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  const late = (await site.sell(tonight.show, [7, 8, 9])).tickets.map(({ code }) => code);
  await loseAnswers(page, "**/scans", 3);
  for (const code of late) assert.match(await scan(page, code), /Not on the list/);
  assert.match(await scan(page, tonight.codes[0]), /^Admit/);

  assert.match(await scan(page, late[0]), /^Admit/);
  assert.match(await scan(page, late[0]), /Already used/);
  for (const direction of ["out", "in"]) {
    await site.api("POST", `/v1/shows/${tonight.show.id}/scans`, { code: late[1], direction });
  }
  assert.match(await scan(page, late[1]), /Already used/);
  const tab = await page.context().newPage();
  assert.match(await verdict(tab, () => tab.goto(`/door#${late[2]}`)), /^Admit/);
  assert.deepEqual(await conflicts(site, tonight), []);
});

test("what the server has refused is not admitted offline from an older list", async (t) => {
  const tonight = await night(site, 4);
  const page = await openDoor(site, t, tonight, "North");
  await refund(site, tonight, 0);
  await moveToAnotherShow(site, tonight, 1);
  assert.match(await scan(page, tonight.codes[0]), /Void/);
  assert.match(await scan(page, tonight.codes[1]), /Wrong show/);
  await refund(site, tonight, 2);
  await page.getByLabel("Find a guest").fill("ada");
  await eventually(() => page.getByRole("listitem").getByText("Void").count(), 3);
  await site.api("POST", `/v1/orders/${tonight.order.id}/resend`, { reissue: true });
  assert.match(await scan(page, tonight.codes[3]), /Not a ticket/);

  await setOffline(page, true);
  await page.reload();
  for (const code of tonight.codes.slice(0, 3)) assert.match(await scan(page, code), /Void/);
  assert.match(await scan(page, tonight.codes[3]), /Not on the list/);
  // Only its old code is dead.
  await page.getByLabel("Find a guest").fill("ada");
  assert.match(await verdict(page, () => page.getByRole("button", { name: /^Admit/ }).click()), /^Admit.*seat 4/s);
});

for (const offline of [false, true]) {
  test(`guests who are refunded or moved while inside are scanned out, o${offline ? "ff" : "n"}line`, async (t) => {
    const tonight = await night(site, 4);
    const page = await openDoor(site, t, tonight, "North");
    for (const code of tonight.codes) await scan(page, code);
    await refund(site, tonight, 0);
    await moveToAnotherShow(site, tonight, 1);
    // The list is then old enough to be read again.
    await page.clock.setSystemTime(Date.now() + 120_000);
    await prompt(page);
    await status(page, "4 inside, 2 valid tickets");

    await setOffline(page, offline);
    await page.getByRole("button", { name: "Scan out" }).click();
    assert.match(await scan(page, tonight.codes[0]), /Scanned out.*cannot come back/s);
    await page.getByLabel("Find a guest").fill("ada");
    const byName = () => page.getByRole("button", { name: /^Scan out .*seat 2/ }).click();
    assert.match(await verdict(page, byName), /Scanned out.*cannot come back/s);
    await status(page, "2 of 2 inside");
    await page.getByRole("button", { name: "Scan in" }).click();
    assert.match(await scan(page, tonight.codes[0]), /Void/);
    await setOffline(page, false);
    await eventually(async () => (await attendance(site, tonight)).inside, 2);
  });
}

test("a refunded ticket that the device admitted is flagged, and the heading follows the show", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  await refund(site, tonight, 0);
  await loseAnswers(page, "**/scans", 1);
  assert.match(await scan(page, tonight.codes[0]), /^Admit/);
  const starts_at = tonight.show.starts_at.replace(/-06-12.*/, "-06-19T19:30:00");
  await site.api("PATCH", `/v1/shows/${tonight.show.id}`, { starts_at }, { ifMatch: "*" });
  await page.clock.setSystemTime(Date.now() + 120_000);
  await prompt(page);
  await page.getByRole("heading", { name: "1 void ticket inside" }).click();
  await page.getByRole("listitem").getByText("seat 1").waitFor();
  await page.locator(".station header").getByText("19 Jun").waitFor();
});

test("a network that swallows requests is soon shown as offline", async (t) => {
  const page = await openDoor(site, t, await night(site), "North");
  await page.route("**/v1/**", () => {});
  await prompt(page);
  await status(page, /^Offline/);
});

test("the door goes on after the browser has closed its database", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    window.connections = new Set();
    IDBDatabase.prototype.transaction = function (...details) {
      window.connections.add(this);
      return transaction.apply(this, details);
    };
  });
  await setOffline(page, true);
  await page.reload();
  await scan(page, tonight.codes[0]);
  await page.evaluate(() => window.connections.forEach((connection) => connection.close()));
  assert.match(await scan(page, tonight.codes[1]), /^Admit/);
  await status(page, "2 scans to sync");
});

test("a browser that stores nothing still scans online, and says so", async (t) => {
  const { show, key, codes } = await night(site);
  const page = await site.open(t, "/healthz", PHONE);
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get: refuse });
    indexedDB.open = refuse;
  });
  await page.goto(`/door#key=${key}`);
  await page.getByRole("button", { name: show.title }).click();
  await page.getByText("scans work only online").waitFor();
  assert.match(await scan(page, codes[0]), /^Admit/);
  await page.getByLabel("Find a guest").fill("ada");
  assert.match(await verdict(page, () => page.getByRole("button", { name: /^Admit.*seat 2/ }).click()), /^Admit/);
});

test("a refusal is told in the door's words", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  const json = { code: "validation_failed", detail: "See `errors`." };
  const refusal = { status: 422, contentType: "application/problem+json", json };
  await page.route("**/scans", (route) => route.fulfill(refusal));
  assert.match(await scan(page, tonight.codes[0]), /Cannot check\s+The box office did not accept that/);
});

test("a conflict comes into view on a phone, with the verdict", async (t) => {
  const tonight = await night(site, 12);
  const page = await openDoor(site, t, tonight, "North");
  await page.getByLabel("Find a guest").fill("ada");
  await page.getByRole("listitem").last().scrollIntoViewIfNeeded();
  for (const device of ["east", "west"]) {
    const scanned = { number: 1, scan_id: device, ticket_id: tonight.order.tickets[0].id, direction: "in" };
    const scans = [{ ...scanned, scanned_at: new Date().toISOString() }];
    await site.api("POST", `/v1/shows/${tonight.show.id}/scans/sync`, { device, scans });
  }
  const inView = (selector) => page.locator(selector).evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom > top && bottom <= innerHeight;
  });
  await eventually(() => Promise.all([".conflicts", "#verdict"].map(inView)), [true, true]);
});

for (const path of ["/door", "/staff"]) {
  test(`signing out at ${path} warns of unsent scans, and reaches the door's other tabs`, async (t) => {
    const tonight = await night(site);
    const door = await openDoor(site, t, { ...tonight, key: ADMIN_KEY }, "North");
    await door.context().route("**/scans{,/sync}", (route) => route.abort());
    await scan(door, tonight.codes[0]);
    const page = await door.context().newPage();
    await page.goto(path);
    for (const answer of ["dismiss", "accept"]) {
      const asked = page.waitForEvent("dialog").then((dialog) => dialog[answer]().then(() => dialog.message()));
      await page.getByRole("button", { name: "Sign out" }).click();
      assert.match(await asked, /1 scan/);
    }
    await door.getByRole("heading", { name: "Sign in to scan tickets" }).waitFor();
    // The console reloads, and closing the browser in the middle of that can hang.
    await page.getByRole("heading", { name: /sign.in/i }).waitFor();
  });
}
