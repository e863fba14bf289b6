// Getting a list of places into the cart: picks from the map, alternatives, or a basket that lapsed.

import { isProblem } from "../lib/api.js";
import { groupBy } from "../lib/group.js";

/** @typedef {import("./cart.js").CartClient} CartClient */
/** @typedef {import("./news.js").Wish} Wish */

/**
 * Holds what the cart lacks of `wishes`, so after a lost answer it can simply be called again.
 * @param {CartClient} cart
 * @param {Wish[]} wishes
 * @returns {Promise<{ won: Wish[], lost: Wish[], alternatives: number[] }>}
 */
export async function holdWishes(cart, wishes) {
  const seat_ids = wishes.flatMap((wish) => wish.seat_id ?? []);
  const { alternatives = [] } = seat_ids.length ? await holdWhatIsLeft(cart, "holds", { seat_ids }) : {};
  for (const [area_id, { length }] of groupBy(wishes, (wish) => wish.area_id)) {
    const quantity = length - cart.items.filter((item) => item.area_id === area_id).length;
    if (area_id && quantity > 0) await holdWhatIsLeft(cart, "holds/area", { area_id, quantity });
  }

  const unmatched = new Set(cart.items);
  const [won, lost] = /** @type {Wish[][]} */ ([[], []]);
  for (const wish of wishes) {
    const place = wish.seat_id ? "seat_id" : "area_id";
    const item = [...unmatched].find((it) => it[place] === wish[place]);
    (item ? won : lost).push(wish);
    if (!item) continue;
    unmatched.delete(item);
    if (!wish.ticket_type || wish.ticket_type === item.ticket_type) continue;
    // A type that is no longer sold leaves the usual price, and the buyer is told the new total.
    await cart.setTicketType(item.id, wish.ticket_type).catch((error) => {
      if (!isProblem(error, 403, 422)) throw error;
    });
  }
  return { won, lost, alternatives };
}

/**
 * A hold for which getting nothing is an outcome like any other.
 * @param {CartClient} cart
 * @param {Parameters<CartClient["hold"]>[0]} route
 * @param {object} body
 * @returns {Promise<{ held: number[], quantity: number, alternatives?: number[] }>}
 */
export function holdWhatIsLeft(cart, route, body) {
  return cart.hold(route, body).catch((error) => {
    if (!isProblem(error, "seats_unavailable")) throw error;
    return { held: [], quantity: 0, alternatives: error.body.alternatives };
  });
}
