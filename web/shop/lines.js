// The lines of the basket: what is reserved, and what is only picked.

import { h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { placeLabel, placeName } from "../lib/seat-names.js";
import { release, reservePicks, setTicketType, toggle } from "./actions.js";
import { costOf, fullPrice, stackedPrice, sum } from "./cost.js";
import { publicPrices } from "./offer.js";

/** @typedef {import("./booking.js").Booking} Booking */
/** @typedef {import("../lib/dom.js").Child} Child */

/** @type {(place: { label: string, accessible: boolean }, detail: Child, price: Child, remove: () => void) => Node} */
function line(place, detail, price, onclick) {
  const wheelchair = place.accessible && h("span", { class: "badge" }, say("wheelchair-place"));
  const spoken = say("remove.spoken", { place: placeName(place) });
  return h(
    "li",
    { class: "line" },
    h("strong", {}, placeLabel(place)),
    h("span", { class: "number" }, price),
    h("div", { class: "row muted small" }, detail, wheelchair),
    h("button", { class: "quiet small", "data-key": spoken, "aria-label": spoken, onclick }, say("remove")),
  );
}

/** @type {(booking: Booking, item: import("../lib/types.js").Item) => Child} */
function typeMenu(booking, item) {
  const { show } = booking;
  // A reserved place keeps its price, whatever the show's have become.
  const prices = new Map(publicPrices(show, item.category).map((price) => [price.ticket_type, price.amount]));
  prices.set(item.ticket_type, item.amount + item.discount);
  if (prices.size === 1) return item.category;
  // It keeps its fee too, which the API shows only while the place costs something.
  const fee = item.amount > 0 ? item.fee : show.ticket_fee;
  const changing = [...booking.busy].findLast((action) => action.startsWith(`type ${item.id} `));
  const menu = h(
    "select",
    {
      value: changing?.slice(`type ${item.id} `.length) ?? item.ticket_type,
      "data-key": `type ${item.id}`,
      "aria-label": say("ticket-type-for", { place: placeName(item) }),
    },
    // The split has no room here, and stands beside the line's price.
    [...prices].map(([value, amount]) =>
      h("option", { value }, `${value} ${fullPrice(costOf(amount, fee), show.currency, { short: true })}`),
    ),
  );
  menu.onchange = () => setTicketType(booking, item, menu.value);
  return menu;
}

/** @param {Booking} booking */
export function reservedLines(booking) {
  const { current, items } = booking.cart;
  if (!current || items.length === 0) return null;
  const lines = items.map((item) => {
    const amount = money(item.discount, current.currency);
    const detail = h("span", { class: "row" }, typeMenu(booking, item));
    if (item.discount > 0) detail.append(h("span", { class: "badge good" }, say("discount", { amount })));
    return line(item, detail, stackedPrice(item, current.currency), () => release(booking, item));
  });
  /** @type {(name: string, amount: number, style?: string) => HTMLElement} */
  const row = (name, amount, style = "") => {
    const figure = h("span", { class: "number" }, money(amount, current.currency));
    return h("p", { class: `row spread ${style}` }, h("span", {}, name), figure);
  };
  const fees = sum(items, ({ fee }) => fee);
  return [
    h("ul", { class: "plain", "aria-label": say("reserved") }, lines),
    current.donation > 0 && row(say("donation"), current.donation),
    h("div", {}, row(say("total"), current.total, "total"), fees > 0 && row(say("includes-fees"), fees, "hint")),
  ];
}

/** @type {(booking: Booking, seat: import("../lib/types.js").PlanSeat) => import("./cost.js").Cost} */
export const costOfPick = ({ show }, seat) =>
  costOf(publicPrices(show, seat.category)[0]?.amount ?? 0, show.ticket_fee);

/** @param {Booking} booking */
export function pickedLines(booking) {
  const { picks, lostPicks, show } = booking;
  if (picks.length === 0) return null;
  const lines = picks.map((seat) => {
    const detail = [seat.category, lostPicks.includes(seat) && h("span", { class: "badge bad" }, say("just-taken"))];
    return line(seat, detail, stackedPrice(costOfPick(booking, seat), show.currency), () => toggle(booking, seat));
  });
  return [
    h("div", {}, h("h3", { class: "eyebrow" }, say("not-reserved")), h("ul", { class: "plain" }, lines)),
    reserveButton(booking, "wide"),
  ];
}

/** @type {(booking: Booking, size: string) => HTMLElement} */
export function reserveButton(booking, size) {
  const attributes = { class: `primary ${size}`, "data-key": "reserve", "aria-disabled": booking.busy.has("reserve") };
  const text = say("reserve-seats", { count: booking.picks.length });
  return h("button", { ...attributes, onclick: () => reservePicks(booking) }, text);
}
