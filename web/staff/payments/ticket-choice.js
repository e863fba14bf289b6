// Ticking the tickets to refund: one by one, or a whole date or subscription at once.

import { h } from "../../lib/dom.js";
import { count, dotted, money } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { byDate, packageName } from "../orders/dates.js";
import { validTickets } from "../orders/state.js";
import { check } from "../ui/layout.js";

/** @typedef {import("../../lib/types.js").Ticket} Ticket */
/** @typedef {import("../../lib/types.js").Package} Package */
/** @typedef {{ shows: import("../../lib/types.js").Show[], packages: Package[] }} Booked */

/**
 * @param {import("../../lib/types.js").Order} order
 * @param {Booked} booked
 */
export function ticketChoice(order, { shows, packages }) {
  const tickets = validTickets(order);
  /** @type {Set<Ticket>} */
  const ticked = new Set();
  /** @type {Map<HTMLInputElement, Ticket[]>} */
  const boxes = new Map();

  /** @type {(label: import("../ui/layout.js").Content, own: Ticket[]) => HTMLElement} */
  const boxFor = (label, own) => {
    const box = h("input", { type: "checkbox" });
    boxes.set(box, own);
    box.addEventListener("input", () => {
      for (const ticket of own) ticked[box.checked ? "add" : "delete"](ticket);
      for (const [other, theirs] of boxes) {
        other.checked = theirs.every((ticket) => ticked.has(ticket));
        other.indeterminate = !other.checked && theirs.some((ticket) => ticked.has(ticket));
      }
    });
    return check(label, box);
  };
  /** @param {Ticket} ticket */
  const single = (ticket) => {
    const [price, fee] = [ticket.amount, ticket.fee].map((amount) => money(amount, order.currency));
    const text = `${ticket.label} · ${price}${ticket.fee > 0 ? ` + ${fee} fee` : ""}`;
    return boxFor(dotted(text, packageName(ticket, packages)), [ticket]);
  };

  const dates = byDate(tickets, shows);
  const subscribed = tickets.filter((ticket) => ticket.package_id);
  const subscriptions = [...groupBy(subscribed, (ticket) => `${ticket.package_id} ${ticket.package_seat}`).values()];
  const wholeSubscriptions = subscriptions.map((own) => {
    // One that was moved has another seat, so the commonest names them all.
    const [[label]] = [...groupBy(own, (ticket) => ticket.label)].sort((a, b) => b[1].length - a[1].length);
    return own.length > 1 && boxFor(`${packageName(own[0], packages)}, ${label}: ${count(own.length, "date")}`, own);
  });
  /** @param {import("../orders/dates.js").DateOfOrder} date */
  const group = ({ name, tickets: own }) =>
    h(
      "div",
      { role: "group", "aria-label": name },
      boxFor(h("strong", {}, name), own),
      h("div", { class: "inset" }, own.map(single)),
    );
  const content = dates.length > 1 ? [wholeSubscriptions, dates.map(group)] : tickets.map(single);
  const attributes = { class: "inset ticket-choice", name: "ticket_ids", "aria-label": "Tickets", tabindex: -1 };
  return { element: h("fieldset", attributes, content), get: () => tickets.filter((ticket) => ticked.has(ticket)) };
}
