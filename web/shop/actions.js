// What a buyer can do to their places.

import { announce } from "../lib/dom.js";
import { money, sameName } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { placeName } from "../lib/seat-names.js";
import { costOf } from "./cost.js";
import { holdNews, limitNews, secondTry, withWarnings } from "./news.js";
import { publicPrices, whyNotOnSale } from "./offer.js";
import { holdWhatIsLeft, holdWishes } from "./wishes.js";

/** @typedef {import("./booking.js").Booking} Booking */
/** @typedef {import("./news.js").News} News */
/** @typedef {import("./news.js").Wish} Wish */
/** @typedef {import("../lib/types.js").Item} Item */

/** @type {(booking: Booking, seat: import("../lib/types.js").PlanSeat) => void} */
export function toggle(booking, seat) {
  const { cart, picks, show } = booking;
  const item = cart.items.find(({ seat_id }) => seat_id === seat.id);
  if (item) return void release(booking, item);
  if (booking.reservedSeats.includes(seat)) return;
  const closed = whyNotOnSale(show);
  if (closed) {
    booking.news = { tone: "warn", lines: [closed] };
  } else if (picks.includes(seat)) {
    booking.picks = picks.filter((other) => other !== seat);
    announce(say("remove.done", { place: placeName(seat) }));
  } else if (picks.length + cart.items.length >= show.max_seats_per_cart) {
    booking.news = limitNews(show);
  } else {
    booking.picks = [...picks, seat];
    announce(say("seat-picked", { place: placeName(seat), count: picks.length + 1 }));
  }
  booking.changed();
}

/** @param {Booking} booking */
export const reservePicks = (booking) => reserve(booking, booking.picks.map((seat) => ({ seat_id: seat.id })));

/** @param {Booking} booking Takes up the offer in the news: alternatives, or a basket that lapsed. */
export function acceptOffer(booking) {
  const { cart, plan } = booking;
  const wishes = booking.news?.offer?.wishes ?? [];
  return reserve(booking, wishes, secondTry(plan, wishes), wishes === cart.lapsedItems ? cart.current : null);
}

/**
 * @param {Booking} booking
 * @param {Wish[]} wishes
 * @param {News["offer"]} [again]
 * @param {import("../lib/types.js").Cart | null} [lapsed] The cart that this is to replace.
 */
function reserve(booking, wishes, again, lapsed) {
  const work = checked(booking, async () => {
    const { won, lost, alternatives } = await holdWishes(booking.cart, wishes);
    booking.picks = booking.picks.filter((seat) => !wishes.some((wish) => wish.seat_id === seat.id));
    const news = holdNews(booking.plan, won, lost, inPlaceOf(booking, lost, alternatives));
    const cart = booking.cart.current;
    if (!lapsed || !cart || lost.length > 0 || cart.total === lapsed.total) return news;
    const [before, now] = [lapsed, cart].map(({ total, currency }) => money(total, currency));
    return withWarnings(news, [say("total-changed", { before, now })]);
  });
  return booking.act("reserve", work, again);
}

/**
 * Each alternative gets the ticket type of a lost seat of its category.
 * @type {(booking: Booking, lost: Wish[], alternatives: number[]) => Wish[]}
 */
function inPlaceOf(booking, lost, alternatives) {
  const unmatched = new Set(lost);
  return booking.seats(alternatives).map(({ id, category }) => {
    const wish = [...unmatched].find(({ seat_id }) => sameName(booking.seats([seat_id])[0]?.category ?? "", category));
    if (wish) unmatched.delete(wish);
    return { seat_id: id, ticket_type: wish?.ticket_type };
  });
}

/** @type {(booking: Booking, wish: { quantity: number, category?: string, accessible_quantity?: number }) => void} */
export function reserveBest(booking, wish) {
  const work = checked(booking, async () => {
    const { held } = await holdWhatIsLeft(booking.cart, "holds/best-available", wish);
    if (held.length === 0) return { tone: "bad", lines: [say("no-best-seats", { count: wish.quantity })] };
    return holdNews(booking.plan, held.map((seat_id) => ({ seat_id })));
  });
  booking.act("best", work);
}

/** @type {(booking: Booking, area_id: number, wanted: number) => void} */
export function reserveStanding(booking, area_id, wanted) {
  const work = checked(booking, async () => {
    const { quantity } = await holdWhatIsLeft(booking.cart, "holds/area", { area_id, quantity: wanted });
    const places = Array(wanted).fill({ area_id });
    return holdNews(booking.plan, places.slice(0, quantity), places.slice(quantity));
  });
  booking.act("standing", work);
}

/** @type {(booking: Booking, item: Item) => Promise<void>} */
export function release(booking, item) {
  return booking.act(`release ${item.id}`, async () => {
    await booking.cart.release(item.id);
    booking.picks = booking.picks.filter((seat) => seat.id !== item.seat_id);
    booking.news = null;
    announce(say("remove.done", { place: placeName(item) }));
  });
}

/** @type {(booking: Booking, item: Item, ticketType: string) => void} */
export function setTicketType(booking, item, ticketType) {
  const work = checked(booking, () => booking.cart.setTicketType(item.id, ticketType).then(() => null));
  booking.act(`type ${item.id} ${ticketType}`, work);
}

/**
 * Runs `work`, and adds to its news whatever has made the basket cost other than the page had said.
 * @type {(booking: Booking, work: () => Promise<News | null>) => () => Promise<void>}
 */
const checked = (booking, work) => async () => {
  const { cart } = booking;
  const { code, items: before } = cart;
  const news = await work();
  /** @param {Item} item */
  const isAsShown = ({ id, category, ticket_type, amount, discount, fee }) => {
    if (before.some((old) => old.id === id && old.ticket_type === ticket_type)) return true;
    const listed = publicPrices(booking.show, category).find((price) => price.ticket_type === ticket_type);
    return listed?.amount === amount + discount && costOf(amount, booking.show.ticket_fee).fee === fee;
  };
  const lines = cart.items.every(isAsShown) ? [] : await booking.readShow({ withPlan: true }).catch(() => []);
  if (code && !cart.code) lines.push(say("promo.lost", { code }));
  if (news || lines.length) booking.news = withWarnings(news ?? { tone: "warn", lines: [] }, lines);
};
