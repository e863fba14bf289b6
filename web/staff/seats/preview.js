// A plan file as a dry run finds it. It is stored only once this has been seen.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { sentence } from "../../lib/format.js";
import { SeatMap } from "../../lib/seatmap/index.js";
import { go } from "../router.js";
import { call } from "../session.js";
import { getShow } from "../shows/data.js";
import { categoriesOf, missingPrices, unpriced } from "../shows/prices.js";
import { form, submit } from "../ui/form.js";
import { card, figures, hint, table } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { legendOf } from "./map.js";

/**
 * The preview of a file with the button that stores it, or what is wrong with it.
 * @param {string} id
 * @param {import("../../lib/api.js").Options} upload
 * @param {() => Promise<void>} again
 */
export async function dryRun(id, upload, again) {
  const path = `/v1/shows/${id}/plan`;
  const show = await getShow(id);
  let result;
  try {
    result = await call("PUT", path, { ...upload, query: { ...upload.query, dry_run: true, preview: true } });
  } catch (error) {
    if (!isProblem(error, 422)) throw error;
    // A show on sale refuses even a dry run with unpriced categories, and names them only in words.
    const [, named] = error.errors[0]?.detail.match(/needs a price for each category; add one for "(.*)"$/s) ?? [];
    if (!named) return faults(error);
    const prices = missingPrices(show, named.split('", "'), true);
    const add = () => prices.save().then(again);
    return card(
      "Prices first",
      form(add, [hint("The show is on sale, so new categories need a price."), prices.element], submit("Add prices")),
    );
  }

  const { preview, seats, added, changed, removed, ignored_columns: ignored, etag } = result;
  const missing = unpriced(show, categoriesOf(preview));
  const prices = missingPrices(show, missing, false);
  const store = async () => {
    await prices.save();
    try {
      await call("PUT", path, { ...upload, ifMatch: etag });
    } catch (error) {
      if (!isProblem(error, 412, 428)) throw error;
      toast("Someone else has just changed the plan. Check the new preview before you save.", "warn");
      return again();
    }
    go(`/shows/${id}`);
    toast("The plan is saved.");
  };
  const counts = etag ? { Seats: seats, Added: added, Changed: changed, Removed: removed } : { Seats: seats };
  const standing = preview.areas.reduce(
    (/** @type {number} */ sum, /** @type {{ capacity: number }} */ area) => sum + area.capacity,
    0,
  );
  return card(
    "Preview",
    figures(
      Object.entries({ ...counts, ...(standing && { Standing: standing }) }).map(([label, number]) => [
        label,
        number.toLocaleString(),
      ]),
    ),
    ignored.length > 0 && h("p", { class: "notice warn" }, `These columns were ignored: ${ignored.join(", ")}`),
    seats > 0 && new SeatMap(preview, legendOf(show)).element,
    form(
      store,
      [missing.length > 0 && [h("h3", {}, "Prices for the new categories"), prices.element]],
      submit("Save this plan"),
    ),
  );
}

/** @param {import("../../lib/api.js").Problem} problem */
function faults({ errors, detail }) {
  const rows = errors.map((fault) => {
    const place = [fault.line && `Line ${fault.line}`, fault.column && `column “${fault.column}”`].filter(Boolean);
    return [place.join(", ") || fault.pointer || "The file", sentence(fault.detail)];
  });
  const misread = errors.some((fault) => fault.detail.includes("charset"));
  return card(
    "This file cannot be used yet",
    h(
      "p",
      { class: "notice bad" },
      misread ? "Choose its text encoding above." : "Nothing was saved. Correct the file and pick it again.",
    ),
    rows.length ? table("Faults", ["Where", "What is wrong"], rows, { numbersFrom: 2 }) : h("p", {}, detail),
  );
}
