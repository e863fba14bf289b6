// Seating more people than any row has room for.

import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { Refusal } from "../refusals.js";
import { ask } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { toast } from "../ui/toast.js";

/** The most seats that the server looks for side by side. */
export const LONGEST_BLOCK = 100;

/**
 * Takes the longest block that is left, again and again, which makes the fewest.
 * @param {number} wanted
 * @param {import("../../lib/types.js").PlanSeat[]} free The seats that would do.
 * @param {(quantity: number) => Promise<boolean>} holdBlock Gives whether a row had so many.
 */
export function offerSeveralRows(wanted, free, holdBlock) {
  if (free.length === 0 || wanted === 1) throw new Refusal("No such seat is free. Choose others, or use the map.");
  if (free.length < wanted) throw new Refusal(`Only ${free.length} of the ${wanted} seats can be had. Ask for fewer.`);
  const rows = [...groupBy(free, ({ section, row }) => `${section}\n${row}`).values()];
  // Only the server knows the aisles, so this is where to start asking. A second press goes on from where it was.
  let size = Math.min(wanted - 1, LONGEST_BLOCK, Math.max(...rows.map((row) => row.length)));
  let [left, blocks] = [wanted, 0];
  const text = `No row has ${wanted} free seats side by side. They can be taken in as few blocks as possible.`;
  ask("Use several rows?", [h("p", {}, text)], submit(`Add ${wanted} over several rows`), async () => {
    while (size > 0) {
      if (await holdBlock(size)) [left, blocks] = [left - size, blocks + 1];
      else size -= 1;
      size = Math.min(size, left);
    }
    if (left > 0) toast(`Only ${wanted - left} of the ${wanted} seats were still free, and are in the sale.`, "warn");
    else toast(`Added ${wanted} seats in ${count(blocks, "block")}.`);
  });
}
