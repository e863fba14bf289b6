// The basket on a page of its own, and the way to it from pages that have none.

import { serverNow } from "../lib/clock.js";
import { fill, h } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { say } from "../lib/messages.js";
import { basket } from "./basket.js";
import { CartClient } from "./cart.js";
import { Catalogue } from "./catalogue.js";
import { contentsText, linesOf } from "./contents.js";
import { Countdown } from "./countdown.js";
import { setTitle } from "./frame.js";
import { REREAD_MS, Shopping } from "./shopping.js";

/** For so long, whoever was still browsing is told that their time ran out. */
const LAPSE_TOLD_MS = 30 * 60_000;

export async function basketPage() {
  const shopping = new Shopping(new Catalogue());
  await shopping.readCart();
  keepFresh(() => shopping.refresh(), { everyMs: REREAD_MS });
  setTitle(say("basket"));
  return h("div", { class: "stack basket-page" }, h("h1", {}, say("basket")), basket(shopping).element);
}

/** Hidden without a basket. It does not fail, as the page can do without it. */
export async function waitingBasket() {
  const cart = new CartClient();
  const countdown = new Countdown(() => readNow());
  const text = h("strong");
  const link = h("a", { class: "button primary small", href: "/?basket" }, say("basket.open"));
  const element = h("aside", { class: "waiting row", "aria-label": say("basket"), hidden: true });
  fill(element, h("p", {}, text, " ", countdown.element), link);
  const read = async () => {
    await cart.refresh();
    const endedAt = Date.parse((cart.order ?? cart.current)?.expires_at ?? "");
    const hasJustLapsed = cart.lapsedItems.length > 0 && serverNow() - endedAt < LAPSE_TOLD_MS;
    const contents = contentsText(linesOf(cart.items));
    fill(text, hasJustLapsed ? say("basket.lapsed") : say("basket.waiting", { contents }));
    countdown.set(cart.deadline, undefined);
    element.hidden = cart.items.length === 0 && !hasJustLapsed;
  };
  const readNow = keepFresh(read, { everyMs: REREAD_MS });
  await readNow();
  return element;
}
