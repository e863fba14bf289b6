// Guests who are inside on a void ticket, as when a door admitted them from a list older than the refund.

/** @import { TicketList } from "./list.js" */

import { fill, h } from "../lib/dom.js";
import { count, dotted } from "../lib/format.js";
import { whoIsInside } from "./ledger.js";

export function voidInsideList() {
  const heading = h("h2");
  const people = h("ul", { class: "plain people" });
  const element = h("details", { class: "notice warn flagged", hidden: true },
    h("summary", {}, heading),
    h("p", { class: "hint" }, "Refunded or moved, before or after the guest came in."),
    h("div", { role: "group", tabindex: 0, "aria-label": "Void tickets whose holders are inside" }, people));

  /** @param {TicketList} list */
  async function draw({ showId, tickets }) {
    const voided = tickets.filter((ticket) => !ticket.valid);
    const inside = await whoIsInside(showId, voided);
    element.hidden = inside.size === 0;
    fill(heading, `${count(inside.size, "void ticket")} inside`);
    fill(people, voided.filter(({ ticket_id }) => inside.has(ticket_id)).map(({ label, name, reference }) =>
      h("li", { class: "small" }, h("strong", {}, label), h("p", {}, dotted(name, reference)))));
  }

  return { element, draw };
}
