// The earlier buyers who match what is being typed. Nothing is filled in until one is picked.

import { announce, fill, h } from "../../lib/dom.js";
import { count, dotted } from "../../lib/format.js";
import { orderBadges, showsOf } from "../orders/state.js";
import { get } from "../session.js";
import { allShows } from "../shows/data.js";
import { hint, twoLines } from "../ui/layout.js";
import { showName } from "../words.js";
import { peopleIn } from "./people.js";

/** @typedef {import("./people.js").Person} Person */
/** @typedef {import("../../lib/types.js").Show} Show */

const TYPING_PAUSE_MS = 200;
const [FEWEST_LETTERS, ORDERS_READ, PEOPLE_SHOWN, ORDERS_SHOWN] = [2, 50, 6, 3];

/** @type {(person: Person, shows: Show[], areLinks?: boolean) => HTMLElement[]} */
export const recentOrders = ({ orders }, shows, areLinks) =>
  orders.slice(0, ORDERS_SHOWN).map((order) => {
    const name = showsOf(order, shows).map(showName).join(", ") || `Order ${order.reference}`;
    // In another tab, so that the sale stays as it is.
    const label = areLinks ? h("a", { href: `#/orders/${order.id}`, target: "_blank" }, name) : h("span", {}, name);
    return h("div", { class: "earlier-order small" }, label, h("span", {}, orderBadges(order)));
  });

/**
 * Makes each input a combobox over one list.
 * @param {HTMLInputElement[]} inputs
 * @param {(person: Person, shows: Show[]) => void} onPick
 */
export function matches(inputs, onPick) {
  const [list, note] = [h("div", { id: "earlier-buyers", role: "listbox", "aria-label": "Earlier buyers" }), hint()];
  // The input keeps the focus, whose loss closes the list.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const element = h("div", { class: "matches", hidden: true, tabindex: -1, onmousedown }, note, list);
  /** @type {Show[] | undefined} */
  let shows;
  let [latest, timer, active] = [0, 0, -1];

  /** @type {(input: HTMLInputElement, index: number) => void} */
  const highlight = (input, index) => {
    active = index;
    [...list.children].forEach((option, place) => (option.ariaSelected = String(place === index)));
    if (index < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  };

  /** Also disowns the search that is under way. */
  const close = () => {
    latest++;
    clearTimeout(timer);
    element.hidden = true;
    for (const input of inputs) {
      input.ariaExpanded = "false";
      highlight(input, -1);
    }
  };

  /** @type {(person: Person, index: number) => HTMLElement} */
  const option = (person, index) => {
    const onclick = () => {
      close();
      onPick(person, shows ?? []);
    };
    const doubt = person.orders.length > 1 ? ", so perhaps not one person" : "";
    const contact = dotted(person.email, person.phone) || `No address or phone${doubt}`;
    const who = twoLines(h("strong", {}, person.name ?? "No name"), contact);
    return h("div", { id: `earlier-buyer-${index}`, role: "option", onclick }, who, recentOrders(person, shows ?? []));
  };

  /** @param {HTMLInputElement} input */
  const search = async (input) => {
    const [turn, q] = [++latest, input.value.trim()];
    if (q.length < FEWEST_LETTERS) return close();
    try {
      const [page, all] = await Promise.all([get("/v1/orders", { q, limit: ORDERS_READ }), shows ?? allShows()]);
      shows = all;
      if (turn !== latest) return;
      const people = peopleIn(page.items);
      if (people.length === 0) return close();
      const hasMore = people.length > PEOPLE_SHOWN || page.next_cursor;
      fill(note, hasMore ? "Bought here before. Type more to find others." : "Bought here before");
      fill(list, people.slice(0, PEOPLE_SHOWN).map(option));
      announce(`${count(list.children.length, "earlier buyer")} found`);
    } catch {
      if (turn !== latest) return;
      fill(note, "Earlier buyers cannot be looked up at the moment. The sale can go on.");
      fill(list);
    }
    [element.hidden, list.hidden] = [false, list.children.length === 0];
    input.ariaExpanded = String(!list.hidden);
    highlight(input, -1);
  };

  /** @type {(input: HTMLInputElement, event: KeyboardEvent) => void} */
  const onKey = (input, event) => {
    const { length } = list.children;
    if (event.isComposing) return;
    if (event.key === "Escape") return close();
    if (event.key === "ArrowDown" && element.hidden) search(input);
    else if (element.hidden || length === 0) return;
    else if (event.key === "ArrowDown") highlight(input, (active + 1) % length);
    else if (event.key === "ArrowUp") highlight(input, (active < 1 ? length : active) - 1);
    else if (event.key === "Enter" && active >= 0) /** @type {HTMLElement} */ (list.children[active]).click();
    else return;
    event.preventDefault();
  };

  for (const input of inputs) {
    Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
    input.setAttribute("aria-controls", list.id);
    input.addEventListener("blur", close);
    input.addEventListener("keydown", (event) => onKey(input, event));
    input.addEventListener("input", () => {
      latest++;
      highlight(input, -1);
      clearTimeout(timer);
      timer = setTimeout(() => search(input), TYPING_PAUSE_MS);
    });
  }
  return { element, close };
}
