// Places whose access code was used up before the checkout. Another code can take them over.

import { h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { accessCode, checkCode, isPresale } from "./access.js";
import { releaseAll } from "./actions.js";
import { codeForm, whyRefused } from "./code-form.js";
import { itemsOf, productIdOf } from "./contents.js";
import { occasion } from "./offer.js";
import { holdWhatIsLeft } from "./wishes.js";

/** @typedef {import("./offer.js").Product} Product */
/** @typedef {import("./shopping.js").Shopping} Shopping */

/** @type {(shopping: Shopping, product: Product) => number[]} */
const seatsOf = ({ cart }, product) => itemsOf(product, cart.items).flatMap((item) => item.seat_id ?? []);

/** @type {(shopping: Shopping, product: Product) => boolean} Standing places cannot be named in a hold. */
const canKeep = (shopping, product) => isPresale(product) && seatsOf(shopping, product).length > 0;

/** @type {(shopping: Shopping, product: Product) => Promise<unknown>} Puts its places under its remembered code. */
function holdAgain(shopping, product) {
  const route = product.dates ? "holds/package" : "holds";
  return holdWhatIsLeft(shopping.cart, product, route, { seat_ids: seatsOf(shopping, product) });
}

/**
 * After a checkout that lacked a use of a code. The remembered one may be newer than the one that held the places.
 * @param {Shopping} shopping
 * @param {string} showId
 * @param {boolean} isRepeat
 * @returns {Promise<import("./news.js").News | null>} Null if the checkout can be tried again.
 */
export async function spentNews(shopping, showId, isRepeat) {
  const { cart, catalogue } = shopping;
  // The show may be in the basket by itself and in a package, each by its own code.
  const ids = new Set(cart.items.filter((item) => item.show_id === showId).map(productIdOf));
  const all = [...ids].map((id) => catalogue.get(id));
  await Promise.allSettled(all.filter(accessCode).map((product) => checkCode(product, accessCode(product) ?? "")));
  const refused = all.find((product) => !accessCode(product));
  if (!refused && !isRepeat) {
    for (const product of all) if (canKeep(shopping, product)) await holdAgain(shopping, product);
    return null;
  }
  const spent = refused ?? all.find((product) => !canKeep(shopping, product)) ?? all[0];
  const advice = canKeep(shopping, spent) ? say("access-code.spent-keep") : say("access-code.spent-remove");
  return { tone: "bad", lines: [say("access-code.spent", { occasion: occasion(spent) }), advice], spent };
}

/** @type {(shopping: Shopping, product: Product) => Promise<void>} Once a code has been accepted for it. */
export async function keepSpent(shopping, product) {
  if (shopping.news?.spent?.id !== product.id || !canKeep(shopping, product)) return;
  await shopping.act("keep", async () => {
    await holdAgain(shopping, product);
    shopping.news = { tone: "good", lines: [say("access-code.kept")] };
  });
}

/** @type {(shopping: Shopping, product: Product) => import("../lib/dom.js").Child} */
export function waysOn(shopping, product) {
  const entry = codeForm("spent-error", say("access-code.another"), (code) =>
    checkCode(product, code).then(
      () => keepSpent(shopping, product),
      (error) => entry.refuse(whyRefused(error, product)),
    ),
  );
  const onclick = () => {
    const items = shopping.cart.items.filter((item) => productIdOf(item) === product.id);
    const isShutOut = product.id === shopping.product?.id && !accessCode(product);
    releaseAll(shopping, items, isShutOut ? say("access-code.used-up") : undefined);
  };
  const keeping = canKeep(shopping, product) && h("div", { class: "presale" }, entry.elements);
  return [keeping, h("button", { class: keeping ? "" : "primary", onclick }, say("access-code.remove"))];
}
