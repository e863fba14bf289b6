import { money } from "../../lib/format.js";
import { get } from "../session.js";
import { card, empty, figures, table, twoLines } from "../ui/layout.js";
import { reportHeading } from "./heading.js";
import { periodFilter } from "./period.js";
import { byCurrency, sum } from "./sums.js";

/**
 * @typedef {{ currency: string, tax_basis_points: number | null, gross: number, tax: number,
 *   net_of_tax: number }} TaxAtRate
 */

const AMOUNTS = /** @type {const} */ (["gross", "tax", "net_of_tax"]);
const LABELS = ["Gross", "Tax", "Net of tax"];

/** @type {import("../router.js").Screen} */
export async function taxScreen({ query }) {
  const days = await periodFilter("/takings/tax", query, { usual: "This month", action: "Show tax", byShow: true });
  /** @type {{ items: TaxAtRate[] }} */
  const { items } = await get("/v1/tax", days.filter);
  const about = "A sale counts on the day that its order was paid in full, and a refund on the day that it was made.";
  return [
    ...reportHeading("/takings/tax", "Tax", { about }),
    days.element,
    ...byCurrency(items).map(report),
    items.length === 0 && empty("Nothing was sold or refunded."),
  ];
}

/** @param {[string, TaxAtRate[]]} group */
function report([currency, rates]) {
  /** @param {TaxAtRate[]} some */
  const amounts = (some) => AMOUNTS.map((amount) => money(sum(some, amount), currency));
  const body = rates.map((rate) => [rateName(rate.tax_basis_points), ...amounts([rate])]);
  return card(
    `In ${currency}`,
    figures(amounts(rates).map((total, index) => [LABELS[index], total])),
    table(`Tax in ${currency}`, ["Rate", ...LABELS], body),
  );
}

/** @param {number | null} basisPoints */
function rateName(basisPoints) {
  if (basisPoints === null) return twoLines("Donations", "Untaxed");
  return (basisPoints / 10_000).toLocaleString(undefined, { style: "percent", maximumFractionDigits: 2 });
}
