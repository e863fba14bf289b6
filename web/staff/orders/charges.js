// An order's lines in plain words, one entry for each thing that was done.

import { h } from "../../lib/dom.js";
import { count, dateTime, dotted, money } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { card, lines, twoLines } from "../ui/layout.js";
import { showName } from "../words.js";
import { dateCount, FEW_DATES } from "./dates.js";
import { linesCharged, sumOf } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Line} Line */

/** @type {(line: Line, isLong: boolean) => string} Lines with the same key are read as one. */
function stepOf({ created_at: at, cause, kind, show_id: showId }, isLong) {
  if (kind === "adjustment") return [at, kind].join();
  const spansDates = isLong && ["sale", "refund", "comp"].includes(cause);
  return [at, cause, !spansDates && showId, (cause === "sale" || cause === "refund") && kind].join();
}

/** @type {(order: Order, shows: import("../../lib/types.js").Show[], zone: string | undefined) => HTMLElement} */
export function chargesCard(order, shows, zone) {
  /** @param {{ amount: number }[]} alike */
  const amountOf = (alike) => h("span", { class: "number" }, money(sumOf(alike), order.currency));
  // An earlier refund that only passes from one show to another changes nothing for the buyer.
  const steps = [...groupBy(order.lines, (line) => stepOf(line, shows.length > FEW_DATES)).values()].filter(
    (alike) => alike[0].kind !== "adjustment" || sumOf(alike) !== 0,
  );
  const items = steps.map((alike) => {
    const [{ created_at: at, cause, kind, show_id: showId }] = alike;
    const show = shows.length > 1 && kind !== "adjustment" && shows.find(({ id }) => id === showId);
    // A ticket has only its present seat's name, which says nothing of an earlier one.
    const voided = cause === "refund" && kind === "ticket" ? alike.map((line) => line.ticket_id) : [];
    const labels = order.tickets.filter(({ id }) => voided.includes(id)).map((ticket) => ticket.label);
    const dates = show && (dateCount(alike) > 1 ? count(dateCount(alike), "date") : showName(show));
    const detail = dotted(...new Set(labels), dates, cause !== "sale" && `done ${dateTime(at, zone)}`);
    return [twoLines(stepName(order, alike), detail), amountOf(alike)];
  });
  const charged = linesCharged(order);
  const dropped = sumOf(order.lines) - sumOf(charged);
  if (dropped > 0) items.push([h("span", {}, `Order ${order.status}`), amountOf([{ amount: -dropped }])]);
  return card("Charges", lines([...items, [h("strong", {}, "In all"), h("strong", {}, amountOf(charged))]]));
}

/** @type {(order: Order, alike: Line[]) => string} */
function stepName(order, alike) {
  const [{ created_at: at, cause, kind, show_id: showId, ticket_id: ticketId }] = alike;
  if (kind === "adjustment") return sumOf(alike) < 0 ? "Amount refunded or waived" : "Less what was refunded before";
  if (cause === "comp") return "Made complimentary";
  if (cause === "cancellation")
    return `Show cancelled: ${count(alike.filter((line) => line.kind === "ticket").length, "ticket")} taken off`;
  if (cause === "move" || cause === "reprice") {
    const both = order.lines.filter((line) => line.created_at === at && line.ticket_id === ticketId);
    const [from, to] = [both[0].show_id, both[both.length - 1].show_id];
    if (from === to) return "A ticket's price changed";
    return `Ticket moved ${showId === from ? "from" : "to"} this show`;
  }
  const what = kind === "donation" ? "Donation" : count(alike.length, kind === "fee" ? "booking fee" : "ticket");
  return cause === "refund" ? `${what} refunded` : what;
}
