// What moving a ticket and changing its type share: the difference in price, before and after.

import { Problem } from "../../lib/api.js";
import { field, fill, h } from "../../lib/dom.js";
import { dotted, money, sameName } from "../../lib/format.js";
import { amountInvoiced, creditWarning } from "../invoices/state.js";
import { attemptAsSeen } from "../payments/attempts.js";
import { capped, outcomeOf, outcomeText } from "../payments/preview.js";
import { announce } from "../payments/refund.js";
import { askForPayment } from "../payments/take.js";
import { refresh } from "../router.js";
import { getShow } from "../shows/data.js";
import { pricesOf } from "../shows/prices.js";
import { ask } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { select, twoLines } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { actOn } from "./act.js";
import { dateCount } from "./dates.js";
import { sumOf } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Price} Price */
/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Ticket} Ticket */

/**
 * A choice of ticket type at today's prices, which says what each would mean for the buyer.
 * @param {Order} order
 * @param {Ticket} ticket
 * @param {Show} show
 * @param {string} [prompt] Stands in until a type is chosen. Without it, the ticket's own is.
 */
export function typeChoice(order, ticket, show, prompt) {
  const control = select([], { name: "ticket_type", required: Boolean(prompt) });
  const summary = h("p", { class: "notice", role: "status" });
  /** @type {Price[]} */
  let prices = [];
  const get = () => prices.filter((price) => price.ticket_type === control.value)[0];
  const update = () => fill(summary, get() && differenceText(order, ticket, show, get().amount));
  /** @param {string} category */
  const offer = (category) => {
    const wanted = get()?.ticket_type ?? (prompt ? "" : ticket.ticket_type);
    prices = pricesOf(show, category);
    const options = prices.map(({ ticket_type: type, amount }) =>
      h("option", { value: type, selected: sameName(type, wanted) }, `${type} · ${money(amount, order.currency)}`),
    );
    fill(control, prompt && h("option", { value: "" }, prompt), options);
    update();
  };
  control.addEventListener("input", update);
  return { elements: [field("Ticket type", control), summary], get, offer };
}

/** @type {(order: Order, ticket: Ticket, show: Show, price: number) => string} */
function differenceText(order, ticket, show, price) {
  // A free ticket shows no fee, though the one that it was booked with returns with a price.
  const booked = order.lines.find((line) => line.kind === "fee" && line.ticket_id === ticket.id)?.amount;
  const difference = price + (price > 0 ? (booked ?? 0) : 0) - ticket.amount - ticket.fee;
  const mayGainFee = booked === undefined && ticket.amount === 0 && show.ticket_fee > 0;
  const fee = mayGainFee ? ", and the booking fee if it was booked online" : "";
  const discount = ticket.discount > 0 ? " Its discount ends." : "";
  const share = ticket.package_id ? " The single ticket's price replaces its share of the subscription." : "";
  if (difference === 0) return `There is no difference to pay.${discount}`;
  const amount = money(Math.abs(difference), order.currency);
  const further = amountInvoiced(order) > 0 ? " The difference can go on a further invoice." : "";
  if (difference > 0) return `The buyer pays ${amount} more${fee}.${discount}${share}${further}`;
  const [outcome, credit] = [outcomeOf(order, capped(order, -difference)), creditWarning(order)];
  return `It costs ${amount} less. ${outcomeText(outcome, order.currency)}.${discount}${share} ${credit}`.trim();
}

/**
 * @param {Order} order
 * @param {Show} show Where the ticket will be.
 * @param {{ ticket_id: string, seat_id?: number, show_id?: string }} place
 * @param {Price | undefined} price Without one, the ticket keeps what was paid.
 * @param {{ news: string, showOrder: () => Promise<unknown> }} ending
 */
export async function exchange(order, show, place, price, { news, showOrder }) {
  /** @param {Order} after */
  const tell = (after) => showOrder().then(() => settleDifference(order, after, show, news));
  if (!price) return tell(await actOn(order, "exchanges", place));
  // The server charges the price of the moment, which must be the one that was shown.
  const { prices } = await getShow(show.id);
  if (!prices.some((now) => JSON.stringify(now) === JSON.stringify(price)))
    throw new Problem(409, { code: "price_changed" });
  const body = { ...place, reprice: true, ticket_type: price.ticket_type };
  return attemptAsSeen(order, { kind: "change of price", action: "exchanges", body }, tell);
}

/** @type {(before: Order, after: Order, show: Show, news: string) => void} Leads on to the money, if any must move. */
function settleDifference(before, after, show, news) {
  if (after.balance_due > before.balance_due) return askForPayment(after, show, news);
  const shares = after.refunds.filter(({ id }) => !before.refunds.some((earlier) => earlier.id === id));
  const waived = before.balance_due - after.balance_due;
  if (waived + sumOf(shares) === 0) return toast(news);
  announce(`${news} ${outcomeText({ waived, shares }, after.currency)}.`, shares, after.currency);
}

/** @type {(order: Order, ticket: Ticket, show: Show) => void} */
export function askToChangeType(order, ticket, show) {
  const type = typeChoice(order, ticket, show, "Choose a type");
  type.offer(ticket.category);
  const now = `Now ${ticket.ticket_type}, at ${money(ticket.amount, order.currency)}`;
  const date = dateCount(order.tickets) > 1 && showName(show);
  const content = [twoLines(h("strong", {}, ticket.label), dotted(date, now)), ...type.elements];
  ask("Change the ticket's type", content, submit("Change the type"), async () => {
    const price = type.get();
    const news = `The ticket's type is now ${price.ticket_type}.`;
    await exchange(order, show, { ticket_id: ticket.id }, price, { news, showOrder: refresh });
  });
}
