// Standing areas, which no spreadsheet can hold. They are saved by sending the plan back.

import { isProblem } from "../../lib/api.js";
import { Refusal } from "../refusals.js";
import { call } from "../session.js";
import { getPlan } from "../shows/data.js";
import { editInDialog } from "../ui/edit.js";
import { numberField, suggestions, textField } from "../ui/fields.js";
import { hint } from "../ui/layout.js";
import { rowsField } from "../ui/rows.js";
import { placesInUse } from "./findings.js";

/**
 * @param {import("../../lib/types.js").Show} show
 * @param {import("../../lib/types.js").Plan | null} plan
 * @param {(news: string) => unknown} onSaved
 */
export function editAreas(show, plan, onSaved) {
  const areas = rowsField("areas", "Standing areas", {
    noun: "standing area",
    row: () => [
      textField("name", "Name", { required: true }),
      textField("category", "Category", { required: true, list: "categories" }),
      numberField("capacity", "Places", { min: 0, step: 1 }),
    ],
    blank: () => ({ category: "Standing", capacity: 100 }),
    describe: (area) => `${area.name} (${area.category}): ${area.capacity}`,
  });
  const categories = suggestions("categories", [...new Set(show.prices.map((price) => price.category))]);
  editInDialog("Standing areas", {
    resource: plan ?? { seats: [], areas: [], etag: null },
    fields: [areas],
    content: [
      hint("Places that are sold by number, without a seat. Their category sets the price."),
      areas.element,
      categories,
    ],
    onSaved,
    save: async (changes, seen) => {
      if (!changes.areas) return;
      // As a file, which is not held to the time limit of a small request.
      const body = new Blob([JSON.stringify({ seats: seen.seats, areas: changes.areas })], {
        type: "application/json",
      });
      try {
        await call("PUT", `/v1/shows/${show.id}/plan`, { body, ifMatch: seen.etag });
      } catch (error) {
        if (isProblem(error, "seats_in_use")) throw new Refusal(placesInUse(seen, error));
        // A plan is too large to come with its refusal.
        if (isProblem(error, 412, 428)) Object.assign(error, { status: 412, current: await getPlan(show.id) });
        throw error;
      }
    },
  });
}
