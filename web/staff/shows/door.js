// What the doors have reported of a show.

import { h } from "../../lib/dom.js";
import { dotted, list, time } from "../../lib/format.js";
import { get } from "../session.js";
import { card, figures, lines, link, twoLines } from "../ui/layout.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../door/types.js").Conflict} Conflict */

/**
 * Null until someone has been admitted.
 * @param {Show} show
 */
export async function doorCard(show) {
  const { tickets, admitted, inside, conflicts } = await get(`/v1/shows/${show.id}/attendance`);
  if (admitted === 0) return null;
  /** @type {Conflict[]} */
  const twice = conflicts > 0 ? (await get(`/v1/shows/${show.id}/scans/conflicts`)).items : [];
  return card(
    "At the door",
    figures([
      // Tickets can be refunded after they were used.
      ["Admitted", admitted.toLocaleString() + (admitted > tickets ? "" : ` of ${tickets.toLocaleString()}`)],
      ["Inside", inside.toLocaleString()],
      conflicts > 0 && ["Admitted twice", conflicts.toLocaleString()],
    ]),
    conflicts > 0 && h("p", { class: "notice warn" }, "Two doors let these in without knowing of each other."),
    conflicts > 0 && lines(twice.map((conflict) => conflictLine(show, conflict))),
  );
}

/** @type {(show: Show, conflict: Conflict) => import("../ui/layout.js").Content} */
function conflictLine(show, { label, name, reference, scans }) {
  const passages = scans.map((scan) => `${scan.direction} at ${scan.door}, ${time(scan.scanned_at, show.time_zone)}`);
  const title = dotted(label ?? "A ticket that has since moved", name);
  return [
    twoLines(title, `Scanned ${list(passages)}`),
    reference && link(`/orders?q=${reference}`, reference, "number"),
  ];
}
