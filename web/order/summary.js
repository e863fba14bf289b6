// Where an order stands.

import { h } from "../lib/dom.js";
import { dateTime, list, money } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { placeName } from "../lib/seat-names.js";
import { sum } from "../shop/cost.js";
import { isFarOff } from "../shop/countdown.js";
import { isCalledOff, isPartPaid, mayHavePaid } from "../shop/orders.js";
import { offerPageOf, savedCart, savedOrders } from "../shop/storage.js";
import { droppedLines, isPast, shopPage } from "./dates.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {import("../lib/types.js").Shop} Shop */
/** @typedef {import("./kept.js").View} View */

/** @type {(order: Order, shows: Show[], shop: Shop) => string[]} A title, then sentences. */
export function headline(order, shows, shop) {
  const isAwaited = mayHavePaid(order);
  const knownCharge = order.amount_paid > 0 ? say("charge-returned") : say("charge-none");
  const charge = isAwaited ? say("charge-unknown") : knownCharge;
  if (order.reopened_as) return [say("order-changed"), say("order-changed.text")];
  if (isCalledOff(shows)) {
    const title = shows.length > 1 ? say("order-called-off.several") : say("order-called-off");
    return [title, say("order-called-off.text"), charge];
  }
  const offer = order.renewal_of && !isAwaited && renewal(order, shows[0], charge);
  if (offer) return offer;
  switch (order.status) {
    case "pending":
      if (isAwaited) return [say("order-awaited"), say("order-awaited.text")];
      return isPartPaid(order) ? partPaid(order, shows[0]) : [say("order-pending"), keptUntil(order, shows[0])];
    case "paid":
      return [
        order.renewal_of ? say("renewal.paid") : say("order-paid"),
        say("order-paid.text"),
        ...balance(order),
        ...copy(order, shop),
      ];
    case "expired": {
      if (isAwaited) return [say("order-awaited"), say("order-awaited.text-late")];
      const why = order.amount_paid > 0 ? say("order-expired.text-part-paid") : say("order-expired.text");
      return [say("order-expired"), why, charge];
    }
    case "refunded":
      return [say("order-refunded"), say("order-refunded.text")];
    default:
      return [say("order-cancelled"), say("order-cancelled.text"), charge];
  }
}

/** @type {(order: Order, show: Show, charge: string) => string[] | null} Null where it reads as any other order. */
function renewal(order, { time_zone }, charge) {
  if (order.status === "cancelled") return [say("renewal.declined"), say("renewal.declined-text"), charge];
  if (order.status === "expired") return [say("renewal.lapsed"), say("renewal.lapsed-text"), charge];
  if (order.status !== "pending" || isPartPaid(order)) return null;
  return [say("renewal"), say("renewal.text", { time: dateTime(order.expires_at ?? "", time_zone) })];
}

/** @type {(order: Order, show: Show) => string} An offer to the waiting list can leave days to pay. */
function keptUntil({ expires_at }, { time_zone }) {
  if (!expires_at || !isFarOff(expires_at)) return say("order-pending.text");
  return say("order-pending.until", { time: dateTime(expires_at, time_zone) });
}

/** @type {(order: Order, show: Show) => string[]} */
function partPaid({ total, balance_due, currency, expires_at }, show) {
  const [paid, due] = [total - balance_due, balance_due].map((amount) => money(amount, currency));
  const time = dateTime(expires_at ?? "", show.time_zone);
  return [say("order-part-paid"), say("order-part-paid.text", { paid, due, time })];
}

/** @param {Order} order */
function balance({ balance_due, currency, payments }) {
  if (balance_due > 0) return [say("order-paid.balance", { amount: money(balance_due, currency) })];
  return payments.filter(({ status }) => status === "succeeded").length > 1 ? [say("order-paid.in-full")] : [];
}

/** @type {(order: Order, shop: Shop) => string[]} */
const copy = ({ buyer: { email } }, shop) => (shop.sends_mail && email ? [say("order-paid.mail", { email })] : []);

/** @param {Order} order Names last season's seats that a renewal lacks. */
export function notRenewedNotice({ status, seats_not_renewed: labels = [] }) {
  if (labels.length === 0 || !["pending", "paid"].includes(status)) return null;
  const seats = labels.map((label) => placeName({ label })).join("; ");
  return h("p", { class: "notice warn no-print" }, say("renewal.lost", { seats }));
}

/** @type {(order: Order, lost: Show[]) => string | false} What comes back for a paid order's cancelled shows. */
function refundFor({ tickets, refunds, currency }, lost) {
  const own = tickets.filter(({ show_id }) => lost.some(({ id }) => id === show_id));
  const isTheirs = (/** @type {string[]} */ ids) => ids.length > 0 && ids.every((id) => own.some((it) => it.id === id));
  const made = refunds.filter(({ status, ticket_ids }) => status !== "failed" && isTheirs(ticket_ids));
  const amount = sum(made, ({ amount }) => amount);
  // The refund is arranged a moment after the show is cancelled.
  if (own.some(({ status, amount }) => status !== "void" && amount > 0)) return say("charge-returned");
  return amount > 0 && say("date-lost.refund", { amount: money(amount, currency) });
}

/** @param {View} view Names the cancelled shows of an order that goes on without them. */
export function lostDatesNotice({ order, shows }) {
  const lost = shows.filter((show) => show.status === "cancelled" && !isPast(show));
  const others = order.tickets.filter(({ show_id }) => !lost.some(({ id }) => id === show_id));
  const isLive = ["pending", "paid"].includes(order.status) && others.some(({ status }) => status !== "void");
  if (lost.length === 0 || !isLive) return null;
  const names = lost.map(({ title, starts_at, time_zone }) =>
    say("date-lost.name", { title, time: dateTime(starts_at, time_zone) }),
  );
  // The order loses a show a moment after that is cancelled.
  const isLower = lost.every(({ id }) => droppedLines(order).some(({ show_id }) => show_id === id));
  const sentences = [
    say("date-lost", { count: lost.length, shows: list(names) }),
    isLower && say("date-lost.total", { total: money(order.total, order.currency) }),
    order.status === "paid" && refundFor(order, lost),
    order.status === "paid" ? say("date-lost.rest-valid") : say("date-lost.rest-kept"),
  ];
  return h("p", { class: "notice warn no-print" }, sentences.filter(Boolean).join(" "));
}

/** @type {(view: View, shows: Show[]) => HTMLElement | null} From an order that has ended unpaid to its shows. */
export function wayOnward({ order, packages }, shows) {
  if (order.status !== "cancelled" && (order.status !== "expired" || mayHavePaid(order))) return null;
  /** @type {(href: string, text: string) => HTMLElement} */
  const link = (href, text) => h("p", {}, h("a", { class: "button primary", href }, text));
  const page = shopPage(order, shows);
  if (order.reopened_as) return link(offerPageOf(order.reopened_as) ?? page, say("order-changed.onward"));
  const onSale = shows.filter(({ status }) => status === "on_sale");
  const [first] = packages;
  const isOnePackage = first && order.tickets.every(({ package_id }) => package_id === first.id);
  const canRepeat = isOnePackage ? !first.closed && onSale.length === first.show_ids.length : shows.length === 1;
  if (canRepeat && onSale.length > 0) return link(page, say("choose-again"));
  if (shows.length === 1) return null;
  // The basket offers its places again.
  const cartId = savedOrders.get()[order.id]?.cartId;
  const isBasket = order.status === "expired" && cartId && cartId === savedCart().get()?.id;
  return isBasket ? link("/?basket", say("basket.open")) : link("/", say("see-whats-on"));
}

/**
 * Money of the buyer's for which no refund is under way. After a dispute it is their bank that returns it.
 * @param {Order} order
 */
export function owedNotice({ amount_owed, currency, refunds }) {
  const amount = money(amount_owed, currency);
  const isDisputed = refunds.some(({ failure_reason }) => /disput/i.test(failure_reason ?? ""));
  const text = isDisputed ? say("owed.disputed", { amount }) : say("owed", { amount });
  return amount_owed > 0 && h("p", { class: "notice warn no-print" }, text);
}
