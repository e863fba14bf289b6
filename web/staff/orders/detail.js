import { h } from "../../lib/dom.js";
import { dateTime, dotted, money } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { jobLine } from "../jobs.js";
import { refreshOnChange } from "../router.js";
import { find, get, getAll, isAdmin, session } from "../session.js";
import { button } from "../ui/form.js";
import { card, columns, figures, heading, hint, lines, link, row, twoLines } from "../ui/layout.js";
import { badge, methodName, refundReason, showName } from "../words.js";
import { askToCancel, askToErase, editBuyer, editDeadline, printLink, resend, showLink } from "./actions.js";
import { handBackButton } from "./hand-back.js";
import { askForPayment } from "./payment.js";
import { askToRefund, disputeNotice, isOwed, isUnresolved, leftToRefund, orderBadges, validTickets } from "./refund.js";
import { askToReissue, emailChanges } from "./reissue.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {(id: string) => Promise<[Order, import("../jobs.js").Job[]]>} With its work that has failed. */
const readOrder = (id) => Promise.all([get(`/v1/orders/${id}`), getAll("/v1/jobs", { subject: id })]);

/** @type {import("../router.js").Screen} */
export async function orderScreen({ id, signal }) {
  const [order, jobs] = await readOrder(id);
  const awaitsStripe = [...order.payments, ...order.refunds].some(
    ({ status, method }) => status === "pending" && method === "stripe",
  );
  refreshOnChange([order, jobs], () => readOrder(id), { everyMs: awaitsStripe ? 3000 : 20_000, signal });
  const showIds = new Set([...order.tickets.map((ticket) => ticket.show_id), order.show_id]);
  const admits = validTickets(order).length > 0;
  // An earlier release could delete a show whose tickets were all void.
  const shows = (await Promise.all([...showIds].map((showId) => find(`/v1/shows/${showId}`)))).filter(Boolean);
  const zone = shows[0]?.time_zone;
  const failures = [...groupBy(jobs, (job) => job.kind).values()].map((alike) => jobLine(alike));
  const unpaid = order.status === "pending";
  const actions = [
    (admits || leftToRefund(order) > 0) && button("Refund", () => askToRefund(order)),
    admits && printLink(order),
    unpaid && button("Cancel order", () => askToCancel(order), "danger"),
    unpaid && button("Take payment", () => askForPayment(order), "primary"),
  ];
  const about = [...orderBadges(order), h("span", {}, `Placed ${dateTime(order.created_at, zone)}`)];
  const deadline = unpaid && order.expires_at && `The seats are kept until ${dateTime(order.expires_at, zone)}.`;
  return [
    heading(`Order ${order.reference}`, { back: ["/orders", "Orders"], about, actions }),
    deadline &&
      h(
        "div",
        { class: "notice warn row spread" },
        h("p", {}, deadline),
        button("Change deadline", () => editDeadline(order, zone), "small"),
      ),
    jobs.length > 0 && h("div", { class: "card attention" }, lines(failures)),
    columns(
      [ticketsCard(order, shows), moneyCard(order, zone)],
      [buyerCard(order, zone), admits && deliveryCard(order, zone)],
    ),
  ];
}

/** @type {(order: Order, shows: Show[]) => HTMLElement} */
function ticketsCard(order, shows) {
  /** @param {import("../../lib/types.js").Ticket} ticket */
  const line = (ticket) => {
    const discount = ticket.discount > 0 && `${money(ticket.discount, order.currency)} off`;
    const detail = dotted(ticket.category, ticket.ticket_type, money(ticket.amount, order.currency), discount);
    const move = link(`/orders/${order.id}/move?ticket=${ticket.id}`, "Move", "button small");
    move.ariaLabel = `Move: ${ticket.label}`;
    return [
      twoLines([h("strong", {}, ticket.label), " ", badge(ticket.status)], detail),
      ticket.status === "valid" && move,
    ];
  };
  const groups = [...groupBy(order.tickets, (ticket) => ticket.show_id)].flatMap(([showId, tickets]) => {
    const show = shows.find(({ id }) => id === showId);
    return [h("p", {}, show ? link(`/shows/${showId}`, showName(show)) : "A deleted show"), lines(tickets.map(line))];
  });
  return card("Tickets", groups);
}

/** @type {(order: Order, zone: string | undefined) => HTMLElement} */
function moneyCard(order, zone) {
  const events = [...order.payments, ...order.refunds].sort(
    (a, b) => Date.parse(a.created_at) - Date.parse(b.created_at),
  );
  const history = events.map((event) => {
    const refund = "ticket_ids" in event ? event : null;
    const title = `${refund ? "Refund" : "Payment"} of ${money(event.amount, order.currency)} `;
    const detail = dotted(methodName(event.method), event.taken_by, dateTime(event.created_at, zone), refund?.reason);
    const why = refund && refundReason(refund);
    const waiting = refund && isOwed(refund) ? "to_hand_back" : "waiting";
    return [
      twoLines([title, badge(event.status === "pending" ? waiting : event.status), why && h("p", {}, why)], detail),
      refund && isOwed(refund) && handBackButton(order, refund),
      refund && isUnresolved(order, refund) && button("Refund again", () => askToRefund(order, refund.amount), "small"),
    ];
  });
  const notes = dotted(
    order.tax > 0 && `Includes ${money(order.tax, order.currency)} tax`,
    order.promo_code && `Promo code ${order.promo_code}`,
  );
  const pending = order.refunds.reduce((sum, { status, amount }) => sum + (status === "pending" ? amount : 0), 0);
  return card(
    "Money",
    disputeNotice(order),
    figures([
      ["Total", money(order.total, order.currency)],
      ["Paid", money(order.amount_paid, order.currency)],
      order.amount_refunded > pending && ["Refunded", money(order.amount_refunded - pending, order.currency)],
      pending > 0 && ["Yet to go back", money(pending, order.currency)],
    ]),
    notes !== "" && hint(notes),
    history.length > 0 && lines(history),
  );
}

/** @type {(order: Order, zone: string | undefined) => HTMLElement} */
function buyerCard(order, zone) {
  const { name, email } = order.buyer;
  return card(
    "Buyer",
    twoLines(name ?? "No name", email ?? "No email address"),
    emailChanges(order, zone),
    row(
      button("Edit buyer", () => editBuyer(order, zone), "small"),
      isAdmin() && (name || email) && button("Erase details", () => askToErase(order), "small danger"),
    ),
  );
}

/** @type {(order: Order, zone: string | undefined) => HTMLElement} */
function deliveryCard(order, zone) {
  const canMail = session.sendsMail && order.buyer.email !== null;
  const obstacle = session.sendsMail ? "Add an email address to send the tickets" : "This box office sends no email";
  return card(
    "Lost tickets",
    !canMail && hint(`${obstacle}. You can print them or pass on the link.`),
    row(
      canMail && button("Send again", () => resend(order), "small"),
      button("Get the link", () => showLink(order), "small"),
      button("Reissue", () => askToReissue(order, zone), "small"),
    ),
  );
}
