// An order's page, reached as /order#<token> from a mail, or as /order?id=<id> from the browser
// that made it.

import { byId } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { canStore } from "../lib/storage.js";
import { lostOffer, message, openShop, startPage } from "../shop/frame.js";
import { enteredShows, savedOrders } from "../shop/storage.js";
import { chooseMailLanguage } from "./mail-language.js";
import { OrderPage } from "./page.js";

const mailed = location.hash.slice(1).match(/^[\w.-]+/)?.[0];
const id = mailed?.split(".")[0] ?? new URLSearchParams(location.search).get("id") ?? "";
const credential = mailed ?? savedOrders.get()[id]?.token;

addEventListener("hashchange", () => location.reload());

/** @param {import("../lib/dom.js").Child} page Which also opens offline, where the waiting room's code is not kept. */
function withQueues(page) {
  if (enteredShows().length > 0) {
    import("../shop/room/strip.js").then(({ queueStrips }) => byId("main").prepend(queueStrips()), () => {});
  }
  return page;
}

async function render() {
  if (credential) return new OrderPage(id, credential).open().then(withQueues);
  const shop = await openShop();
  const advice = shop.sends_mail ? say("order-unknown.text-with-mail") : say("order-unknown.text");
  return message(say("order-unknown"), canStore ? advice : say("order-unknown.text-without-storage"), lostOffer());
}

startPage(render, async (locale) => credential && chooseMailLanguage(id, credential, locale));
