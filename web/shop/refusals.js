// Why the basket could not do something, naming the show where it could be any of several.

import { isProblem } from "../lib/api.js";
import { say } from "../lib/messages.js";
import { accessRefusal, whyNotOpen } from "./access.js";
import { explain } from "./frame.js";
import { occasion } from "./offer.js";

/** @typedef {import("./shopping.js").Shopping} Shopping */
/** @typedef {import("./news.js").News} News */

/** @type {(shopping: Shopping, show: import("./offer.js").Product) => News} */
export function limitNews({ cart, product }, show) {
  const count = show.max_seats_per_cart;
  const isPlain = show.id === product?.id && cart.items.every((item) => item.show_id === show.id);
  const text = isPlain ? say("cart-limit", { count }) : say("basket.limit", { count, occasion: occasion(show) });
  return { tone: "warn", lines: [text], offer: undefined };
}

/** @type {(shopping: Shopping, error: unknown) => News} Once the cart and its shows have been read again. */
export function refusalNews(shopping, error) {
  const { cart, catalogue, product } = shopping;
  /** @type {(text: string) => News} Trying again would not help. */
  const final = (text) => ({ tone: "warn", lines: [text], offer: undefined });
  if (isProblem(error, 409, 422)) {
    const [{ code, body }, reason] = [error, error.errors[0]?.reason];
    const aboutCode = accessRefusal(error, product?.time_zone);
    if (aboutCode) return { ...final(aboutCode), accessRefusal: aboutCode };
    if (reason === "cart_full") return final(say("basket.full"));
    if (code === "cart_limit") return limitNews(shopping, catalogue.get(body.show_id));
    if (reason === "currencies_differ" && product && cart.current && product.currency !== cart.current.currency) {
      return final(say("basket.currency", { currency: product.currency, other: cart.current.currency }));
    }
    if (code === "not_on_sale") {
      if (shopping.cancelledItems.some((item) => item.show_id === body.show_id)) return final(say("called-off.first"));
      const why = product?.dates && whyNotOpen(product);
      if (why) return final(why);
    }
  }
  return { tone: "bad", lines: [explain(error)] };
}
