// The sale in hand: its tickets, its buyer and the ways to pay.

import { fill, h } from "../../lib/dom.js";
import { dateTime, dotted, money, time } from "../../lib/format.js";
import { compButton, methodButtons, TAKE_FIRST } from "../payments/take.js";
import { button, form, submit } from "../ui/form.js";
import { card, hint, lines, stack } from "../ui/layout.js";
import { saleBuyer } from "./buyer.js";
import { contentsOf } from "./catalogue.js";
import { checkout } from "./checkout.js";
import { countdown } from "./countdown.js";
import { extras } from "./extras.js";
import { groupedLines, withdrawnNotices } from "./groups.js";
import { donationLine, lapseNotice } from "./lines.js";

/**
 * @param {import("./offers.js").Offer} offer
 * @param {import("./sale.js").Sale} sale
 * @param {AbortSignal} signal
 */
export function basket({ show, currency, season }, sale, signal) {
  const [items, receipt] = [stack(), h("div", { class: "notice good stack", tabindex: -1 })];
  const stops = h("div", { class: "stack", hidden: true });
  const buyer = saleBuyer();
  const added = extras(sale, currency);
  const clock = countdown(signal);
  /** @param {unknown[]} values */
  const setBuyer = (values) => {
    buyer.set(values);
    added.showSale();
  };

  const offeredTo = sale.cart?.is_offer ? [null, sale.cart.buyer.email] : [];
  buyer.set(sale.buyerSoFar.length > 0 ? sale.buyerSoFar : offeredTo);
  const noteBuyer = () => sale.noteBuyer(buyer.values());
  signal.addEventListener("abort", noteBuyer);
  addEventListener("pagehide", noteBuyer, { signal });
  /** @param {string} path */
  const carryTo = (path) => {
    added.ensureSent();
    return sale.carryTo(path);
  };

  const end = checkout({ show, currency }, sale, buyer, receipt);
  const ways = [
    ...methodButtons(),
    submit("Split payment", "", "split"),
    submit("Deposit", "", "deposit"),
    compButton(),
    submit("Pay on collection", "", "later"),
    submit("Pay by invoice", "", "invoice"),
  ];
  const payment = form(
    (way) => {
      added.ensureSent();
      buyer.check();
      return end(way);
    },
    [buyer.element, hint(`All are optional. ${TAKE_FIRST}`)],
    h("div", { class: "ways" }, ways),
    { isEdited: () => buyer.isNamed() && !sale.isCarried },
  );
  const rest = h("div", { class: "stack checkout" }, h("div", {}, added.elements), payment, buyer.history);

  const removeDonation = async () => {
    await sale.edit({ donation: 0 });
    added.showSale();
  };

  const showStops = () => {
    const notices = withdrawnNotices(sale);
    // Drawn only when they change, so that a screen reader does not hear them again at every seat.
    if (notices.map((notice) => notice.textContent).join("") === stops.textContent) return;
    fill(stops, notices);
    stops.hidden = notices.length === 0;
    // The payment's refusal was about them.
    if (stops.hidden) payment.querySelector(":scope > [role=alert]")?.replaceChildren();
    else stops.scrollIntoView({ block: "nearest" });
  };

  const update = () => {
    showStops();
    const { cart } = sale;
    const hadItems = !rest.hidden;
    rest.hidden = sale.items.length === 0;
    if (!cart || rest.hidden) {
      const [{ lapsed }, typed] = [sale, buyer.values()];
      // However a sale ends, the next one may be for somebody else.
      setBuyer([]);
      const what = season ? "Pick the subscribers' seats on the map" : "Pick seats on the map";
      if (!lapsed) return fill(items, hint(`${what}, or add them by number.`));
      if (!hadItems) return;
      const notice = lapseNotice(sale, lapsed, () => setBuyer(typed));
      fill(items, notice);
      return notice.scrollIntoView({ block: "nearest" });
    }
    fill(receipt);
    const kept = cart.expires_at && `Held until ${(cart.is_offer ? dateTime : time)(cart.expires_at, show.time_zone)}`;
    clock.set(cart.expires_at);
    const scrollTop = items.querySelector(".sale-lines")?.scrollTop ?? 0;
    const list = h("div", { class: "stack sale-lines" }, groupedLines(sale, currency, carryTo));
    fill(
      items,
      cart.is_offer && offerNotice(cart),
      list,
      cart.donation > 0 && lines([donationLine(cart, removeDonation)]),
      !cart.is_offer && button("Add another show", () => carryTo("/counter"), "small sale-more"),
      h(
        "p",
        { class: "row spread total", role: "status" },
        h("span", {}, contentsOf(cart.items)),
        h("strong", {}, money(cart.total, currency)),
      ),
      h(
        "div",
        { class: "row spread" },
        hint(clock.element, " ", dotted(kept, cart.promo_code && `code ${cart.promo_code}`)),
        button(cart.is_offer ? "Decline the offer" : "Clear sale", () => sale.clear(), "quiet small"),
      ),
    );
    list.scrollTop = scrollTop;
  };
  return { element: card("This sale", receipt, stops, items, rest), update };
}

/** @param {import("../../lib/types.js").Cart} cart */
function offerNotice({ buyer }) {
  const rest = ` to ${buyer.email}. Selling it takes up the offer. No places can be added.`;
  return h("p", { class: "notice small" }, h("strong", {}, "This is a waiting-list offer"), rest);
}
