// A sale's lines, under their dates and packages.

import { h } from "../../lib/dom.js";
import { groupBy } from "../../lib/group.js";
import { button } from "../ui/form.js";
import { lines, row, twoLines } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { when } from "../words.js";
import { contentsOf, purchasesIn } from "./catalogue.js";
import { purchaseLine } from "./lines.js";
import { pathOf, spanOf } from "./offers.js";

/** @typedef {import("../../lib/types.js").Item} Item */
/** @typedef {import("./sale.js").Sale} Sale */

/**
 * @param {Sale} sale
 * @param {string} currency
 * @param {(path: string) => unknown} carryTo
 */
export function groupedLines(sale, currency, carryTo) {
  const { catalogue } = sale;
  const groups = [...groupBy(sale.items, pathOf)].map(([path, items]) => {
    const dates = catalogue.datesOf(items);
    return { path, items, dates, start: dates.length ? Date.parse(dates[0].starts_at) : 0 };
  });
  groups.sort((a, b) => a.start - b.start);
  return groups.map(({ path, items, dates }) => {
    const [{ package_id: packageId }] = items;
    const sold = packageId ? catalogue.packages.get(packageId) : dates.at(0);
    const title = sold?.title ?? "No longer on sale";
    const about = dates.length === 0 ? "" : packageId ? spanOf(dates) : when(dates[0]);
    const isHere = path === sale.path;
    const isAlone = isHere && groups.length === 1;
    const name = `${title}, ${about}`;
    const entries = purchasesIn(items).map((purchase) =>
      purchaseLine(sale, purchase, { prices: sold?.prices ?? [], currency, group: isAlone ? "" : name }),
    );
    if (isAlone) return lines(entries);
    const open = sold && !isHere && button("Map", () => carryTo(path), "quiet small", name);
    const head = h("div", { class: "sale-date" }, twoLines(h("h3", {}, title), about), open);
    return h("div", { class: "stack sale-group" }, head, lines(entries));
  });
}

/** @param {Sale} sale Says which of its shows stop it from going on. */
export const withdrawnNotices = (sale) =>
  sale.catalogue.withdrawn(sale.items).map((showId) => {
    const own = sale.items.filter((item) => item.show_id === showId);
    const [lost, why] = [contentsOf(own), sale.catalogue.whyWithdrawn(showId)];
    const remove = async () => {
      await sale.releaseShow(showId);
      toast(`Removed ${lost}.${sale.cart ? " Check the new total before you take the money." : ""}`, "warn");
    };
    const whole = own.some((item) => item.package_id) && " A subscription goes with all its dates.";
    return h(
      "div",
      { class: "notice bad stack", role: "alert" },
      h("p", {}, h("strong", {}, why), " The sale can go on only without it.", whole),
      row(button(`Remove ${lost}`, remove, "primary", sale.catalogue.nameOf(showId))),
    );
  });
