// Whom the sale in hand is for. All of it is optional.

import { fill, h } from "../../lib/dom.js";
import { buyerFields } from "../orders/buyer-fields.js";
import { ordersOfPath } from "../orders/state.js";
import { bodyOf } from "../ui/edit.js";
import { invalid } from "../ui/form.js";
import { matches, recentOrders } from "./matches.js";
import { identityOf } from "./people.js";

/** @typedef {import("./people.js").Person} Person */

export function saleBuyer() {
  const parts = buyerFields();
  const { name, email, phone, locale, consent } = parts;
  const [fields, contacts] = [Object.values(parts), [name, email, phone]];
  const inputs = contacts.map(({ element }) => /** @type {HTMLInputElement} */ (element.querySelector("input")));
  const history = h("div", { class: "notice small" });
  /** @type {Person | null} */
  let picked = null;

  const found = matches(inputs, (person, shows) => {
    // What the seller has typed fills the person's gaps, unless it was the search or came with another person.
    for (const [index, value] of [person.name, person.email, person.phone].entries()) {
      if (value || picked || inputs[index] === document.activeElement) contacts[index].set(value);
    }
    if (person.locale || picked) locale.set(person.locale);
    if (picked) consent.set(false);
    picked = person;
    const all = h("a", { href: `#${ordersOfPath(person)}`, target: "_blank" }, "See all");
    const title = h("div", { class: "row spread" }, h("strong", {}, "Earlier orders"), all);
    fill(history, title, recentOrders(person, shows, true));
  });
  const oninput = () => {
    if (picked && identityOf(picked) !== identityOf(bodyOf(contacts).buyer)) fill(history);
  };
  const pairs = h("div", { class: "grid pairs", oninput }, name.element, email.element, phone.element, locale.element);

  return {
    element: h("div", { class: "buyer stack" }, pairs, found.element, consent.element),
    history,
    isNamed: () => contacts.some((part) => part.get()),
    values: () => fields.map((part) => part.get()),
    /** @param {unknown[]} values None, for the next sale. */
    set(values) {
      fields.forEach((part, index) => part.set(values[index]));
      picked = null;
      fill(history);
      found.close();
    },
    check() {
      if (consent.get() && !email.get()) throw invalid(consent.name, "needs an email address");
    },
    /** For the checkout. */
    body: () => bodyOf(fields.filter((part) => part !== locale || locale.get())),
  };
}
