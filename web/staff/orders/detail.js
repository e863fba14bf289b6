import { h } from "../../lib/dom.js";
import { dateTime } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { invoicesCard } from "../invoices/card.js";
import { issueInvoice } from "../invoices/issue.js";
import { amountToInvoice } from "../invoices/state.js";
import { jobLine } from "../jobs.js";
import { metadataCard } from "../metadata.js";
import { askToRefund } from "../payments/refund.js";
import { askForPayment } from "../payments/take.js";
import { refresh, refreshOnChange } from "../router.js";
import { get, getAll, isSeller, session } from "../session.js";
import { staffCanSell } from "../shows/data.js";
import { button } from "../ui/form.js";
import { card, columns, heading, hint, lines, row } from "../ui/layout.js";
import { askToCancel, linkButton, printLink, resend } from "./actions.js";
import { buyerCard } from "./buyer.js";
import { chargesCard } from "./charges.js";
import { FEW_DATES, readPackages, readShows } from "./dates.js";
import { historyCard } from "./history.js";
import { moneyCard } from "./money.js";
import { notices } from "./notices.js";
import { askToReissue } from "./reissue.js";
import { askToRevive } from "./revive.js";
import { moneyHeld, orderBadges, showsOf, validTickets } from "./state.js";
import { ticketsCard } from "./tickets.js";

/** @typedef {import("../../lib/types.js").Order} Order */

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
  const admits = validTickets(order).length > 0;
  const [shows, packages] = await Promise.all([readShows(order), readPackages(order)]);
  const booked = showsOf(order, shows);
  const [next] = booked;
  const zone = next?.time_zone;
  const failures = [...groupBy(jobs, (job) => job.kind).values()].map((alike) => jobLine(alike));
  const canRevive = order.status === "expired" && booked.some(staffCanSell);
  const actions = [
    (admits || moneyHeld(order) > 0) && button("Refund", () => askToRefund(order, { shows, packages })),
    amountToInvoice(order) > 0 && button("Invoice", () => issueInvoice(order, refresh)),
    admits && printLink(order, true),
    order.status === "pending" && button("Cancel order", () => askToCancel(order), "danger"),
    order.balance_due > 0 && button("Take payment", () => askForPayment(order, next), "primary"),
    canRevive && button("Revive order", () => askToRevive(order, booked), "primary"),
  ];
  const [tickets, money] = [ticketsCard(order, shows, packages), moneyCard(order, zone)];
  const about = [...orderBadges(order), h("span", {}, `Placed ${dateTime(order.created_at, zone)}`)];
  return [
    heading(`Order ${order.reference}`, { back: ["/orders", "Orders"], about, actions: isSeller() && actions }),
    ...notices(order, { shows, packages }, zone),
    jobs.length > 0 && h("div", { class: "card attention" }, lines(failures)),
    columns(
      // A season of dates must not bury the money.
      [...(shows.length > FEW_DATES ? [money, tickets] : [tickets, money]), chargesCard(order, shows, zone)],
      [
        buyerCard(order, zone),
        invoicesCard(order, zone),
        isSeller() && admits && deliveryCard(order, zone),
        isSeller() && order.status === "pending" && linkCard(order),
        metadataCard(order),
      ],
    ),
    // Last, so that no button moves when it comes late or grows.
    await historyCard(order, shows, zone, signal),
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
