// What the counter shows of a sale's tickets.

import { h } from "../../lib/dom.js";
import { money, sameName } from "../../lib/format.js";
import { sumOf } from "../orders/state.js";
import { button, explain } from "../ui/form.js";
import { row, select } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { contentsOf } from "./catalogue.js";
import { holdAgain } from "./holds.js";

/**
 * @param {import("./sale.js").Sale} sale
 * @param {import("../../lib/types.js").Item[]} purchase A ticket, or a subscription's dates, which change together.
 * @param {{ prices: import("../../lib/types.js").Price[], currency: string, group: string }} terms
 *   `group` tells a seat from its namesake on another date.
 */
export function purchaseLine(sale, purchase, { prices, currency, group }) {
  const [item] = purchase;
  const label = item.package_seat ?? item.label;
  const name = group ? `${label}, ${group}` : label;
  const types = prices.filter((price) => sameName(price.category, item.category)).map((price) => price.ticket_type);
  const onchange = () =>
    sale.setTicketType(item.id, type.value).catch((error) => {
      type.value = item.ticket_type;
      toast(explain(error), "bad");
    });
  const attributes = {
    value: item.ticket_type,
    onchange,
    "aria-label": `Ticket type: ${name}`,
    "data-key": item.id,
  };
  const type = select(
    types.map((name) => [name, name]),
    attributes,
  );
  return h(
    "div",
    { class: "item" },
    h("strong", {}, label),
    h("span", { class: "number" }, money(sumOf(purchase), currency)),
    types.length > 1 ? type : h("span", { class: "small muted" }, item.ticket_type),
    button("Remove", () => sale.release(item.id), "quiet small", name),
  );
}

/** @type {(cart: import("../../lib/types.js").Cart, remove: () => unknown) => HTMLElement} */
export const donationLine = (cart, remove) =>
  h(
    "div",
    { class: "item" },
    h("strong", {}, "Donation"),
    h("span", { class: "number" }, money(cart.donation, cart.currency)),
    h("span"),
    button("Remove", remove, "quiet small", "Donation"),
  );

/**
 * @param {import("./sale.js").Sale} sale
 * @param {import("../../lib/types.js").Cart} lapsed
 * @param {() => void} restoreBuyer
 */
export function lapseNotice(sale, lapsed, restoreBuyer) {
  const [tickets, total] = [contentsOf(lapsed.items), money(lapsed.total, lapsed.currency)];
  const again = async () => {
    await holdAgain(sale, lapsed).finally(() => sale.cart && restoreBuyer());
    const [held, now] = [sale.items.length, money(sale.cart?.total ?? 0, lapsed.currency)];
    if (held === lapsed.items.length && now === total) return toast("Held again. Now say how it was paid.");
    const got = lapsed.items.some((item) => item.package_id) ? contentsOf(sale.items) || "None" : held;
    toast(`${got} of the ${tickets} could be held again. The total is now ${now}, not ${total}.`, "warn");
  };
  return h(
    "div",
    { class: "notice bad stack", role: "alert" },
    h("p", {}, h("strong", {}, "Time ran out, and nothing was sold.")),
    h("p", {}, `${tickets} for ${total} went back on sale. Hand back any money, unless you hold them again.`),
    row(button("Hold them again", again, "primary")),
  );
}
