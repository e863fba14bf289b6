import { h } from "../../lib/dom.js";
import { count, dotted } from "../../lib/format.js";
import { isAdmin } from "../session.js";
import { allShows, isComing } from "../shows/data.js";
import { empty, heading, lines, link, twoLines } from "../ui/layout.js";
import { when } from "../words.js";
import { allProductions } from "./data.js";

/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {import("../router.js").Screen} */
export async function productionsScreen() {
  const [productions, shows] = await Promise.all([allProductions(), allShows()]);
  const items = productions.reverse().map(({ id, title, poster }) => [
    h("div", { class: "thumbnail" }, poster && h("img", { src: poster.small_url, alt: "", loading: "lazy" })),
    twoLines(link(`/productions/${id}`, title, "title"), runInShort(shows.filter((show) => show.production_id === id))),
  ]);
  const about = "A production gives a run of dates one poster, one description and one page in the shop.";
  const actions = isAdmin() && link("/productions/new", "New production", "button primary");
  return [
    heading("Productions", { about, actions }),
    items.length ? lines(items, { class: "lines card productions" }) : empty("There are no productions yet."),
  ];
}

/** @param {Show[]} run */
function runInShort(run) {
  if (run.length === 0) return "No dates yet";
  const coming = run.filter((show) => isComing(show) && show.status !== "cancelled");
  if (coming.length === 0) return dotted(count(run.length, "date"), "none to come");
  const onSale = coming.filter((show) => show.status === "on_sale").length;
  return dotted(`${count(coming.length, "date")} to come`, `${onSale || "none"} on sale`, `next on ${when(coming[0])}`);
}
