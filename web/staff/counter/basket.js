// The sale in hand: its tickets, its buyer and its payment.

import { isProblem, Problem } from "../../lib/api.js";
import { serverNow } from "../../lib/clock.js";
import { field, fill, h } from "../../lib/dom.js";
import { count, dotted, money, time } from "../../lib/format.js";
import { buyerFields, deadlineField, printLink } from "../orders/actions.js";
import { isNotTaken, pay, paymentButtons, sayNotRecorded, sayNotTaken } from "../orders/payment.js";
import { go } from "../router.js";
import { get } from "../session.js";
import { ask } from "../ui/dialog.js";
import { bodyOf, patchTo } from "../ui/edit.js";
import { button, form, invalid, NOTHING_TO_SAVE, submit } from "../ui/form.js";
import { card, hint, lines, link, row, stack, twoLines } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { methodName } from "../words.js";
import { toInstant, toWallClock } from "../zones.js";
import { itemLine, lapseNotice } from "./lines.js";
import { AlreadyOrdered } from "./sale.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */

const UNFINISHED = "The order was made, but its last step was not confirmed. Check its payment and its deadline here.";

/**
 * Opens an order whose last step failed, and says how it stands.
 * @type {(order: Order, way: string, error: Problem) => Promise<void>}
 */
async function showUnfinished(order, way, error) {
  const now = error.uncertain ? await get(`/v1/orders/${order.id}`).catch(() => null) : null;
  await go(`/orders/${order.id}`);
  if (isNotTaken(error)) sayNotTaken(order, way, error);
  else if (now?.status === "paid") toast("The answer was lost, but the order is paid.");
  else toast(UNFINISHED, "bad");
}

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
    NOTHING_TO_SAVE,
  );

  const promoBox = h(
    "details",
    { open: code.value !== "" },
    h("summary", { class: "small" }, "Add a promo code"),
    promo,
  );
  /** @type {(texts: string[], promoCode: string | null) => void} */
  const setBuyer = (texts, promoCode) => {
    buyer.forEach((part, index) => part.set(texts[index]));
    code.value = promoCode ?? "";
    promoBox.open = promoCode !== null;
  };

  /**
   * Checks out, then does `next` with the order. If that fails, the order's own screen takes over.
   * @param {string} way Of paying.
   * @param {(order: Order) => Promise<{ news: string, paid: boolean }>} next
   */
  const complete = async (way, next) => {
    if (code.value.trim() && !sale.cart?.promo_code) throw invalid("promo_code", "apply the promo code, or clear it");
    const total = money(sale.cart?.total ?? 0, show.currency);
    const order = await sale.checkOut(bodyOf(buyer)).catch((error) => {
      if (error instanceof AlreadyOrdered)
        return way === "later" ? toast(error.message, "bad") : sayNotRecorded(error.message, total, way);
      // `update` has said so, and has hidden the form that would.
      if (!isProblem(error, "cart_expired")) throw error;
    });
    if (!order) return;
    try {
      const { news, paid } = order.status === "paid" ? { news: "Nothing to pay", paid: true } : await next(order);
      const about = `${count(order.tickets.length, "ticket")} · order ${order.reference}`;
      fill(
        receipt,
        twoLines(h("strong", {}, news), about),
        row(paid && printLink(order), link(`/orders/${order.id}`, "Open order", "small")),
      );
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await showUnfinished(order, way, error);
    }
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
      await complete("later", async (order) => {
        await patchTo(`/v1/orders/${order.id}`)({ expires_at: until }, order);
        return { news: `Reserved until ${deadline.describe(deadline.get())}`, paid: false };
      });
    });
  };
  /** @param {string} method */
  const sell = (method) =>
    complete(method, async (order) => {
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
    { isEdited: () => buyer.some((part) => part.get()) },
  );
  const rest = h("div", { class: "stack checkout" }, promoBox, payment);

  const update = () => {
    const { cart } = sale;
    const hadItems = !rest.hidden;
    rest.hidden = sale.items.length === 0;
    if (!cart || rest.hidden) {
      const [{ lapsed }, typed] = [sale, buyer.map((part) => part.get())];
      // However a sale ends, the next one may be for somebody else.
      setBuyer([], null);
      if (!lapsed) return fill(items, hint("Pick seats on the map, or add them by number."));
      if (!hadItems) return;
      const notice = lapseNotice(sale, lapsed, () => setBuyer(typed, lapsed.promo_code));
      fill(items, notice);
      return notice.scrollIntoView({ block: "nearest" });
    }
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
        button("Clear sale", () => sale.clear(), "quiet small"),
      ),
    );
  };
  return { element: card("This sale", receipt, items, rest), update };
}
