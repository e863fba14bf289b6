// An order's page, reached as /order#<token> from a mail, or as /order?id=<id> from the browser
// that made it.

import { api, isProblem } from "../lib/api.js";
import { message, startPage } from "../shop/frame.js";
import { savedOrders } from "../shop/storage.js";
import { OrderPage } from "./page.js";

const mailed = location.hash.slice(1).match(/^[\w.-]+/)?.[0];
const id = mailed?.split(".")[0] ?? new URLSearchParams(location.search).get("id") ?? "";
const credential = mailed ?? savedOrders.get()[id]?.token;

addEventListener("hashchange", () => location.reload());

startPage(async (shop) => {
  if (!credential) {
    const elsewhere = shop.sends_mail ? "Open the link in your email, or use" : "Use";
    return message(
      "This browser does not know your order",
      `If you have paid, your order is safe. ${elsewhere} the browser that you booked with. The box office can also find it by your name.`,
    );
  }
  try {
    const link = await api("GET", `/v1/orders/${id}/link`, { credential });
    const page = new OrderPage(shop, id, link);
    await page.load();
    return page.element;
  } catch (error) {
    if (!isProblem(error, 401, 404)) throw error;
    return message(
      "This link does not open an order",
      "It may have been cut short, or replaced by a newer one. Look for our latest email, or ask the box office.",
    );
  }
});
