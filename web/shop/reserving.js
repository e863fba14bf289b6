// Reserving places for one product or for several, and saying what came of it.

import { isProblem } from "../lib/api.js";
import { sameName } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { mostPlaces } from "./limits.js";
import { holdNews, placeNames } from "./news.js";
import { occasion } from "./offer.js";
import { roomRefusal } from "./room/refusals.js";
import { holdWishes } from "./wishes.js";

/** @typedef {import("./news.js").News} News */
/** @typedef {import("./news.js").Wish} Wish */
/** @typedef {import("../lib/types.js").Plan} Plan */

/** @type {(shopping: import("./shopping.js").Shopping, wishes: Wish[]) => Promise<News>} */
export async function reserveWishes({ cart, catalogue, product: own }, wishes) {
  const groups = groupBy(wishes, (wish) => wish.productId);
  const [lines, offeredNames] = /** @type {string[][]} */ ([[], []]);
  const [allWon, offered, refused] = /** @type {Wish[][]} */ ([[], [], []]);
  for (const [id, wanted] of groups) {
    const product = catalogue.get(id);
    /** @param {string} place */
    const located = (place) =>
      groups.size === 1 && id === own?.id ? place : say("place-at", { place, occasion: occasion(product) });
    try {
      const plan = await catalogue.planOf(product);
      const { won, lost, alternatives, obstacles, stranded } = await holdWishes(cart, product, wanted);
      const others = inPlaceOf(plan, lost, alternatives).map((wish) => ({ ...wish, productId: id }));
      const untidy = lost.filter((wish) => wish.seat_id && stranded.length > 0);
      const explained = new Set([...obstacles, ...untidy].map(({ seat_id }) => seat_id));
      const unexplained = lost.filter((wish) => !explained.has(wish.seat_id));
      if (won.length + unexplained.length > 0) lines.push(...holdNews(plan, won, unexplained, others, located).lines);
      for (const { seat_id, reason, show_id = "" } of obstacles) {
        const values = { seats: placeNames(plan, [{ seat_id }]), occasion: occasion(catalogue.get(show_id)) };
        lines.push(reason === "missing" ? say("seat-in-the-way.missing", values) : say("seat-in-the-way", values));
      }
      if (stranded.length > 0) {
        const seats = located(placeNames(plan, stranded.map((seat_id) => ({ seat_id }))));
        const count = stranded.length;
        const held = cart.items.filter((item) => item.show_id === id).length;
        const canAdd = held + untidy.length + count <= mostPlaces(product);
        lines.push(canAdd ? say("single-seat", { seats, count }) : say("single-seat.at-limit", { seats, count }));
      }
      if (id === own?.id) refused.push(...untidy);
      if (others.length > 0) offeredNames.push(located(placeNames(plan, others)));
      allWon.push(...won);
      offered.push(...others);
    } catch (error) {
      // One show that has gone off sale must not cost the buyer the others.
      const room = roomRefusal(error);
      if (groups.size === 1 || !(room || isProblem(error, "not_on_sale", 404, 422))) throw error;
      lines.push(say("basket.not-again", { occasion: occasion(product) }), ...(room ? [room] : []));
    }
  }
  const text = say("take-alternatives", { seats: offeredNames.join("; ") });
  const offer = offered.length > 0 ? { text, wishes: offered, replaces: refused } : undefined;
  const tone = allWon.length === wishes.length ? "good" : "warn";
  return { tone, lines, offer, refused, won: allWon.filter((wish) => wish.productId === own?.id) };
}

/**
 * Each alternative gets the ticket type of a lost seat of its category.
 * @type {(plan: Plan, lost: Wish[], alternatives: number[]) => import("./news.js").Place[]}
 */
function inPlaceOf(plan, lost, alternatives) {
  const categoryOf = (/** @type {unknown} */ id) => plan.seats.find((seat) => seat.id === id)?.category ?? "";
  const unmatched = new Set(lost);
  return alternatives.map((id) => {
    const wish = [...unmatched].find(({ seat_id }) => sameName(categoryOf(seat_id), categoryOf(id)));
    if (wish) unmatched.delete(wish);
    return { seat_id: id, ticket_type: wish?.ticket_type };
  });
}
