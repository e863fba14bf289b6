import assert from "node:assert/strict";
import { test } from "node:test";

import { heading } from "./shop-support.js";
import { PHONE, rows, useSite } from "./support.js";

const site = useSite();

/** Seats in a square, with the middle seat in the middle across. */
const square = (side, fields) =>
  rows(side, side, fields).map((seat, index) => ({ ...seat, x: 7 * (index % side), y: 7 * Math.floor(index / side) }));

/** A map alone on a page. `window.written` has the texts of its latest frame, with their places. */
async function openMap(t, plan, options, states, browser) {
  const page = await site.open(t, "/", browser);
  await heading(page, "What’s on");
  const seats = plan.map((seat, index) => ({ ...seat, id: index + 1, label: seat.number, category: "Standard" }));
  const mount = async ({ seats, options, states }) => {
    const { SeatMap } = await import("/assets/lib/seatmap/index.js");
    window.picks = [];
    const pen = CanvasRenderingContext2D.prototype;
    const { clearRect, fillText } = pen;
    pen.clearRect = function (...box) {
      window.written = [];
      clearRect.apply(this, box);
    };
    pen.fillText = function (text, x, y, ...rest) {
      window.written.push({ text, x, y });
      fillText.call(this, text, x, y, ...rest);
    };
    const map = new SeatMap(
      { seats },
      { ...options, onPick: (picked) => window.picks.push(picked.map((seat) => seat.id)) },
    );
    map.setStates(states);
    document.querySelector("main").replaceChildren(map.element);
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  };
  await page.evaluate(mount, { seats, options, states: states.padEnd(seats.length, "a") });
  const box = await page.getByRole("application").boundingBox();
  return {
    page,
    box,
    x: box.x + box.width / 2,
    y: box.y + box.height / 2,
    picks: () => page.evaluate(() => window.picks),
    written: () => page.evaluate(() => window.written),
  };
}

test("a click picks the seat under it, after zooming and dragging too", async (t) => {
  const { page, x, y, picks } = await openMap(t, square(21), {}, "");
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
  const { page, x, y, picks } = await openMap(t, square(41), {}, "", PHONE);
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
  const { page, box, picks } = await openMap(t, square(3), { many: true, staff: true, pickable: "ab" }, "absaha");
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
  const { page } = await openMap(t, square(3), {}, "");
  const light = await page.getByRole("application").evaluate((canvas) => canvas.toDataURL());
  await page.emulateMedia({ colorScheme: "dark" });
  const canvas = await page.getByRole("application").elementHandle();
  await page.waitForFunction(([canvas, light]) => canvas.toDataURL() !== light, [canvas, light]);
});

const numbered = (seats) => seats.map((seat, index) => ({ ...seat, number: `#${index + 1}` }));
const TANGLES = {
  "a circle drawn over the stalls": [...square(4), ...square(3, { section: "Circle" })],
  "a row drawn over another": square(5).map((seat) => (seat.row === "C" ? { ...seat, y: 7 } : seat)),
  "two seats in one place": square(5).map((seat, index) => (index === 12 ? { ...seat, x: 7 } : seat)),
  "every seat in one place": square(4).map((seat) => ({ ...seat, x: 0, y: 0 })),
  "seats far off": square(5).map((seat, index) => (index < 2 ? { ...seat, [index ? "x" : "y"]: -1e6 } : seat)),
};

for (const [name, seats] of Object.entries(TANGLES)) {
  test(`every seat can be clicked in a plan with ${name}`, async (t) => {
    const { page, box, picks, written } = await openMap(t, numbered(seats), {}, "");
    for (const { text, x, y } of await written()) if (text[0] === "#") await page.mouse.click(box.x + x, box.y + y);
    assert.deepEqual(
      await picks(),
      seats.map((_, index) => [index + 1]),
    );
  });
}

const LARGE_HALLS = {
  columns: (row, number) => ({ section: "North", row: `R${row}`, number }),
  "whole labels": (row, number) => ({ section: "", row: "", number: `North${row}列${number}番` }),
};

for (const [name, names] of Object.entries(LARGE_HALLS)) {
  test(`zoomed into a large hall with ${name}, the section and each row in sight are named`, async (t) => {
    const seats = square(80).map(({ x, y }) => ({ x, y, ...names(100 + y / 7, String(x / 7)) }));
    const { page, box, x, y, written } = await openMap(t, seats, {}, "", PHONE);
    await page.touchscreen.tap(x, y);
    await page.locator(".zoomed").waitFor();
    const seen = (await written()).filter((at) => at.x > 0 && at.x < box.width && at.y > 0 && at.y < box.height);
    assert.ok(seen.some(({ text }) => text === "North"));
    const rowsInSight = seen.filter((at) => at.text === "40" && at.y > 30 && at.y < box.height - 30);
    assert.ok(rowsInSight.length > 5);
    for (const seat of rowsInSight)
      assert.ok(seen.some((label) => /^R?1\d\d$/.test(label.text) && Math.abs(label.y - seat.y) < 2));
  });
}
