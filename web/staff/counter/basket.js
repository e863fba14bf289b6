// The sale in hand: its tickets, its buyer and its payment.

import { Problem } from "../../lib/api.js";
import { serverNow } from "../../lib/clock.js";
import { field, fill, h } from "../../lib/dom.js";
import { count, dotted, money, sameName, time } from "../../lib/format.js";
import { buyerFields, deadlineField, pay, paymentButtons, printLink } from "../orders/actions.js";
import { go } from "../router.js";
import { ask } from "../ui/dialog.js";
import { bodyOf, patchTo } from "../ui/edit.js";
import { button, explain, form, invalid, submit } from "../ui/form.js";
import { card, hint, lines, link, row, select, stack, twoLines } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { methodName } from "../words.js";
import { toInstant, toWallClock } from "../zones.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */

/**
 * @param {Show} show
 * @param {import("./sale.js").Sale} sale
 */
export function basket(show, sale) {
  const [items, receipt] = [stack(), h("div", { class: "notice good stack", tabindex: -1 })];
  const buyer = buyerFields();
  const code = h("input", { name: "promo_code", autocomplete: "off", value: sale.cart?.promo_code });
  const promo = form(
    () => sale.setPromoCode(code.value.trim() || null),
    [h("div", { class: "with-button" }, field("Promo code", code), submit("Apply", ""))],
    null,
  );

  const promoBox = h(
    "details",
    { open: code.value !== "" },
    h("summary", { class: "small" }, "Add a promo code"),
    promo,
  );
  const forgetBuyer = () => {
    for (const part of buyer) part.set("");
    code.value = "";
    promoBox.open = false;
  };

  /**
   * Checks out, then does `next` with the order. If that fails, the order's own screen takes over.
   * @param {(order: Order) => Promise<{ news: string, paid: boolean }>} next
   */
  const complete = async (next) => {
    if (code.value.trim() && !sale.cart?.promo_code) throw invalid("promo_code", "apply the promo code, or clear it");
    const order = await sale.checkOut(bodyOf(buyer));
    try {
      const { news, paid } = order.status === "paid" ? { news: "Nothing to pay", paid: true } : await next(order);
      const print = paid && (await printLink(order));
      const about = `${count(order.tickets.length, "ticket")} · order ${order.reference}`;
      fill(
        receipt,
        twoLines(h("strong", {}, news), about),
        row(print, link(`/orders/${order.id}`, "Open order", "small")),
      );
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      go(`/orders/${order.id}`);
      toast(`The order was made, but check its payment. ${explain(error)}`, "bad");
    }
    forgetBuyer();
    sale.finish();
    receipt.focus();
  };

  const reserve = () => {
    if (!buyer.some((part) => part.get())) throw invalid("buyer/name", "give a name, so that the order can be found");
    const deadline = deadlineField(show.time_zone);
    deadline.set(
      toWallClock(Math.max(Date.parse(show.starts_at) - 30 * 60_000, serverNow() + 30 * 60_000), show.time_zone),
    );
    ask("Pay on collection", [deadline.element], submit("Reserve"), async () => {
      const until = toInstant(deadline.get(), show.time_zone);
      if (Date.parse(until) <= serverNow()) throw invalid("expires_at", "must be in the future");
      await complete(async (order) => {
        await patchTo(`/v1/orders/${order.id}`)({ expires_at: until }, order);
        return { news: `Reserved until ${deadline.describe(deadline.get())}`, paid: false };
      });
    });
  };
  /** @param {string} method */
  const sell = (method) =>
    complete(async (order) => {
      await pay(order, method);
      const taken = money(method === "comp" ? 0 : order.total, order.currency);
      return { news: `Sold: ${taken}, ${methodName(method).toLowerCase()}`, paid: true };
    });

  // Enter presses a form's first button. It must not take a payment, so that one is disabled.
  const noDefault = h("button", { hidden: true, disabled: true });
  const ways = h("div", { class: "ways" }, noDefault, paymentButtons(), submit("Pay on collection", "", "later"));
  const payment = form(
    (way) => (way === "later" ? reserve() : sell(way)),
    [
      h(
        "div",
        { class: "grid pairs" },
        buyer.map((part) => part.element),
      ),
      hint("Both are optional. Take the money, then say how it was paid."),
    ],
    ways,
  );
  const rest = h("div", { class: "stack checkout" }, promoBox, payment);

  const update = () => {
    const { cart } = sale;
    rest.hidden = sale.items.length === 0;
    if (!cart || rest.hidden) return fill(items, hint("Pick seats on the map, or add them by number."));
    fill(receipt);
    const kept = cart.expires_at && `Held until ${time(cart.expires_at, show.time_zone)}`;
    fill(
      items,
      lines(cart.items.map((item) => itemLine(show, sale, item))),
      h(
        "p",
        { class: "row spread total", role: "status" },
        h("span", {}, count(cart.items.length, "ticket")),
        h("strong", {}, money(cart.total, show.currency)),
      ),
      h(
        "div",
        { class: "row spread" },
        hint(dotted(kept, cart.promo_code && `code ${cart.promo_code}`)),
        button("Clear sale", () => sale.clear().then(forgetBuyer), "quiet small"),
      ),
    );
  };
  return { element: card("This sale", receipt, items, rest), update };
}

/**
 * @param {Show} show
 * @param {import("./sale.js").Sale} sale
 * @param {import("../../lib/types.js").Item} item
 */
function itemLine(show, sale, item) {
  const types = show.prices
    .filter((price) => sameName(price.category, item.category))
    .map((price) => price.ticket_type);
  const onchange = () =>
    sale.setTicketType(item.id, type.value).catch((error) => {
      type.value = item.ticket_type;
      toast(explain(error), "bad");
    });
  const attributes = {
    value: item.ticket_type,
    onchange,
    "aria-label": `Ticket type: ${item.label}`,
    "data-key": item.id,
  };
  const type = select(
    types.map((name) => [name, name]),
    attributes,
  );
  return h(
    "div",
    { class: "item" },
    h("strong", {}, item.label),
    h("span", { class: "number" }, money(item.amount, show.currency)),
    types.length > 1 ? type : h("span", { class: "small muted" }, item.ticket_type),
    button("Remove", () => sale.release(item.id), "quiet small", item.label),
  );
}
