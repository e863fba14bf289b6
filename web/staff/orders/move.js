// Moving a ticket to another seat, on its own date or another.

import { field, fill, h } from "../../lib/dom.js";
import { money, sameName } from "../../lib/format.js";
import { go } from "../router.js";
import { liveMap } from "../seats/map.js";
import { get } from "../session.js";
import { allShows, isComing, showSelect, staffCanSell } from "../shows/data.js";
import { form, invalid, submit } from "../ui/form.js";
import { card, columns, empty, heading, hint, stack, twoLines } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { actOn } from "./act.js";
import { validTickets } from "./refund.js";

/** @type {import("../router.js").Screen} */
export async function moveScreen({ id, query, signal }) {
  /** @type {[import("../../lib/types.js").Order, import("../../lib/types.js").Show[]]} */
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
  const date = showSelect(open, { value: show.id, onchange });
  const target = stack(hint("Pick a free seat on the map."));
  /** @type {import("../../lib/types.js").PlanSeat | undefined} */
  let seat;
  const { map, element } = liveMap(show, await get(`/v1/shows/${show.id}/plan`), signal, {
    pickable: "ab",
    selectedLabel: "New seat",
    onPick: ([picked]) => {
      seat = picked;
      map?.setSelected([picked.id]);
      const differs = !sameName(picked.category, ticket.category);
      fill(
        target,
        twoLines(["To ", h("strong", {}, picked.label)], picked.category),
        differs && h("p", { class: "notice warn" }, "This is another category. No difference is charged or refunded."),
      );
    },
  });
  if (show === from && ticket.seat_id) map?.setSuggested([ticket.seat_id]);

  const move = async () => {
    if (!seat) throw invalid("seat_id", "pick a free seat on the map first");
    await actOn(order, "exchanges", { ticket_id: ticket.id, seat_id: seat.id, show_id: show.id });
    go(`/orders/${id}`);
    toast(`Moved to ${seat.label}. The ticket keeps its code.`);
  };
  const present = twoLines(
    ["From ", h("strong", {}, ticket.label)],
    `${showName(from)} · ${money(ticket.amount, order.currency)}`,
  );
  return [
    head,
    columns(
      [field("Show", date), map ? element : empty("This show has no seats to move to.")],
      card("The ticket", form(move, [present, target], submit("Move ticket"))),
    ),
  ];
}
