// Why the basket could not do something, naming the show where it could be any of several.

import { isProblem } from "../lib/api.js";
import { say } from "../lib/messages.js";
import { accessRefusal, whyNotOpen } from "./access.js";
import { explain } from "./frame.js";
import { datesOf, occasion } from "./offer.js";
import { roomRefusal } from "./room/refusals.js";

/** @typedef {import("./shopping.js").Shopping} Shopping */
/** @typedef {import("./news.js").News} News */

/** @type {(shopping: Shopping, show: import("./offer.js").Product) => News} */
export function limitNews({ cart, product }, show) {
  const { max_seats_per_cart: count, max_seats_per_buyer: inAll } = show;
  const isPlain = show.id === product?.id && cart.items.every((item) => item.show_id === show.id);
  const text = isPlain ? say("cart-limit", { count }) : say("basket.limit", { count, occasion: occasion(show) });
  const lines = inAll && inAll <= count ? [] : [text];
  if (inAll) lines.push(isPlain ? say("buyer-limit", { count: inAll }) : buyerLimitOf(show));
  return { tone: "warn", lines, offer: undefined };
}

/** @param {import("./offer.js").Product} show */
const buyerLimitOf = (show) =>
  say("buyer-limit.named", { count: show.max_seats_per_buyer ?? 0, occasion: occasion(show) });

/** @type {(shopping: Shopping, error: unknown) => News} Once the cart and its shows have been read again. */
export function refusalNews(shopping, error) {
  const { cart, catalogue, product } = shopping;
  /** @type {(text: string) => News} Trying again would not help. */
  const final = (text) => ({ tone: "warn", lines: [text], offer: undefined });
  const room = roomRefusal(error);
  if (room) return { tone: "warn", lines: [room] };
  // The code is also that of too many requests, so the words must fit both.
  const [cap] = product ? datesOf(product).flatMap((show) => show.max_unpaid_per_address ?? []) : [];
  if (cap && isProblem(error, "rate_limited")) return { tone: "bad", lines: [say("unpaid-limit", { count: cap })] };
  if (isProblem(error, 409, 422)) {
    const [{ code, body }, reason] = [error, error.errors[0]?.reason];
    const aboutCode = accessRefusal(error, product?.time_zone);
    if (aboutCode) return { ...final(aboutCode), accessRefusal: aboutCode };
    if (reason === "cart_full") return final(say("basket.full"));
    if (code === "cart_limit") return limitNews(shopping, catalogue.get(body.show_id));
    if (code === "buyer_limit") {
      return { tone: "bad", lines: [buyerLimitOf(catalogue.get(body.show_id)), say("buyer-limit.passed")] };
    }
    if (code === "single_seat_left") return final(say("single-seat.between"));
    if (code === "waiting_list_first") return { tone: "warn", lines: [say("list-first")] };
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
