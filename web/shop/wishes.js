// Getting a list of places into the cart: picks from the map, alternatives, or a basket that lapsed.

import { isProblem } from "../lib/api.js";
import { groupBy } from "../lib/group.js";
import { accessCode, noteRefusal } from "./access.js";
import { itemsOf } from "./contents.js";

/** @typedef {import("./cart.js").CartClient} CartClient */
/** @typedef {import("./news.js").Wish} Wish */
/** @typedef {import("./offer.js").Product} Product */
/** @typedef {import("../lib/types.js").Unavailable} Unavailable */

/**
 * Holds what the cart lacks of `wishes`, so after a lost answer it can simply be called again.
 * @param {CartClient} cart
 * @param {Product} product What they are all for.
 * @param {Wish[]} wishes
 * @returns {Promise<{ won: Wish[], lost: Wish[], alternatives: number[], obstacles: Unavailable[],
 *   stranded: number[] }>} With `stranded` seats, the lost ones were refused for leaving those alone.
 */
export async function holdWishes(cart, product, wishes) {
  const seat_ids = wishes.flatMap((wish) => wish.seat_id ?? []);
  const obstacles = product.dates ? await subscribe(cart, product, seat_ids) : [];
  const hasSeats = !product.dates && seat_ids.length > 0;
  const named = hasSeats ? await holdWhatIsLeft(cart, product, "holds", { seat_ids }) : null;
  const { alternatives = [], stranded = [] } = named ?? {};
  for (const [area_id, { length }] of groupBy(wishes, (wish) => wish.area_id)) {
    const quantity = length - itemsOf(product, cart.items).filter((item) => item.area_id === area_id).length;
    if (area_id && quantity > 0) await holdWhatIsLeft(cart, product, "holds/area", { area_id, quantity });
  }

  const unmatched = new Set(itemsOf(product, cart.items));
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
  return { won, lost, alternatives, obstacles, stranded };
}

/**
 * A package is held whole or not at all, so this asks again without each seat that is in the way, and gives those.
 * @type {(cart: CartClient, product: Product, seat_ids: number[]) => Promise<Unavailable[]>}
 */
async function subscribe(cart, product, seat_ids) {
  const { unavailable = [] } = await holdWhatIsLeft(cart, product, "holds/package", { seat_ids });
  const rest = seat_ids.filter((id) => !unavailable.some(({ seat_id }) => seat_id === id));
  if (rest.length === 0 || rest.length === seat_ids.length) return unavailable;
  return [...unavailable, ...(await subscribe(cart, product, rest))];
}

/**
 * A hold for which getting nothing is an outcome like any other.
 * @param {CartClient} cart
 * @param {Product} product
 * @param {Parameters<CartClient["hold"]>[1]} route
 * @param {object} body
 * @returns {Promise<{ held: number[], quantity: number, alternatives?: number[], unavailable?: Unavailable[],
 *   stranded?: number[] }>}
 */
export function holdWhatIsLeft(cart, product, route, body) {
  const code = accessCode(product);
  return cart.hold(product, route, body).catch((error) => {
    noteRefusal(product, code, error);
    if (!isProblem(error, "seats_unavailable", "single_seat_left")) throw error;
    const { alternatives, unavailable, stranded } = error.body;
    return { held: [], quantity: 0, alternatives, unavailable, stranded };
  });
}
