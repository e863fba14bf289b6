import assert from "node:assert/strict";
import { test } from "node:test";

import { heading } from "./shop-support.js";
import { PHONE, rows, useSite } from "./support.js";

const site = useSite();

/** A map of a square grid, alone on a page, with the middle seat in the middle across. */
async function openMap(t, side, options, states, browser) {
  const page = await site.open(t, "/", browser);
  await heading(page, "What’s on");
  const seats = rows(side, side).map((seat, index) => {
    const place = { x: 7 * (index % side), y: 7 * Math.floor(index / side) };
    return { ...seat, ...place, id: index + 1, label: `seat ${index + 1}`, category: "Standard" };
  });
  const mount = async ({ seats, options, states }) => {
    const { SeatMap } = await import("/assets/lib/seatmap/index.js");
    window.picks = [];
    const map = new SeatMap(
      { seats },
      { ...options, onPick: (picked) => window.picks.push(picked.map((seat) => seat.id)) },
    );
    map.setStates(states);
    document.querySelector("main").replaceChildren(map.element);
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  };
  await page.evaluate(mount, { seats, options, states: states.padEnd(side * side, "a") });
  const box = await page.getByRole("application").boundingBox();
  return {
    page,
    box,
    x: box.x + box.width / 2,
    y: box.y + box.height / 2,
    picks: () => page.evaluate(() => window.picks),
  };
}

test("a click picks the seat under it, after zooming and dragging too", async (t) => {
  const { page, x, y, picks } = await openMap(t, 21, {}, "");
  await page.mouse.click(x, y);
  const [[seat]] = await picks();
  assert.equal(seat % 21, 11);
  await page.mouse.wheel(0, -2000);
  await page.locator(".zoomed").waitFor();
  await page.mouse.down();
  await page.mouse.move(x, y + 100, { steps: 3 });
  await page.mouse.up();
  await page.mouse.click(x, y + 100);
  assert.deepEqual(await picks(), [[seat], [seat]]);
});

test("a finger zooms in on seats too small to hit, and two fingers pinch", async (t) => {
  const { page, x, y, picks } = await openMap(t, 41, {}, "", PHONE);
  await page.touchscreen.tap(x, y);
  await page.locator(".zoomed").waitFor();
  assert.deepEqual(await picks(), []);
  await page.touchscreen.tap(x, y);
  assert.equal((await picks())[0][0] % 41, 21);

  await page.getByRole("button", { name: "Fit the whole hall" }).click();
  await page.locator(".zoomed").waitFor({ state: "detached" });
  const device = await page.context().newCDPSession(page);
  for (const [type, apart] of [
    ["touchStart", 20],
    ["touchMove", 50],
    ["touchMove", 90],
  ]) {
    await device.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [
        { x: x - apart, y },
        { x: x + apart, y },
      ],
    });
  }
  await page.locator(".zoomed").waitFor();
});

test("staff pick a row or an area, with blocked seats and without sold ones", async (t) => {
  const { page, box, picks } = await openMap(t, 3, { many: true, staff: true, pickable: "ab" }, "absaha");
  await page.getByRole("application").press("Shift+Enter");
  await page.getByRole("button", { name: "Select an area" }).click();
  await page.mouse.move(box.x + 20, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width - 20, box.y + box.height - 20, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await picks(), [
    [1, 2],
    [1, 2, 4, 6, 7, 8, 9],
  ]);
});

test("the map is redrawn when the colour scheme changes", async (t) => {
  const { page } = await openMap(t, 3, {}, "");
  const light = await page.getByRole("application").evaluate((canvas) => canvas.toDataURL());
  await page.emulateMedia({ colorScheme: "dark" });
  const canvas = await page.getByRole("application").elementHandle();
  await page.waitForFunction(([canvas, light]) => canvas.toDataURL() !== light, [canvas, light]);
});
