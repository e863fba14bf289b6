// What a buyer can do to their places.

import { isProblem } from "../lib/api.js";
import { announce } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { placeName } from "../lib/seat-names.js";
import { whyNotOpen } from "./access.js";
import { Booking } from "./booking.js";
import { contentsText, linesOf, productIdOf } from "./contents.js";
import { costOf } from "./cost.js";
import { mostPlaces } from "./limits.js";
import { hasList } from "./list/join.js";
import { holdNews, withWarnings } from "./news.js";
import { datesOf, publicPrices } from "./offer.js";
import { limitNews } from "./refusals.js";
import { reserveWishes } from "./reserving.js";
import { holdWhatIsLeft } from "./wishes.js";

/** @typedef {import("./shopping.js").Shopping} Shopping */
/** @typedef {import("./news.js").News} News */
/** @typedef {import("./news.js").Wish} Wish */
/** @typedef {import("../lib/types.js").Item} Item */

/** @type {(booking: Booking, seat: import("../lib/types.js").PlanSeat) => void} */
export function toggle(booking, seat) {
  const { cart, picks, product } = booking;
  const item = booking.onMap(cart.items).find(({ seat_id }) => seat_id === seat.id);
  if (item && productIdOf(item) === product.id) return void release(booking, item);
  if (!item && booking.reservedSeats.includes(seat)) return;
  const closed = whyNotOpen(product);
  const fullDate = dateWithoutRoom(booking, picks.length + 1);
  if (item) {
    const { title } = booking.catalogue.get(productIdOf(item));
    booking.news = { tone: "warn", lines: [say("in-subscription", { place: placeName(seat), title })] };
  } else if (closed) {
    booking.news = { tone: "warn", lines: [closed] };
  } else if (picks.includes(seat)) {
    booking.picks = picks.filter((other) => other !== seat);
    announce(say("remove.done", { place: placeName(seat) }));
  } else if (fullDate) {
    booking.news = limitNews(booking, fullDate);
  } else {
    booking.picks = [...picks, seat];
    announce(say("seat-picked", { place: placeName(seat), count: picks.length + 1 }));
  }
  booking.changed();
}

/** @type {(booking: Booking, more: number) => import("./offer.js").Product | undefined} */
const dateWithoutRoom = ({ cart, product }, more) =>
  datesOf(product).find((show) => more + cart.items.filter((it) => it.show_id === show.id).length > mostPlaces(show));

/** @type {(booking: Booking, more: number) => boolean} The server would say so only at checkout. */
function refuseOverBuyerLimit(booking, more) {
  const show = dateWithoutRoom(booking, more);
  if (show?.max_seats_per_buyer) booking.changed(limitNews(booking, show));
  return Boolean(show?.max_seats_per_buyer);
}

/** @param {Booking} booking */
export function reservePicks(booking) {
  if (refuseOverBuyerLimit(booking, booking.picks.length - booking.lostPicks.length)) return;
  reserve(booking, booking.picks.map((seat) => ({ seat_id: seat.id, productId: booking.product.id })));
}

/**
 * @param {Shopping} shopping
 * @param {Wish[]} wishes
 * @param {News["offer"]} [offer] That they come from: alternatives, or a basket that lapsed.
 */
export function reserve(shopping, wishes, offer) {
  const { cart } = shopping;
  const work = checked(shopping, async () => {
    const news = await reserveWishes(shopping, wishes);
    const own = wishes.filter((wish) => wish.productId === shopping.product?.id);
    unpick(shopping, [...own, ...(offer?.replaces ?? [])]);
    // They are still free, and the buyer may add the seat that they would leave.
    if (shopping instanceof Booking && news.refused?.length) {
      shopping.picks = [...shopping.picks, ...shopping.seats(news.refused.map((place) => place.seat_id))];
    }
    return news;
  });
  const compared = async () => {
    await work();
    const { news } = shopping;
    const [lapsed, currency] = [offer?.lapsed, cart.current?.currency];
    if (lapsed === undefined || lapsed === cart.total || !news || !currency) return;
    if (linesOf(cart.items).length < wishes.length) return;
    const [before, now] = [lapsed, cart.total].map((total) => money(total, currency));
    shopping.news = withWarnings(news, [say("total-changed", { before, now })]);
  };
  return shopping.act("reserve", compared, offer);
}

/** @type {(shopping: Shopping, places: import("./news.js").Place[]) => void} */
function unpick(shopping, places) {
  if (!(shopping instanceof Booking)) return;
  shopping.picks = shopping.picks.filter((seat) => !places.some((place) => place.seat_id === seat.id));
}

/** @type {(booking: Booking, wish: import("./list/join.js").Party) => void} */
export function reserveBest(booking, wish) {
  if (refuseOverBuyerLimit(booking, wish.quantity)) return;
  const work = checked(booking, async () => {
    const { cart, product } = booking;
    const route = product.dates ? "holds/package" : "holds/best-available";
    const { held } = await holdWhatIsLeft(cart, product, route, wish);
    if (held.length > 0) return holdNews(booking.plan, held.map((seat_id) => ({ seat_id })));
    const count = wish.quantity;
    const text = product.dates ? say("package.no-best-seats", { count }) : say("no-best-seats", { count });
    return { tone: "bad", lines: [text], unmet: hasList(product) ? wish : undefined };
  });
  booking.act("best", work);
}

/** @type {(booking: Booking, area_id: number, wanted: number) => void} */
export function reserveStanding(booking, area_id, wanted) {
  if (refuseOverBuyerLimit(booking, wanted)) return;
  const work = checked(booking, async () => {
    const { cart, product } = booking;
    const { quantity } = await holdWhatIsLeft(cart, product, "holds/area", { area_id, quantity: wanted });
    const places = Array(wanted).fill({ area_id });
    const news = holdNews(booking.plan, places.slice(0, quantity), places.slice(quantity));
    const category = booking.plan.areas.find(({ id }) => id === area_id)?.category;
    return quantity === 0 && hasList(product) ? { ...news, unmet: { quantity: wanted, category } } : news;
  });
  booking.act("standing", work);
}

/** @type {(shopping: Shopping, item: Item) => void} */
export function release(shopping, item) {
  const { cart } = shopping;
  // What an offer lets go of cannot be put back.
  const isOffer = cart.current?.is_offer;
  const isDeclining = isOffer && cart.items.length === 1;
  const place = placeName(item);
  const question = isDeclining ? say("list-offer.decline-confirm") : say("list-offer.remove", { place });
  if (isOffer && !confirm(question)) return;
  shopping.act(`release ${item.id}`, async () => {
    await (isDeclining ? cart.giveUp() : cart.release(item.id));
    if (productIdOf(item) === shopping.product?.id) unpick(shopping, [item]);
    shopping.news = null;
    announce(say("remove.done", { place }));
  });
}

/** @type {(shopping: Shopping, items: Item[], accessRefusal?: string) => Promise<void>} */
export function releaseAll(shopping, items, accessRefusal) {
  return shopping.act("release all", async () => {
    const lines = linesOf(items);
    await releaseEach(shopping.cart, lines);
    const done = say("called-off.removed", { contents: contentsText(lines) });
    shopping.news = { tone: "good", lines: [done], accessRefusal };
  });
}

/** @type {(cart: Shopping["cart"], items: Item[]) => Promise<void>} A seat between two others may go only after one. */
async function releaseEach(cart, items) {
  /** @type {Item[]} */
  const later = [];
  for (const item of items) {
    await cart.release(item.id).catch((error) => {
      if (!isProblem(error, "single_seat_left") || later.push(item) === items.length) throw error;
    });
  }
  if (later.length > 0) await releaseEach(cart, later);
}

/** @param {Shopping} shopping */
export function emptyBasket(shopping) {
  return shopping.act("empty", async () => {
    await shopping.cart.giveUp();
    shopping.news = { tone: "good", lines: [say("basket.emptied")] };
  });
}

/** @type {(shopping: Shopping, item: Item, ticketType: string) => void} */
export function setTicketType(shopping, item, ticketType) {
  const work = checked(shopping, () => shopping.cart.setTicketType(item.id, ticketType).then(() => null));
  shopping.act(`type ${item.id} ${ticketType}`, work);
}

/**
 * Runs `work`, and adds to its news whatever has made the basket cost other than the page had said.
 * @type {(shopping: Shopping, work: () => Promise<News | null>) => () => Promise<void>}
 */
const checked = (shopping, work) => async () => {
  const { cart, known } = shopping;
  const { code, items: before } = cart;
  const news = await work();
  /** @param {Item} line */
  const isAsShown = (line) => {
    const { id, category, ticket_type, amount, discount, fee } = line;
    const product = known.get(productIdOf(line));
    if (!product || before.some((old) => old.id === id && old.ticket_type === ticket_type)) return true;
    const listed = publicPrices(product, category).find((price) => price.ticket_type === ticket_type);
    return listed?.amount === amount + discount && costOf(amount, product.ticket_fee).fee === fee;
  };
  if (!linesOf(cart.items).every(isAsShown)) {
    shopping.catalogue.doubtPlans();
    await shopping.readProducts().catch(() => {});
  }
  const lines = shopping.changesSince(known);
  // A new cart takes a show's own code only once it has a place in that show.
  if (code && !cart.code && cart.items.length > 0) {
    await cart.setPromoCode(code).catch((error) => isProblem(error, 422, 429) || Promise.reject(error));
  }
  if (code && !cart.code) lines.push(say("promo.lost", { code }));
  if (news || lines.length) shopping.news = withWarnings(news ?? { tone: "warn", lines: [] }, lines);
};
