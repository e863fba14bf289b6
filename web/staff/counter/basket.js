// The sale in hand: its tickets, its buyer and the ways to pay.

import { fill, h } from "../../lib/dom.js";
import { count, dotted, money, time } from "../../lib/format.js";
import { compButton, methodButtons, TAKE_FIRST } from "../payments/take.js";
import { button, form, submit } from "../ui/form.js";
import { card, hint, lines, stack } from "../ui/layout.js";
import { saleBuyer } from "./buyer.js";
import { checkout } from "./checkout.js";
import { extras } from "./extras.js";
import { donationLine, itemLine, lapseNotice } from "./lines.js";

/**
 * @param {import("../../lib/types.js").Show} show
 * @param {import("./sale.js").Sale} sale
 */
export function basket(show, sale) {
  const [items, receipt] = [stack(), h("div", { class: "notice good stack", tabindex: -1 })];
  const buyer = saleBuyer();
  const added = extras(sale, show.currency);
  /** @param {unknown[]} values */
  const setBuyer = (values) => {
    buyer.set(values);
    added.showSale();
  };

  const end = checkout(show, sale, buyer, receipt);
  const ways = [
    ...methodButtons(),
    submit("Split payment", "", "split"),
    submit("Deposit", "", "deposit"),
    submit("Pay on collection", "", "later"),
    compButton(),
  ];
  const payment = form(
    (way) => {
      added.ensureSent();
      buyer.check();
      return end(way);
    },
    [buyer.element, hint(`All are optional. ${TAKE_FIRST}`)],
    h("div", { class: "ways" }, ways),
    { isEdited: buyer.isNamed },
  );
  const rest = h("div", { class: "stack checkout" }, h("div", {}, added.elements), payment, buyer.history);

  const removeDonation = async () => {
    await sale.edit({ donation: 0 });
    added.showSale();
  };

  const update = () => {
    const { cart } = sale;
    const hadItems = !rest.hidden;
    rest.hidden = sale.items.length === 0;
    if (!cart || rest.hidden) {
      const [{ lapsed }, typed] = [sale, buyer.values()];
      // However a sale ends, the next one may be for somebody else.
      setBuyer([]);
      if (!lapsed) return fill(items, hint("Pick seats on the map, or add them by number."));
      if (!hadItems) return;
      const notice = lapseNotice(sale, lapsed, () => setBuyer(typed));
      fill(items, notice);
      return notice.scrollIntoView({ block: "nearest" });
    }
    fill(receipt);
    const kept = cart.expires_at && `Held until ${time(cart.expires_at, show.time_zone)}`;
    const donation = cart.donation > 0 ? [donationLine(cart, removeDonation)] : [];
    fill(
      items,
      lines([...cart.items.map((item) => itemLine(show, sale, item)), ...donation]),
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
