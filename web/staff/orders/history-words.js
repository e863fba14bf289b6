// An order's events as sentences. An event has only ids, and the order may be older than it, so every look-up can miss.

import { count, dateTime, list, money } from "../../lib/format.js";
import { invoiceName } from "../invoices/state.js";
import { isByHand, paidBy, refundReason, showName, wayBack } from "../words.js";
import { byDate, dateCount, FEW_DATES, ticketCount } from "./dates.js";
import { withoutMoney } from "./money.js";
import { sumOf } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").LogEvent} LogEvent */
/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {{ order: Order, shows: Show[], events: LogEvent[], zone?: string }} Story */
/** @typedef {(event: LogEvent, story: Story) => string | string[]} Teller Gives none if another event tells it. */

/** @type {Record<string, string | Teller>} */
const TYPES = {
  "order.created": placed,
  "order.paid": "The order was completed, and its tickets were issued.",
  "order.updated": updated,
  "order.refunded": refundBegun,
  "order.expired": "The order was not paid in time, and its seats went back on sale.",
  "order.cancelled": cancelled,
  "payment.succeeded": paid,
  "payment.failed": unpaid,
  "refund.succeeded": refundMade,
  "refund.failed": refundFailed,
  "invoice.issued": issued,
  "credit_note.issued": issued,
  "ticket.moved": moved,
  "ticket.scanned": scanned,
};

/** @type {Record<string, string | Teller>} */
const CHANGES = {
  name: "The buyer's name was changed.",
  email: "The email address was changed.",
  phone: "The phone number was changed.",
  locale: "The language of the buyer's mail was changed.",
  consent_given: "Consent to marketing was given.",
  consent_withdrawn: consentEnded,
  erased: "The buyer's details were erased.",
  metadata: "The metadata was changed.",
  expires_at: ({ details }, { zone }) => `The seats were kept until ${dateTime(details.expires_at ?? "", zone)}.`,
  revived: "The order was revived.",
  codes: "The tickets were reissued, with new codes and a new link.",
  price: repriced,
  show_cancelled: showDropped,
  payments: paymentOpened,
  refunds: "The details of a refund were updated.",
};

/** @type {Record<string, string[]>} The changes that go without saying beside another. */
const IMPLIED = { erased: ["metadata", "refunds", "locale", "consent_withdrawn"] };

/** @type {(words: string | Teller, event: LogEvent, story: Story) => string[]} */
const tell = (words, event, story) => [typeof words === "string" ? words : words(event, story)].flat();

/** @type {(event: LogEvent, story: Story) => string[]} */
export const sentencesFor = (event, story) =>
  tell(TYPES[event.type] ?? `Something else happened (${event.type}).`, event, story);

/** @type {(event: LogEvent, order: Order) => Order["payments"][0] | undefined} */
const paymentOf = ({ details }, order) => order.payments.find(({ id }) => id === details.payment_id);

/** @type {(event: LogEvent, order: Order) => Order["refunds"][0] | undefined} */
const refundOf = ({ details }, order) => order.refunds.find(({ id }) => id === details.refund_id);

/** @type {(entry: { amount: number } | undefined, order: Order) => string} */
const ofAmount = (entry, order) => (entry ? ` of ${money(entry.amount, order.currency)}` : "");

/** @type {(event: LogEvent, type: string, story: Story) => boolean} Of the same refund, in the same moment. */
const cameWith = ({ created_at: at, details: { refund_id: id } }, type, { events }) =>
  events.some((other) => other.type === type && other.created_at === at && other.details.refund_id === id);

/** @type {Teller} */
function placed(_, { order }) {
  const sold = order.lines.filter(({ cause }) => cause === "sale");
  // The lines have the dates that it was placed for, wherever its tickets have moved since.
  const what = order.tickets.length > 0 ? ticketCount(sold.filter(({ kind }) => kind === "ticket")) : "a donation";
  const how = order.renewal_of ? "The renewal was offered" : "The order was placed";
  return `${how}: ${what}, ${money(sumOf(sold), order.currency)}.`;
}

/** @type {Teller} */
function issued({ type, details }, { order }) {
  const invoice = order.invoices.find(({ id }) => id === details.invoice_id);
  if (!invoice) return `${type === "invoice.issued" ? "An invoice" : "A credit note"} was issued.`;
  return `${invoiceName(invoice)} was issued, for ${money(Math.abs(invoice.total), order.currency)}.`;
}

/** @type {Teller} The event names no show, but the lines of its moment do. */
function showDropped({ created_at: at }, { order, shows }) {
  const lines = order.lines.filter((line) => line.created_at === at && line.cause === "cancellation");
  if (lines.length === 0) return "A cancelled show was taken off the order.";
  const names = shows.filter(({ id }) => lines.some((line) => line.show_id === id)).map(showName);
  const tickets = count(lines.filter(({ kind }) => kind === "ticket").length, "ticket");
  const what = `${list(names) || "A show"} ${names.length > 1 ? "were" : "was"} cancelled`;
  return `${what}, which took ${tickets} and ${money(-sumOf(lines), order.currency)} off the order.`;
}

/** @type {Teller} Nothing but the cancelling of its show ends an order without a person. */
function cancelled({ actor }, { order }) {
  if (order.reopened_as) return "The order was cancelled, to change its basket.";
  if (order.renewal_of && actor.kind === "buyer") return "The renewal was declined.";
  return `The order was cancelled${["system", "provider"].includes(actor.kind) ? " with its show" : ""}.`;
}

/** @type {Teller} */
function unpaid(event, { order }) {
  const payment = paymentOf(event, order);
  return `A payment${ofAmount(payment, order)} ${payment?.method === "test" ? "was declined" : "ended unpaid"}.`;
}

/** @type {Teller} */
function updated(event, story) {
  const { changes = [] } = event.details;
  if (changes.length === 0) return "The order was changed.";
  const implied = changes.flatMap((change) => IMPLIED[change] ?? []);
  return changes
    .filter((change) => !implied.includes(change))
    .flatMap((change) => tell(CHANGES[change] ?? `Something else was changed (${change}).`, event, story));
}

/** @type {Teller} */
function consentEnded({ details }) {
  return `Consent to marketing ${details.changes?.includes("email") ? "ended with the old address" : "was withdrawn"}.`;
}

/** @type {Teller} A payment is opened in two updates: ours, and then the provider's page for it. */
function paymentOpened(event, { order, events }) {
  const earlier = events.slice(0, events.indexOf(event));
  const last = earlier.filter(({ details }) => details.payment_id || details.changes?.includes("payments")).at(-1);
  const payment = order.payments.find(({ created_at: at }) => at === event.created_at);
  const isRepeat = last?.type === "order.updated" && (!payment || last.created_at === event.created_at);
  return isRepeat ? [] : `A card payment${ofAmount(payment, order)} was started online.`;
}

/** @type {Teller} */
function paid(event, { order }) {
  const payment = paymentOf(event, order);
  if (!payment) return "A payment was made.";
  if (payment.method === "comp") return "The order was made complimentary.";
  return `${money(payment.amount, order.currency)} was paid ${wayOf(payment.method)}.`;
}

/** @param {string} method */
const wayOf = (method) => (isByHand(method) ? paidBy(method) : method === "test" ? "as a test" : "by card online");

/** @param {Order} order As it was sold, so that a later move does not reword what came before. */
const isForSeveralDates = (order) => dateCount(order.lines.filter(({ cause }) => cause === "sale")) > 1;

/** @type {(ids: string[], story: Story) => string[]} With their dates, if the order has several. */
function ticketNames(ids, { order, shows }) {
  const tickets = order.tickets.filter(({ id }) => ids.includes(id));
  if (!isForSeveralDates(order)) return tickets.map((ticket) => ticket.label);
  if (dateCount(tickets) > FEW_DATES) return [ticketCount(tickets)];
  return byDate(tickets, shows).map((date) => `${date.tickets.map(({ label }) => label).join("; ")} (${date.name})`);
}

/** @type {Teller} */
function refundBegun(event, story) {
  const { order } = story;
  const refund = refundOf(event, order);
  if (!refund) return "A refund was made.";
  const amount = money(refund.amount, order.currency);
  const labels = ticketNames(refund.ticket_ids, story);
  const voided = labels.length > 0 ? [`Taken back: ${labels.join("; ")}.`] : [];
  if (refund.amount === 0 && labels.length === 0) return `${withoutMoney(order, refund)}.`;
  const why = event.actor.kind !== "staff" && refund.reason ? [`${refund.reason}.`] : [];
  if (refund.amount === 0) return [...why, ...voided, "No money went back."];
  const text = cameWith(event, "refund.succeeded", story)
    ? `${amount} was refunded ${wayOf(refund.method)}.`
    : `A refund was started: ${amount} ${wayBack(refund.method)}.`;
  return [...why, text, ...voided];
}

/** @type {Teller} */
function refundMade(event, story) {
  if (cameWith(event, "order.refunded", story)) return [];
  const refund = refundOf(event, story.order);
  const how = refund && isByHand(refund.method) ? `was paid out ${paidBy(refund.method)}` : "went through";
  return `The refund${ofAmount(refund, story.order)} ${how}.`;
}

/** @type {Teller} */
function refundFailed(event, { order }) {
  const refund = refundOf(event, order);
  const [how, why] = [refund && isByHand(refund.method) ? "was called off" : "failed", refund && refundReason(refund)];
  return [`The refund${ofAmount(refund, order)} ${how}.`, ...(why ? [why] : [])];
}

/** @type {Teller} */
function moved({ details: { from, to } }, { shows }) {
  if (!from || !to) return "A ticket was moved.";
  const [origin, destination] = [from, to].map(({ label, show_id: showId }) => {
    const show = shows.find(({ id }) => id === showId);
    return from.show_id === to.show_id ? label : `${label} (${show ? showName(show) : "another show"})`;
  });
  return `A ticket was moved from ${origin} to ${destination}.`;
}

/** @type {(ticketId: string | null | undefined, at: string, story: Story) => string} By the seat that it had then. */
function ticketAt(ticketId, at, { order, shows, events }) {
  const nextMove = events.find(
    ({ details, created_at: movedAt }) =>
      details.from && details.ticket_id === ticketId && Date.parse(movedAt) > Date.parse(at),
  );
  const place = nextMove?.details.from ?? order.tickets.find(({ id }) => id === ticketId);
  const show = isForSeveralDates(order) && shows.find(({ id }) => id === place?.show_id);
  return place ? `The ticket for ${place.label}${show ? ` (${showName(show)})` : ""}` : "A ticket";
}

/** @type {Teller} */
function scanned({ created_at: at, details }, story) {
  return `${ticketAt(details.ticket_id, details.scanned_at ?? at, story)} was scanned ${details.direction}.`;
}

/** @type {Teller} The event names no ticket, but the lines of its moment do. */
function repriced({ created_at: at }, story) {
  const { lines, currency } = story.order;
  const [old, next] = lines.filter((line) => line.created_at === at && line.kind === "ticket");
  if (!next || next.amount === -old.amount) return "A ticket's type or price was changed.";
  const [from, to] = [Math.abs(old.amount), next.amount].map((amount) => money(amount, currency));
  return `${ticketAt(next.ticket_id, at, story)} changed in price from ${from} to ${to}.`;
}
