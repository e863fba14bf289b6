// Who has yet to pay, and by when.

import { field, h } from "../../lib/dom.js";
import { dateTime, dotted, money } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { dueDay, invoiceLink, unpaidInvoice } from "../invoices/state.js";
import { bookingWords } from "../orders/dates.js";
import { buyerLink, droppedTickets, moneyHeld, showsOf } from "../orders/state.js";
import { refreshOnChange } from "../router.js";
import { getAll, isSeller } from "../session.js";
import { allShows, showSelect } from "../shows/data.js";
import { button } from "../ui/form.js";
import { empty, figures, heading, lines, stack, twoLines } from "../ui/layout.js";
import { askForPayment } from "./take.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */

const SHOWN = 200;

/** @param {Order} order The balance of an order that has been paid has none. */
const deadlineOf = (order) => (order.status === "pending" ? order.expires_at : null);

/** @param {Order} order */
const urgency = (order) => Date.parse(deadlineOf(order) ?? unpaidInvoice(order)?.due_at ?? "9999-12-31");

/** @type {import("../router.js").Screen} */
export async function unpaidScreen({ query, signal }) {
  /** @type {() => Promise<Order[]>} */
  const read = () => getAll("/v1/orders", { unpaid: true, show_id: query.get("show") });
  const [orders, shows] = await Promise.all([read(), allShows()]);
  refreshOnChange(orders, read, { everyMs: 60_000, signal });
  const onchange = () => location.replace(`#/unpaid?show=${filter.value}`);
  const filter = showSelect(shows, { value: query.get("show") ?? "", onchange, "data-key": "show" }, "All shows");
  const soonest = [...orders].sort((a, b) => urgency(a) - urgency(b)).slice(0, SHOWN);
  const items = soonest.map((order) => line(order, showsOf(order, shows)));
  return [
    heading("Unpaid", { about: "Soonest first. An order that is unpaid at its deadline loses its seats." }),
    h("div", { class: "narrow" }, field("Show", filter)),
    orders.length > 0 && h("div", { class: "card" }, stack(totals(orders))),
    orders.length > 0 ? lines(items, { class: "lines card unpaid" }) : empty("Nobody has anything to pay."),
    orders.length > SHOWN && empty(`These are the first ${SHOWN}. Choose a show, or search under Orders.`),
  ];
}

/** @param {Order[]} orders */
function totals(orders) {
  return [...groupBy(orders, (order) => order.currency)].map(([currency, alike]) => {
    /** @param {(order: Order) => number} amountOf */
    const total = (amountOf) => money(alike.map(amountOf).reduce((a, b) => a + b), currency);
    return figures([
      ["Orders", alike.length.toLocaleString()],
      ["Due", total((order) => order.balance_due)],
      ["Paid so far", total(moneyHeld)],
    ]);
  });
}

/** @type {(order: Order, shows: Show[]) => (HTMLElement | false)[]} */
function line(order, shows) {
  const [deadline, paid] = [deadlineOf(order), moneyHeld(order)];
  const [invoice, zone] = [unpaidInvoice(order), shows[0]?.time_zone];
  const when = deadline ? `by ${dateTime(deadline, zone)}` : invoice?.due_at ? "" : "with no deadline";
  const lost = droppedTickets(order).length > 0 && "Less a cancelled show";
  const progress = paid > 0 ? `${money(paid, order.currency)} paid so far` : "Nothing paid yet";
  return [
    twoLines(buyerLink(order), dotted(order.reference, ...bookingWords(order, shows), lost)),
    twoLines(
      [h("strong", {}, money(order.balance_due, order.currency)), ` ${when}`],
      invoice ? [invoiceLink(order.id, invoice), " ", dotted(dueDay(invoice, zone), progress)] : progress,
    ),
    isSeller() && button("Take payment", () => askForPayment(order, shows[0]), "small", order.reference),
  ];
}
