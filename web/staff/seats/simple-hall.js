// A plan for someone who has no file: straight rows, all of one length.

import { numberField } from "../ui/fields.js";
import { form, NOTHING_TO_SAVE, submit } from "../ui/form.js";
import { card, grid, hint } from "../ui/layout.js";

/** @type {(index: number) => string} A to Z, then AA, AB and so on. */
const rowName = (index) =>
  (index < 26 ? "" : rowName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/**
 * @param {string} category
 * @param {(csv: Blob) => Promise<void>} preview
 */
export function simpleHall(category, preview) {
  const rows = numberField("rows", "Rows", { min: 1, max: 100, step: 1 });
  const length = numberField("length", "Seats in each row", { min: 1, max: 100, step: 1 });
  const make = () => {
    const line = `,1,${length.get()},"${category.replaceAll('"', '""')}"\n`;
    const lines = Array.from({ length: rows.get() }, (_, index) => rowName(index) + line);
    return preview(new Blob(["row,from,to,category\n", ...lines]));
  };
  return card(
    "No file? Make a simple hall",
    form(
      make,
      [grid(rows.element, length.element), hint("Row A is nearest the stage. A file can replace this plan later.")],
      submit("Preview this hall", ""),
      NOTHING_TO_SAVE,
    ),
  );
}
