import { h } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { isAdmin } from "../session.js";
import { allShows } from "../shows/data.js";
import { empty, heading, lines, link, twoLines } from "../ui/layout.js";
import { allPackages, datesAmong, datesInShort } from "./data.js";
import { packageBadge } from "./state.js";

/** @type {import("../router.js").Screen} */
export async function packagesScreen() {
  const [packages, shows] = await Promise.all([allPackages(), allShows()]);
  const items = packages.map((pack) => {
    const dates = datesAmong(pack, shows);
    const amounts = pack.prices.filter((price) => !price.staff_only).map((price) => price.amount);
    const from = amounts.length > 0 && ` · from ${money(Math.min(...amounts), pack.currency)}`;
    const title = [link(`/packages/${pack.id}`, pack.title, "title"), " ", packageBadge(pack, dates)];
    return twoLines(title, h("span", {}, datesInShort(dates), from));
  });
  const about = "A package sells the same seat on several dates, at one price.";
  const actions = isAdmin() && link("/packages/new", "New package", "button primary");
  return [
    heading("Packages", { about, actions }),
    items.length ? lines(items, { class: "lines card" }) : empty("There are no packages yet."),
  ];
}
