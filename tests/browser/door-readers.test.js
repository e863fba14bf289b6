// Hand scanners, fingers and the camera: a verdict belongs to the last scan.

import assert from "node:assert/strict";
import { test } from "node:test";

import { attendance, bePatient, headline, night, openDoor, scan, setOffline, status, verdict } from "./door-support.js";
import { ADMIN_KEY, assertAccessible, eventually, useSite } from "./support.js";

const site = useSite();

test("a scan gets its verdict wherever the focus is and however the scanner ends", async (t) => {
  const tonight = await night(site, 12);
  const page = await openDoor(site, t, tonight, "North");
  const search = page.getByLabel("Find a guest");
  const places = [
    () => page.getByRole("button", { name: "Scan in" }).focus(),
    () => search.focus(),
    () => search.fill("ada buyer").then(() => search.press("ArrowLeft")),
  ];
  const codes = [...tonight.codes];
  for (const focus of places) {
    for (const ending of ["Enter", "Tab", "Escape", "Shift"]) {
      await focus();
      assert.match(await scan(page, codes.pop(), ending), /^Admit/, ending);
      assert.equal(await search.inputValue(), "");
    }
  }
  assert.equal((await attendance(site, tonight)).inside, 12);
});

test("codes that run together are each scanned, and one typed in groups is read whole", async (t) => {
  const tonight = await night(site, 5);
  const page = await openDoor(site, t, tonight, "North");
  const [a, b, c, d, e] = tonight.codes;
  await page.keyboard.type(`ada${a}${b}`);
  await status(page, "2 of 5 inside");
  await page.keyboard.type(`${site.url}/door#${c}${site.url}/door#${d}`);
  await status(page, "4 of 5 inside");
  await page.getByText(/^Before: Admit.*seat 3/).waitFor();
  assert.match(await scan(page, e.replace(/..../g, "$& ")), /^Admit.*seat 5/s);
});

test("a scan does not become the door's name", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  await page.getByRole("button", { name: "Change show" }).click();
  await page.getByLabel("Name of this door").pressSequentially(tonight.codes[0]);
  await page.getByRole("button", { name: tonight.show.title }).click();
  await page.locator(".station header").getByText(/· North$/).waitFor();
});

test("no green stays up for what is not a ticket", async (t) => {
  const tonight = await night(site, 5);
  const page = await openDoor(site, t, tonight, "North");
  const codes = [...tonight.codes];
  for (const label of ["Code or hand scanner", "Find a guest"]) {
    await scan(page, codes.pop());
    await page.getByLabel(label).focus();
    assert.match(await scan(page, "4006381333931", "Tab"), /Not a ticket/);
    await scan(page, codes.pop());
    await page.getByLabel(label).pressSequentially("XQ1");
    assert.equal(await headline(page), "Ready");
    await page.getByText(/^Before: Admit\s· Ada Buyer/).waitFor();
  }
  await scan(page, codes.pop());
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.equal(await headline(page), "Ready");
});

test("a verdict that is overtaken by the next scan goes below that scan's", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  await bePatient(page);
  const held = [];
  await page.route("**/scans", (route) => held.push(route));
  await page.keyboard.type(`${tonight.codes[0]}\nRUBBISH\n`);
  await eventually(() => held.length, 1);
  await held[0].continue();
  await page.getByText(/^Before: Admit/).waitFor();
  assert.equal(await headline(page), "Checking…");
  await eventually(() => held.length, 2);
  assert.match(await verdict(page, () => held[1].continue()), /Not a ticket/);
  await assertAccessible(page);
});

test("a double tap on Admit is one scan", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  let scans = 0;
  page.on("request", (request) => (scans += request.url().endsWith("/scans")));
  await page.getByLabel("Find a guest").fill("ada");
  await page.getByRole("button", { name: /^Admit/ }).first().dblclick();
  await status(page, "1 of 3 inside");
  assert.equal(await headline(page), "Admit");
  // Scans are taken in order, so a second would have gone before this one.
  assert.match(await scan(page, "RUBBISH"), /Not a ticket/);
  assert.equal(scans, 2);
});

test("a second tap does not press what the scroll to the verdict has brought under the finger", async (t) => {
  const tonight = await night(site, 14);
  const page = await openDoor(site, t, tonight, "North");
  await page.getByLabel("Find a guest").fill("ada");
  const button = page.getByRole("button", { name: /^Admit.*seat 10/ });
  await button.evaluate((element) => element.scrollIntoView({ block: "end" }));
  const { x, y } = await button.boundingBox();
  // The page's timers run only as told, so the taps are half a second apart on any machine.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await page.evaluate(() => {
    window.presses = 0;
    addEventListener("click", ({ target }) => (window.presses += document.body.contains(target)), true);
  });
  for (let taps = 0; taps < 2; taps++) {
    await page.touchscreen.tap(x + 20, y + 20);
    await page.clock.runFor(500);
  }
  await page.clock.resume();
  assert.equal(await page.evaluate(() => window.presses), 1);
  await status(page, "1 of 14 inside");
  assert.match(await verdict(page, () => page.getByRole("button", { name: /^Admit.*B, seat 2/ }).click()), /seat 2/);
});

test("an offline door reads a code with Y and Z swapped as its own ticket", async (t) => {
  const tonight = await night(site, 20);
  const ticket = tonight.order.tickets.find(({ code }) => /[YZ]/.test(code));
  const page = await openDoor(site, t, tonight, "North");
  await setOffline(page, true);
  const swapped = ticket.code.replace(/[YZ]/g, (letter) => ({ Y: "Z", Z: "Y" })[letter]);
  assert.match(await scan(page, `httpsÖ--tickets.example-door§${swapped}`), /^Admit/);
  assert.match(await scan(page, ticket.code), /Already used/);
  await setOffline(page, false);
  const sync = () => site.api("POST", `/v1/shows/${tonight.show.id}/scans/sync`, { device: "observer" });
  await eventually(async () => (await sync()).admissions.map(({ ticket_id }) => ticket_id), [ticket.id]);
});

/** Gives the page a camera, and a function that holds these tickets' QR codes before it. */
async function fakeCamera(page, { order }) {
  const pictures = await Promise.all(order.tickets.map(async ({ id }) => {
    const headers = { Authorization: `Bearer ${ADMIN_KEY}` };
    const response = await fetch(`${site.url}/v1/orders/${order.id}/tickets/${id}/qr.png`, { headers });
    return [...new Uint8Array(await response.arrayBuffer())];
  }));
  await page.evaluate(async (files) => {
    const images = await Promise.all(files.map((bytes) => createImageBitmap(new Blob([new Uint8Array(bytes)]))));
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
    const context = canvas.getContext("2d");
    setInterval(() => {
      context.fillRect(0, 0, 640, 480);
      window.inView.forEach((ticket, place) => context.drawImage(images[ticket], 20 + 310 * place, 90, 280, 280));
    }, 100);
    navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
    const { getImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.getImageData = function (...area) {
      window.framesRead++;
      return getImageData.apply(this, area);
    };
    Object.assign(window, { inView: [], framesRead: 0 });
  }, pictures);
  await page.getByRole("button", { name: "Start the camera" }).click();
  return (...inView) => page.evaluate((it) => void Object.assign(window, { inView: it, framesRead: 0 }), inView);
}

test("offline, the camera scans a ticket once while it stays in view, and none of a sheet", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  await setOffline(page, true);
  await page.reload();
  const hold = await fakeCamera(page, tonight);
  assert.match(await verdict(page, () => hold(0)), /^Admit.*seat 1/s);
  await hold(0);
  await page.waitForFunction(() => window.framesRead > 8);
  assert.equal(await headline(page), "Admit");

  await hold(1, 2);
  await page.getByText("Several codes are in view").waitFor();
  assert.equal(await headline(page), "Ready");
  assert.match(await verdict(page, () => hold(2)), /^Admit.*seat 3/s);
  await status(page, "2 scans to sync");
});

test("a ticket that comes back before the camera gets a verdict of its own", async (t) => {
  const tonight = await night(site);
  const page = await openDoor(site, t, tonight, "North");
  const hold = await fakeCamera(page, tonight);
  const takeAway = () => hold().then(() => page.waitForFunction(() => window.framesRead > 9));
  assert.match(await verdict(page, () => hold(0)), /^Admit/);
  await takeAway();
  assert.match(await verdict(page, () => hold(0)), /Already used/);
  await takeAway();
  assert.match(await scan(page, "RUBBISH"), /Not a ticket/);
  assert.match(await verdict(page, () => hold(0)), /Already used/);
});
