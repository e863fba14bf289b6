import { h } from "../../lib/dom.js";
import { dateTime, dotted, money } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { jobLine } from "../jobs.js";
import { metadataCard } from "../metadata.js";
import { askToRefund } from "../payments/refund.js";
import { askForPayment } from "../payments/take.js";
import { refreshOnChange } from "../router.js";
import { find, get, getAll, isSeller, session } from "../session.js";
import { staffCanSell } from "../shows/data.js";
import { pricesOf } from "../shows/prices.js";
import { button } from "../ui/form.js";
import { card, columns, heading, hint, lines, link, row, twoLines } from "../ui/layout.js";
import { badge, showName } from "../words.js";
import { askToCancel, linkButton, printLink, resend } from "./actions.js";
import { buyerCard } from "./buyer.js";
import { chargesCard } from "./charges.js";
import { askToChangeType } from "./exchange.js";
import { historyCard } from "./history.js";
import { moneyCard } from "./money.js";
import { notices } from "./notices.js";
import { askToReissue } from "./reissue.js";
import { askToRevive } from "./revive.js";
import { moneyHeld, orderBadges, showsOf, validTickets } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {(id: string) => Promise<[Order, import("../jobs.js").Job[]]>} With its work that has failed. */
const readOrder = (id) =>
  Promise.all([get(`/v1/orders/${id}`), isSeller() ? getAll("/v1/jobs", { subject: id }) : []]);

/** @type {import("../router.js").Screen} */
export async function orderScreen({ id, signal }) {
  const [order, jobs] = await readOrder(id);
  const awaitsStripe = [...order.payments, ...order.refunds].some(
    ({ status, method }) => status === "pending" && method === "stripe",
  );
  // A deposit becomes a refund to hand back some seconds after its order has lapsed.
  const willChange = awaitsStripe || (order.status === "expired" && order.amount_owed > 0);
  refreshOnChange([order, jobs], () => readOrder(id), { everyMs: willChange ? 3000 : 20_000, signal });
  const showIds = new Set([...order.tickets, ...order.lines].flatMap((entry) => entry.show_id ?? []));
  const admits = validTickets(order).length > 0;
  // An earlier release could delete a show whose tickets were all void.
  const shows = (await Promise.all([...showIds].map((showId) => find(`/v1/shows/${showId}`)))).filter(Boolean);
  const [next] = showsOf(order, shows);
  const zone = next?.time_zone;
  const failures = [...groupBy(jobs, (job) => job.kind).values()].map((alike) => jobLine(alike));
  const canRevive = order.status === "expired" && next && staffCanSell(next);
  const actions = [
    (admits || moneyHeld(order) > 0) && button("Refund", () => askToRefund(order)),
    admits && printLink(order, true),
    order.status === "pending" && button("Cancel order", () => askToCancel(order), "danger"),
    order.balance_due > 0 && button("Take payment", () => askForPayment(order, next), "primary"),
    canRevive && button("Revive order", () => askToRevive(order, next), "primary"),
  ];
  const about = [...orderBadges(order), h("span", {}, `Placed ${dateTime(order.created_at, zone)}`)];
  return [
    heading(`Order ${order.reference}`, { back: ["/orders", "Orders"], about, actions: isSeller() && actions }),
    ...notices(order, zone),
    jobs.length > 0 && h("div", { class: "card attention" }, lines(failures)),
    columns(
      [ticketsCard(order, shows), moneyCard(order, zone), chargesCard(order, shows, zone)],
      [
        buyerCard(order, zone),
        isSeller() && admits && deliveryCard(order, zone),
        isSeller() && order.status === "pending" && linkCard(order),
        metadataCard(order),
      ],
    ),
    // Last, so that no button moves when it comes late or grows.
    await historyCard(order, shows, zone, signal),
  ];
}

/** @type {(order: Order, shows: Show[]) => HTMLElement} */
function ticketsCard(order, shows) {
  const groups = [...groupBy(order.tickets, (ticket) => ticket.show_id)].flatMap(([showId, tickets]) => {
    const show = shows.find(({ id }) => id === showId);
    const name = h("p", {}, show ? link(`/shows/${showId}`, showName(show)) : "A deleted show");
    const items = tickets.map((ticket) => ticketLine(order, ticket, show));
    return [name, lines(items, { class: "lines tickets" })];
  });
  return card("Tickets", groups);
}

/** @type {(order: Order, ticket: import("../../lib/types.js").Ticket, show?: Show) => (HTMLElement | false)[]} */
function ticketLine(order, ticket, show) {
  const [price, discount, fee] = [ticket.amount, ticket.discount, ticket.fee].map((sum) => money(sum, order.currency));
  const paid = ticket.fee > 0 ? `${price} + ${fee} fee` : price;
  const detail = dotted(ticket.category, ticket.ticket_type, paid, ticket.discount > 0 && `${discount} off`);
  const move = link(`/orders/${order.id}/move?ticket=${ticket.id}`, "Move", "button small");
  move.ariaLabel = `Move: ${ticket.label}`;
  const hasTypes = show && staffCanSell(show) && pricesOf(show, ticket.category).length > 1;
  const retype = hasTypes && button("Change type", () => askToChangeType(order, ticket, show), "small", ticket.label);
  return [
    twoLines([h("strong", {}, ticket.label), " ", badge(ticket.status)], detail),
    isSeller() && ticket.status === "valid" && row(retype, move),
  ];
}

/** @param {Order} order */
function linkCard(order) {
  const about = hint("It shows what is paid and what is due. Where the shop takes cards, the buyer can pay there.");
  return card("The buyer's page", about, row(linkButton(order), printLink(order, false)));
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
      linkButton(order),
      button("Reissue", () => askToReissue(order, zone), "small"),
    ),
  );
}
