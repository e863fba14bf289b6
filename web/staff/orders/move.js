// Moving a ticket to another seat, on its own date or another.

import { isProblem } from "../../lib/api.js";
import { field, fill, h } from "../../lib/dom.js";
import { dateTime, dotted, money, sameName } from "../../lib/format.js";
import { settleNow } from "../payments/late-news.js";
import { Refusal } from "../refusals.js";
import { go } from "../router.js";
import { liveMap } from "../seats/map.js";
import { get, getAll } from "../session.js";
import { allShows, isComing, staffCanSell } from "../shows/data.js";
import { agree } from "../ui/dialog.js";
import { form, invalid, submit } from "../ui/form.js";
import { card, check, columns, empty, heading, hint, select, stack, twoLines } from "../ui/layout.js";
import { showName, when } from "../words.js";
import { packageName, readPackages } from "./dates.js";
import { exchange, typeChoice } from "./exchange.js";
import { validTickets } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */

/** @param {string} text */
const warning = (text) => h("p", { class: "notice warn" }, text);

/** @type {(order: Order, ticketId: string, from: Show, to: Show) => Promise<HTMLElement[]>} */
async function ifUsed(order, ticketId, from, to) {
  const guests = await getAll(`/v1/shows/${from.id}/guests`, { q: order.reference });
  const scanned = guests.find((guest) => guest.ticket_id === ticketId)?.first_scanned_at;
  const again = to === from ? "" : " On another date it will admit again.";
  return scanned ? [warning(`This ticket was used on ${dateTime(scanned, from.time_zone)}.${again}`)] : [];
}

/** @type {(show: Show, seatId: number) => Promise<HTMLElement[]>} */
async function ifHouseSeat(show, seatId) {
  const { blocked, label, note } = await get(`/v1/shows/${show.id}/seats/${seatId}`);
  return blocked ? [warning(`${label} is blocked, and so kept back from sale${note ? `: ${note}` : "."}`)] : [];
}

/**
 * Whether the ticket keeps its price. It is hidden until `offer` names the new seat's category.
 * @param {Order} order
 * @param {import("../../lib/types.js").Ticket} ticket
 * @param {Show} show
 */
function priceChoice(order, ticket, show) {
  const [keep, charge] = [true, false].map((checked) => h("input", { type: "radio", name: "reprice", checked }));
  const type = typeChoice(order, ticket, show);
  const [kept, charged] = [stack(), stack(type.elements)];
  const update = () => ([kept.hidden, charged.hidden] = [charge.checked, keep.checked]);
  const ways = [check("Keep the price that was paid", keep), check("Charge the new price", charge)];
  const choice = h("fieldset", { oninput: update }, h("legend", {}, "Price"), ways);
  const element = h("div", { class: "stack", hidden: true }, choice, kept, charged);
  /** @param {string} category */
  const offer = (category) => {
    type.offer(category);
    const tone = sameName(category, ticket.category) ? "" : "warn";
    const text = `${tone && "This is another category. "}No difference is charged or refunded.`;
    fill(kept, h("p", { class: `notice ${tone}` }, text));
    element.hidden = false;
    update();
  };
  return { element, offer, get: () => (charge.checked ? type.get() : undefined) };
}

/** @type {import("../router.js").Screen} */
export async function moveScreen({ id, query, signal }) {
  /** @type {[Order, Show[]]} */
  const [order, shows] = await Promise.all([get(`/v1/orders/${id}`), allShows()]);
  const head = heading("Move a ticket", { back: [`/orders/${id}`, `Order ${order.reference}`] });
  const ticket = validTickets(order).find((ticket) => ticket.id === query.get("ticket"));
  const from = shows.find((show) => show.id === ticket?.show_id);
  if (!ticket || !from) return [head, empty("This ticket is no longer valid.")];
  const show = shows.find((show) => show.id === query.get("show")) ?? from;

  const open = shows.filter(
    (other) => other === show || (staffCanSell(other) && isComing(other) && other.currency === order.currency),
  );
  const onchange = () => location.replace(`#/orders/${id}/move?ticket=${ticket.id}&show=${date.value}`);
  // The date comes first, as a phone cuts off the end.
  const date = select(
    open.map((other) => [other.id, dotted(when(other), other.title)]),
    { value: show.id, onchange },
  );
  const target = stack(hint("Pick a free seat on the map."));
  const pricing = priceChoice(order, ticket, show);
  /** @type {import("../../lib/types.js").PlanSeat | undefined} */
  let seat;
  const { map, element } = liveMap(show, await get(`/v1/shows/${show.id}/plan`), signal, {
    pickable: "ab",
    selectedLabel: "New seat",
    onPick: ([picked]) => {
      seat = picked;
      map?.setSelected([picked.id]);
      fill(target, twoLines(["To ", h("strong", {}, picked.label)], dotted(showName(show), picked.category)));
      pricing.offer(picked.category);
    },
  });
  if (show === from && ticket.seat_id) map?.setSuggested([ticket.seat_id]);

  const move = async () => {
    if (!seat) throw invalid("seat_id", "pick a free seat on the map first");
    const [{ id: seatId, label }, price] = [seat, pricing.get()];
    const doubts = (await Promise.all([ifUsed(order, ticket.id, from, show), ifHouseSeat(show, seatId)])).flat();
    if (doubts.length > 0 && !(await agree("Move the ticket?", doubts, submit("Move anyway")))) return;
    const place = { ticket_id: ticket.id, seat_id: seatId, show_id: show.id };
    const ending = { news: `Moved to ${label}. The ticket keeps its code.`, showOrder: () => go(`/orders/${id}`) };
    await exchange(order, show, place, price, ending).catch((error) => {
      // There is no dialog whose closing would do this.
      settleNow();
      throw isProblem(error, "seats_unavailable") ? new Refusal(`${label} is no longer free. Pick another.`) : error;
    });
  };
  const present = twoLines(
    ["From ", h("strong", {}, ticket.label)],
    dotted(showName(from), ticket.ticket_type, money(ticket.amount, order.currency)),
  );
  const subscription = packageName(ticket, await readPackages(order));
  const alone = subscription && hint(`${subscription}: only this date's ticket moves. The others keep their seat.`);
  return [
    head,
    columns(
      [field("Show", date), map ? element : empty("This show has no seats to move to.")],
      card("The ticket", form(move, [present, alone, target, pricing.element], submit("Move ticket"))),
    ),
  ];
}
