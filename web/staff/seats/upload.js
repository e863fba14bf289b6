// Uploading a plan: every file is tried as a dry run, and stored only once its preview has been seen.

import { isProblem } from "../../lib/api.js";
import { field, fill, h } from "../../lib/dom.js";
import { count, list } from "../../lib/format.js";
import { SeatMap } from "../../lib/seatmap/index.js";
import { go } from "../router.js";
import { call } from "../session.js";
import { getPlan, getShow } from "../shows/data.js";
import { categoriesOf, missingPrices, unpriced } from "../shows/prices.js";
import { button, explain, form, sentence, submit } from "../ui/form.js";
import { card, check, figures, grid, heading, hint, row, select, stack, table, toast } from "../ui/layout.js";
import { showName } from "../words.js";
import { editAreas } from "./areas.js";
import { legendOf } from "./map.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/api.js").Options} Options */

/** @type {Record<string, string>} Anything else is read as CSV, whose faults name what the file really is. */
const TYPES = { json: "application/json", xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" };

/** @type {[string, string][]} */
const CHARSETS = [
  ["", "Unicode (UTF-8 or UTF-16)"],
  ["windows-1252", "Western European (Windows)"],
  ["macintosh", "Western European (Mac)"],
  ["windows-1250", "Central European"],
  ["windows-1257", "Baltic"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
];

const EXAMPLE = "section,row,seat from,seat to,category\nStalls,A,1,16,Premium\nStalls,B,1,18,Standard\n";

/** @type {import("../router.js").Screen} */
export async function uploadScreen({ id }) {
  const [show, plan] = await Promise.all([getShow(id), getPlan(id)]);
  const picker = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.json" });
  // Browsers report no change when a corrected file is picked under the same name.
  picker.addEventListener("click", () => (picker.value = ""));
  const charset = select(CHARSETS);
  const relayout = h("input", { type: "checkbox" });
  const outcome = h("div", { class: "stack", "aria-live": "polite" });
  /** @type {{ name: string, bytes: Blob } | undefined} */
  let file;
  let latest = 0;

  const tryFile = async () => {
    const turn = ++latest;
    const [picked] = picker.files ?? [];
    fill(outcome, (picked ?? file) && hint("Checking the file…"));
    let result;
    try {
      // A copy, so that what is stored is what was previewed even if the file is saved again meanwhile.
      if (picked && file?.name !== `${picked.lastModified} ${picked.name}`) {
        file = { name: `${picked.lastModified} ${picked.name}`, bytes: new Blob([await picked.arrayBuffer()]) };
      }
      if (!file) return;
      const csv = charset.value ? `text/csv; charset=${charset.value}` : "text/csv";
      const type = TYPES[file.name.toLowerCase().split(".").at(-1) ?? ""] ?? csv;
      result = await dryRun(id, { body: file.bytes, type, query: { relayout: relayout.checked } }, tryFile);
    } catch (error) {
      result = h("p", { class: "notice bad" }, explain(error));
    }
    if (turn === latest) fill(outcome, result);
  };

  const source = card(
    plan ? "Replace it from a file" : "Upload a file",
    grid(
      field("Plan file", picker, "CSV, Excel (.xlsx) or JSON"),
      field("Text encoding", charset, "For a CSV file whose accents come out wrong."),
    ),
    plan && check("Lay out all seats afresh, where the file gives no position", relayout),
    h(
      "details",
      {},
      h("summary", {}, "What should the file look like?"),
      stack(
        hint(
          "A line for each seat, or for each run of seats. Seats are laid out for you unless there are x and y columns.",
        ),
        h("pre", { class: "scroll", tabindex: 0 }, EXAMPLE),
        h("a", { href: `data:text/csv,${encodeURIComponent(EXAMPLE)}`, download: "plan.csv" }, "Download this example"),
      ),
    ),
  );
  source.addEventListener("change", tryFile);
  const areas = plan?.areas.map((area) => `${area.name} (${area.capacity.toLocaleString()})`) ?? [];
  const about = plan && `Now: ${list([count(plan.seats.length, "seat"), ...areas])}. Seats that stay keep their sales.`;
  const actions = row(button("Standing areas", () => editAreas(show, plan)));
  return [heading("Seating plan", { back: [`/shows/${id}`, showName(show)], about, actions }), source, outcome];
}

/**
 * The preview of a file with the button that stores it, or what is wrong with it.
 * @param {string} id
 * @param {Options} upload
 * @param {() => Promise<void>} again
 */
async function dryRun(id, upload, again) {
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
