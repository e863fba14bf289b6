// Money in and out.

import { money } from "../../lib/format.js";
import { get } from "../session.js";
import { card, empty, figures, table, twoLines } from "../ui/layout.js";
import { methodName } from "../words.js";
import { reportHeading } from "./heading.js";
import { periodFilter } from "./period.js";

/** @typedef {{ currency: string, taken: number, refunded: number, net: number }} Total */
/** @typedef {Total & { method: string, taken_by: string | null }} Takings */

/** @type {import("../router.js").Screen} */
export async function takingsScreen({ query }) {
  const days = await periodFilter("/takings", query, { usual: "Today", action: "Show takings", byShow: true });
  /** @type {{ items: Takings[], totals: Total[] }} */
  const { items, totals } = await get("/v1/takings", days.filter);
  const about = days.filter.show_id
    ? "This show's share of the payments and refunds. A ticket that moves takes its money along."
    : "Payments and refunds that went through, by method and by who took them.";
  return [
    ...reportHeading("/takings", "Takings", { about }),
    days.element,
    ...totals.map((total) => report(total, items)),
    items.length === 0 && empty("No money came in or went out."),
  ];
}

/** @type {(total: Total, items: Takings[]) => HTMLElement} */
function report(total, items) {
  const { currency } = total;
  /** @param {Total} row */
  const amounts = (row) => [row.taken, row.refunded, row.net].map((amount) => money(amount, currency));
  const [taken, refunded, net] = amounts(total);
  const body = items
    .filter((row) => row.currency === currency)
    .map((row) => [twoLines(methodName(row.method), row.taken_by ?? "Online"), ...amounts(row)]);
  return card(
    `In ${currency}`,
    figures([
      ["Taken", taken],
      ["Refunded", refunded],
      ["Net", net],
    ]),
    table(`Takings in ${currency}`, ["Method", "Taken", "Refunded", "Net"], body),
  );
}
