// A basket that has ended by itself, and what of it can be offered again.

import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { whyNotOpen } from "./access.js";
import { contentsText, itemsOf, productIdOf } from "./contents.js";
import { placeNames } from "./news.js";
import { occasion } from "./offer.js";
import { hasEveryTurn } from "./room/passes.js";
import { savedTitles } from "./storage.js";

/** @type {(shopping: import("./shopping.js").Shopping) => Promise<import("./news.js").News | null>} */
export async function lapseNews({ cart, catalogue, product: own }) {
  const groups = groupBy(cart.lapsedItems, productIdOf);
  if (groups.size === 0) return null;
  const isOnlyOwn = groups.size === 1 && groups.has(own?.id ?? "");
  const lines = [say("time-ran-out")];
  /** @type {import("./news.js").Wish[]} */
  const wishes = [];
  let places = "";
  for (const [id, lapsed] of groups) {
    const product = catalogue.get(id);
    const items = whyNotOpen(product) ? [] : itemsOf(product, lapsed);
    if (items.length === 0) {
      lines.push(say("basket.not-again", { occasion: occasion(product) }));
      continue;
    }
    if (!hasEveryTurn(product)) {
      lines.push(say("room-refusal.lapsed", { occasion: occasion(product) }));
      continue;
    }
    places = placeNames(await catalogue.planOf(product), items);
    if (!isOnlyOwn) lines.push(say("place-at", { place: places, occasion: occasion(product) }));
    wishes.push(...items.map((item) => ({ ...item, productId: id })));
  }
  if (wishes.length === 0) return { tone: "warn", lines };
  const text = say("try-again-for", { places: isOnlyOwn ? places : contentsText(wishes) });
  return { tone: "warn", lines, offer: { text, wishes, lapsed: cart.total } };
}

/** @param {import("./shopping.js").Shopping} shopping Whether it offers again what a turn, now over, would allow. */
export const offersPastTurn = ({ news, catalogue }) =>
  news?.offer?.lapsed !== undefined && news.offer.wishes.some((wish) => !hasEveryTurn(catalogue.get(wish.productId)));

/**
 * A show that is deleted takes with it a cart that has no other, and then only its saved title is left.
 * @type {(shopping: import("./shopping.js").Shopping) => Promise<import("./news.js").News | null>}
 */
export async function vanishedNews({ cart, catalogue }) {
  const [show_id, other] = Object.keys(savedTitles.get());
  if (cart.current || !show_id || other) return null;
  await catalogue.read([{ show_id }], { again: true });
  const show = catalogue.get(show_id);
  savedTitles.clear();
  return show.isGone ? { tone: "warn", lines: [say("called-off.withdrawn", { occasion: occasion(show) })] } : null;
}
