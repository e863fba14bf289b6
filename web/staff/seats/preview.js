// A plan file as a dry run finds it. It is stored only once this has been seen.

import { isProblem, Problem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { list } from "../../lib/format.js";
import { SeatMap } from "../../lib/seatmap/index.js";
import { go } from "../router.js";
import { call } from "../session.js";
import { getPlan, getShow } from "../shows/data.js";
import { categoriesOf, missingPrices, unpriced } from "../shows/prices.js";
import { button, form, submit } from "../ui/form.js";
import { card, figures, hint } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { faults, placesInUse, unusable, warningText } from "./findings.js";
import { legendOf } from "./map.js";

const CHANGED = "Someone else has just changed the plan. Check the new preview before you save.";
const CHANGED_PERHAPS_BY_YOU = "Your earlier attempt may have gone through. The preview shows what is left to change.";

/**
 * The preview of a file with the button that stores it, or what is wrong with it.
 * @param {string} id
 * @param {import("../../lib/api.js").Options} upload
 * @param {() => Promise<void>} again
 */
export async function dryRun(id, upload, again) {
  const path = `/v1/shows/${id}/plan`;
  const [show, stored] = await Promise.all([getShow(id), getPlan(id)]);
  let result;
  try {
    result = await call("PUT", path, { ...upload, query: { ...upload.query, dry_run: true, preview: true } });
  } catch (error) {
    if (isProblem(error, "seats_in_use")) return unusable(placesInUse(stored, error));
    if (isProblem(error, "bad_request")) return unusable("This JSON file is damaged or cut short. Save it again.");
    if (!isProblem(error, 422)) throw error;
    if (!error.body.unpriced) return faults(error);
    const prices = missingPrices(show, error.body.unpriced, true);
    const add = () => prices.save().then(again);
    return card(
      "Prices first",
      form(add, [hint("The show is on sale, so new categories need a price."), prices.element], submit("Add prices")),
    );
  }

  const { preview, seats, added, changed, removed, ignored_columns: ignored, warnings, etag } = result;
  const missing = unpriced(show, categoriesOf(preview));
  const prices = missingPrices(show, missing, false);
  let unanswered = false;
  const store = async () => {
    await prices.save();
    try {
      await call("PUT", path, { ...upload, ifMatch: etag });
    } catch (error) {
      unanswered ||= error instanceof Problem && error.uncertain;
      if (isProblem(error, "seats_in_use")) return again();
      if (!isProblem(error, 412, 428)) throw error;
      toast(unanswered ? CHANGED_PERHAPS_BY_YOU : CHANGED, "warn");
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
  const kept = new Set(preview.areas.map((/** @type {{ id: number }} */ area) => area.id));
  const dropped = (stored?.areas ?? []).filter((area) => !kept.has(area.id)).map((area) => area.name);
  const map = seats > 0 ? new SeatMap(preview, legendOf(show)) : null;
  /** @param {import("./findings.js").Warning} warning */
  const notice = (warning) => {
    const point = () => {
      map?.setSuggested(warning.seat_ids);
      map?.reveal(warning.seat_ids);
      map?.element.scrollIntoView({ block: "nearest" });
    };
    const action = warning.seat_ids.length > 0 && button("Show on the map", point, "small");
    return h("div", { class: "notice warn row spread" }, h("p", {}, warningText(warning, preview.seats)), action);
  };
  return card(
    "Preview",
    figures(
      Object.entries({ ...counts, ...(standing && { Standing: standing }) }).map(([label, number]) => [
        label,
        number.toLocaleString(),
      ]),
    ),
    ignored.length > 0 && h("p", { class: "notice warn" }, `These columns were ignored: ${ignored.join(", ")}`),
    dropped.length > 0 && h("p", { class: "notice warn" }, `This file removes standing areas: ${list(dropped)}.`),
    warnings.map(notice),
    map?.element,
    form(
      store,
      [missing.length > 0 && [h("h3", {}, "Prices for the new categories"), prices.element]],
      submit("Save this plan"),
    ),
  );
}
