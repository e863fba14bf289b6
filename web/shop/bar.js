// On a phone the tickets are below the map, so a bar keeps the next step in sight.

import { fill, h } from "../lib/dom.js";
import { money } from "../lib/format.js";
import { say, sayEach } from "../lib/messages.js";
import { contentsText, linesOf } from "./contents.js";
import { sum } from "./cost.js";
import { costOfPick, reserveButton } from "./lines.js";

/** @typedef {import("./booking.js").Booking} Booking */

/** @type {(booking: Booking, basket: { element: HTMLElement, focus: () => void }) => HTMLElement} */
export function bar(booking, basket) {
  const element = h("div", { class: "bar row spread" });
  const update = () => fill(element, content(booking, basket.focus));
  booking.addEventListener("change", update);
  update();
  new IntersectionObserver(([entry]) => element.classList.toggle("over-basket", entry.isIntersecting), {
    rootMargin: "0px 0px -160px",
  }).observe(basket.element);
  return element;
}

/** @type {(booking: Booking, toBasket: () => void) => import("../lib/dom.js").Child} */
function content(booking, toBasket) {
  const { cart, lostPicks, product } = booking;
  const picks = booking.picks.filter((seat) => !lostPicks.includes(seat));
  const package_id = product.dates ? product.id : null;
  const costs = [...linesOf(cart.items), ...picks.map((seat) => ({ ...costOfPick(booking, seat), package_id }))];
  if (costs.length === 0) return null;
  const { currency } = (cart.items.length > 0 && cart.current) || product;
  const gift = cart.current?.currency === currency ? cart.donation : 0;
  const fees = sum(costs, ({ fee }) => fee);
  const total = money(sum(costs, ({ amount }) => amount) + fees + gift, currency);
  const [feeText, donation] = [fees, gift].map((amount) => money(amount, currency, { short: true }));
  const includes = sayEach("total-includes", { fees: feeText, donation });
  const extras = gift > 0 ? includes[fees > 0 ? "both" : "donation"] : fees > 0 && includes.fees;
  return [
    h(
      "p",
      {},
      h("strong", {}, say("total-for", { total, contents: contentsText(costs) })),
      extras && h("span", { class: "muted split" }, extras),
    ),
    picks.length ? reserveButton(booking, "") : h("button", { class: "primary", onclick: toBasket }, say("check-out")),
  ];
}
