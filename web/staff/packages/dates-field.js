// Choosing a package's dates among hundreds of shows.

import { field, fill, h } from "../../lib/dom.js";
import { count, dotted } from "../../lib/format.js";
import { isComing } from "../shows/data.js";
import { button, invalid } from "../ui/form.js";
import { check, grid, hint, lines, row, select, twoLines } from "../ui/layout.js";
import { same } from "../ui/merge.js";
import { matcher } from "../ui/search.js";
import { badge, showName, when } from "../words.js";

/** @typedef {import("../../lib/types.js").Show} Show */

const MOST_DATES = 50;
const MOST_LISTED = 100;

/** @param {Show} show */
const showLabel = (show) =>
  twoLines([show.title, " ", show.status !== "on_sale" && badge(show.status)], dotted(when(show), show.venue));

/**
 * @param {() => Show[]} shows Earliest first.
 * @param {import("../../lib/types.js").Production[]} productions
 * @param {(dates: Show[]) => void} onChange
 * @returns {import("../ui/fields.js").Field}
 */
export function datesField(shows, productions, onChange) {
  /** @type {string[]} */
  let chosen = [];
  /** @param {string[]} ids */
  const showsOf = (ids) => ids.flatMap((id) => shows().find((show) => show.id === id) ?? []);
  /** @param {string[]} ids */
  const earliestFirst = (ids) => shows().flatMap(({ id }) => (ids.includes(id) ? [id] : []));

  const search = h("input", {
    type: "search",
    autocomplete: "off",
    oninput: () => drawMatches(),
    // Enter would save the package.
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault(),
  });
  const production = select([["", "Any"]], { onchange: () => drawMatches() });
  production.append(...productions.map(({ id, title }) => h("option", { value: id }, title)).reverse());
  const matchList = h("div", { class: "date-choices", role: "group", "aria-label": "Dates to choose from" });
  const [summary, chosenList] = [row(), h("div")];
  const total = h("h3", { tabindex: -1, "aria-live": "polite" });

  /** @param {string[]} ids */
  const set = (ids) => {
    chosen = ids;
    for (const box of matchList.querySelectorAll("input")) box.checked = chosen.includes(box.value);
    fill(total, chosen.length ? `${count(chosen.length, "date")} in the package` : "No dates in the package yet");
    fill(chosenList, lines(showsOf(earliestFirst(chosen)).map(chosenLine)));
    onChange(showsOf(chosen));
  };
  /** @param {string[]} ids */
  const add = (ids) => set(earliestFirst([...chosen, ...ids]));
  /** @param {Show} show */
  const remove = (show) => set(earliestFirst(chosen.filter((id) => id !== show.id)));

  /** @param {Show} show */
  function chosenLine(show) {
    const takeOut = () => {
      remove(show);
      total.focus({ preventScroll: true });
    };
    return [showLabel(show), button("Remove", takeOut, "quiet small", showName(show))];
  }

  function drawMatches() {
    const fits = matcher(search.value);
    const matches = shows()
      .filter((show) => isComing(show) && show.status !== "cancelled")
      .filter((show) => !production.value || show.production_id === production.value)
      .filter((show) => fits(dotted(showName(show), show.venue)));
    const boxes = matches.slice(0, MOST_LISTED).map((show) => {
      const onchange = () => (chosen.includes(show.id) ? remove(show) : add([show.id]));
      const box = h("input", { type: "checkbox", value: show.id, checked: chosen.includes(show.id), onchange });
      return check(showLabel(show), box);
    });
    fill(matchList, boxes.length ? boxes : hint("No coming date matches."));
    const { length } = matches;
    const addAll = () => add(matches.map(({ id }) => id));
    fill(
      summary,
      length > 1 && length <= MOST_DATES && button(`Add all ${length}`, addAll, "small"),
      length > MOST_LISTED && hint(`The first ${MOST_LISTED} of ${count(length, "date")}. Search for others.`),
    );
  }
  drawMatches();
  set([]);

  const filters = grid(
    field("Find dates", search, "By title, venue or day, as in “Hamlet Fri”."),
    productions.length > 0 && field("Production", production),
  );
  const inPackage = h("fieldset", { class: "stack", name: "show_ids", tabindex: -1 }, total, chosenList);
  return {
    name: "show_ids",
    label: "Dates",
    element: h("div", { class: "stack" }, filters, matchList, summary, inPackage),
    get: () => {
      if (chosen.length === 0) throw invalid("show_ids", "choose at least one date");
      if (chosen.length > MOST_DATES) throw invalid("show_ids", `a package can have at most ${MOST_DATES} dates`);
      return chosen;
    },
    set,
    describe: (ids) => showsOf(ids).map(showName).join(", "),
    // Adding and removing dates never clash.
    blend: (/** @type {string[]} */ seen, yours, theirs) => {
      if (same(seen, yours) || same(seen, theirs)) return [yours, theirs];
      const isKept = (/** @type {string} */ id) => !seen.includes(id) || (yours.includes(id) && theirs.includes(id));
      const both = earliestFirst([...yours, ...theirs].filter(isKept));
      return [both, both];
    },
  };
}
