import assert from "node:assert/strict";
import { test } from "node:test";

import { namesOf } from "../../web/lib/seatmap/labels.js";
import { Layout } from "../../web/lib/seatmap/layout.js";

test("a whole label is read as its block, row and number", () => {
  for (const [number, parts] of Object.entries({
    "Row B Seat 12": ["", "B", "12"],
    東ブロック3列12番: ["東ブロック", "3", "12"],
    "1階あ列24番": ["1階", "あ", "24"],
    "2階イ列5番": ["2階", "イ", "5"],
  })) assert.deepEqual(Object.values(namesOf({ section: "", row: "", number })), parts);
});

test("a row that goes on across an aisle is named there once", () => {
  const seats = [0, 1, 2, 5, 6, 7].map((x, id) => ({ id, x, y: 0, row: "A", number: `${id}`, section: `${x < 3}` }));
  assert.deepEqual(new Layout(seats).rowLabels.map((label) => label.x.toFixed(1)), ["-1.1", "3.5", "8.1"]);
});
