// An order's page, reached as /order#<token> from a mail, or as /order?id=<id> from the browser
// that made it.

import { say } from "../lib/messages.js";
import { canStore } from "../lib/storage.js";
import { lostOffer, message, openShop, startPage } from "../shop/frame.js";
import { savedOrders } from "../shop/storage.js";
import { chooseMailLanguage } from "./mail-language.js";
import { OrderPage } from "./page.js";

const mailed = location.hash.slice(1).match(/^[\w.-]+/)?.[0];
const id = mailed?.split(".")[0] ?? new URLSearchParams(location.search).get("id") ?? "";
const credential = mailed ?? savedOrders.get()[id]?.token;

addEventListener("hashchange", () => location.reload());

async function render() {
  if (credential) return new OrderPage(id, credential).open();
  const shop = await openShop();
  const advice = shop.sends_mail ? say("order-unknown.text-with-mail") : say("order-unknown.text");
  return message(say("order-unknown"), canStore ? advice : say("order-unknown.text-without-storage"), lostOffer());
}

startPage(render, async (locale) => credential && chooseMailLanguage(id, credential, locale));
