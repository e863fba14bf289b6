// Narrows a long programme by words and by month. Both are kept in the address, so that Back finds them again.

import { field, fill, h } from "../lib/dom.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { monthName, monthOf } from "./listing.js";

/** @typedef {import("../lib/types.js").Listing} Listing */

/** So many dates are taken in at a glance. */
const FEW = 12;

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export class Filter {
  #asked = new URLSearchParams(location.search);
  #words = h("input", { type: "search", value: this.#asked.get("q") });
  #month = h("select");
  #found = h("p", { class: "muted small", role: "status" });
  #months = "";
  element = h(
    "div",
    { class: "filter", role: "search", "aria-label": say("filter") },
    field(say("filter.words"), this.#words),
    field(say("filter.month"), this.#month),
    this.#found,
  );

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.element.oninput = () => {
      for (const [name, { value }] of Object.entries({ q: this.#words, month: this.#month })) {
        if (value) this.#asked.set(name, value);
        else this.#asked.delete(name);
      }
      onChange();
      history.replaceState(history.state, "", `/?${this.#asked}`.replace(/\?$/, ""));
    };
  }

  /** @type {(listings: Listing[], textOf: (listing: Listing) => string) => Listing[]} */
  apply(listings, textOf) {
    this.#offerMonths(listings);
    const [words, month] = [folded(this.#words.value).match(/\S+/g) ?? [], this.#month.value];
    const found = listings.filter((listing) => {
      const text = folded(textOf(listing));
      return (!month || monthOf(listing) === month) && words.every((word) => text.includes(word));
    });
    const isUsed = Boolean(month) || words.length > 0;
    const news = isUsed ? say("filter.found", { count: found.length }) : "";
    if (this.#found.textContent !== news) fill(this.#found, news);
    this.element.hidden = listings.length <= FEW && !isUsed && !this.element.matches(":focus-within");
    return found;
  }

  /** @param {Listing[]} listings */
  #offerMonths(listings) {
    const months = groupBy(listings, monthOf);
    if ([...months.keys()].join() === this.#months) return;
    this.#months = [...months.keys()].join();
    const options = [...months].map(([value, [first]]) =>
      h("option", { value, selected: value === this.#asked.get("month") }, monthName(first)),
    );
    fill(this.#month, h("option", { value: "" }, say("filter.any-month")), options);
  }
}
