// Choosing a plan file, and how to read it.

import { field, fill, h } from "../../lib/dom.js";
import { count, list } from "../../lib/format.js";
import { getPlan, getShow } from "../shows/data.js";
import { button, explain } from "../ui/form.js";
import { card, check, columns, grid, heading, hint, row, select, stack } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { editAreas } from "./areas.js";
import { dryRun } from "./preview.js";
import { simpleHall } from "./simple-hall.js";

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
  const about = h("span", {}, summary(plan));
  /** @type {{ name: string, bytes: Blob } | undefined} */
  let file;
  let latest = 0;

  const tryFile = async () => {
    const turn = ++latest;
    const [picked] = picker.files ?? [];
    fill(outcome, (picked ?? file) && hint("Checking the file…"));
    let result;
    // Somebody else, or an attempt whose answer was lost, may have changed it.
    getPlan(id).then((stored) => fill(about, summary(stored)), () => {});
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
          "A line for each seat or run of seats. Seats are laid out for you unless there are x and y columns.",
        ),
        h("pre", { class: "scroll", tabindex: 0 }, EXAMPLE),
        h("a", { href: `data:text/csv,${encodeURIComponent(EXAMPLE)}`, download: "plan.csv" }, "Download this example"),
      ),
    ),
  );
  source.addEventListener("change", tryFile);
  const hall = simpleHall(show.prices[0]?.category ?? "Standard", async (bytes) => {
    [picker.value, charset.value, file] = ["", "", { name: "hall.csv", bytes }];
    await tryFile();
    outcome.scrollIntoView();
  });
  // Drawing the whole screen again would forget the file.
  const onAreasSaved = (/** @type {string} */ news) => {
    tryFile();
    toast(news);
  };
  const actions = row(button("Standing areas", async () => editAreas(show, await getPlan(id), onAreasSaved)));
  return [
    heading("Seating plan", { back: [`/shows/${id}`, showName(show)], about, actions }),
    columns(source, hall),
    outcome,
  ];
}

/** @param {import("../../lib/types.js").Plan | null} plan */
function summary(plan) {
  if (!plan) return "This show has no plan yet.";
  const areas = plan.areas.map((area) => `${area.name} (${area.capacity.toLocaleString()})`);
  return `Now: ${list([count(plan.seats.length, "seat"), ...areas])}. Seats that stay keep their sales.`;
}
