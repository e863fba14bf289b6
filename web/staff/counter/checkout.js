// The ways in which a sale ends: paid, paid in part or reserved.

import { isProblem, Problem } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { dateTime, money } from "../../lib/format.js";
import { linkButton, printLink } from "../orders/actions.js";
import { beforeStart, newDeadline, setDeadline } from "../orders/deadline.js";
import { settleNow } from "../payments/late-news.js";
import { portionFields } from "../payments/portion.js";
import { isNotTaken, pay, sayNotRecorded, sayNotTaken } from "../payments/record.js";
import { afterPayment, dueText, methodButtons, TAKE_FIRST, tenderText } from "../payments/take.js";
import { Refusal } from "../refusals.js";
import { go } from "../router.js";
import { ask, isDialogOpen } from "../ui/dialog.js";
import { invalid, submit } from "../ui/form.js";
import { link, row, twoLines } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { contentsOf } from "./catalogue.js";
import { offerInvoice } from "./invoice.js";
import { AlreadyOrdered } from "./sale.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../payments/record.js").Tender} Tender */

const UNFINISHED = "The order was made, but its last step was not confirmed. Check its payment and its deadline here.";

/**
 * Opens an order whose last step failed, and says how it stands.
 * @type {(order: Order, tender: Tender | null, error: Problem) => Promise<void>}
 */
async function showUnfinished(order, tender, error) {
  await go(`/orders/${order.id}`);
  if (tender && isNotTaken(error)) return sayNotTaken(order, tender, error);
  await settleNow();
  if (!isDialogOpen()) toast(UNFINISHED, "bad");
}

/**
 * Gives what each of the counter's buttons does, by its value.
 * @param {Pick<import("./offers.js").Offer, "show" | "currency">} offer
 * @param {import("./sale.js").Sale} sale
 * @param {ReturnType<typeof import("./buyer.js").saleBuyer>} buyer
 * @param {HTMLElement} receipt Gets the outcome.
 */
export function checkout(offer, sale, buyer, receipt) {
  const { currency } = offer;
  /** The soonest of the sale's dates, by which it must be paid. */
  const firstShow = () => sale.catalogue.datesOf(sale.items)[0] ?? offer.show;
  const total = () => sale.cart?.total ?? 0;

  /** @type {(order: Order, news: string, isPaid: boolean) => void} */
  const showReceipt = (order, news, isPaid) =>
    fill(
      receipt,
      twoLines(h("strong", {}, news), `${contentsOf(order.tickets)} · order ${order.reference}`),
      row(printLink(order, isPaid), !isPaid && linkButton(order), link(`/orders/${order.id}`, "Open order", "small")),
    );

  /**
   * Checks out, then does `next` with the order. If that fails, the order's own screen takes over.
   * @param {Tender | null} tender
   * @param {(order: Order) => Promise<void>} next
   */
  const complete = async (tender, next) => {
    const order = await sale.checkOut(buyer.body()).catch((error) => {
      if (error instanceof AlreadyOrdered)
        return tender ? sayNotRecorded(error.message, tender, currency) : toast(error.message, "bad");
      // The basket has said so, and has hidden the form that would.
      if (!isProblem(error, "cart_expired")) throw error;
    });
    if (!order) return;
    try {
      if (order.status === "paid") showReceipt(order, "Nothing to pay", true);
      else await next(order);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await showUnfinished(order, tender, error);
    }
    sale.finish();
    receipt.focus();
  };

  /** @param {Tender} tender */
  const sell = (tender) =>
    complete(tender, async (order) => {
      await pay(order, tender);
      const [taken, rest] = [tenderText(tender, currency), order.balance_due - tender.amount];
      if (rest === 0) return showReceipt(order, `Sold: ${taken}`, true);
      if (tender.until) {
        const due = dueText({ ...order, balance_due: rest, expires_at: tender.until }, firstShow().time_zone);
        return showReceipt(order, `Deposit: ${taken}. ${due}`, false);
      }
      // Should the second part fail, the order's screen has all the ways on.
      await go(`/orders/${order.id}`);
      await afterPayment(order, firstShow(), tender, true);
    });

  const requireName = () => {
    if (!buyer.isNamed()) throw invalid("buyer/name", "give a name, so that the order can be found");
  };

  /** @type {(kind: "split" | "deposit", title: string) => void} */
  const askForPart = (kind, title) => {
    const show = firstShow();
    const terms = { due: total(), currency, deadline: beforeStart(show), zone: show.time_zone };
    const portion = portionFields([kind], terms);
    const content = [portion.element, h("p", {}, TAKE_FIRST)];
    ask(title, content, methodButtons(), async (method) => sell({ method, ...portion.get() }));
  };

  const reserve = () => {
    const zone = firstShow().time_zone;
    const deadline = newDeadline(beforeStart(firstShow()), zone);
    ask("Pay on collection", [deadline.element], submit("Reserve"), async () => {
      const until = deadline.get();
      await complete(null, async (order) => {
        await setDeadline(order, until);
        showReceipt(order, `Reserved until ${dateTime(until, zone)}`, false);
      });
    });
  };

  /** It is reserved first, as for collection, so that a dialog that is given up does not let the seats lapse. */
  const invoice = () => {
    const [until, zone] = [new Date(beforeStart(firstShow())).toISOString(), firstShow().time_zone];
    return complete(null, async (order) => {
      await setDeadline(order, until);
      await offerInvoice(order, until, zone);
    });
  };

  /** @param {string} way */
  return (way) => {
    const [withdrawn] = sale.catalogue.withdrawn(sale.items);
    if (withdrawn) throw new Refusal(`${sale.catalogue.whyWithdrawn(withdrawn)} Remove it from the sale first.`);
    if (["later", "deposit", "invoice"].includes(way)) requireName();
    if (way === "later") return reserve();
    if (way === "invoice") return invoice();
    if (way === "deposit") return askForPart(way, `Deposit on ${money(total(), currency)}`);
    if (way === "split") return askForPart(way, `First part of ${money(total(), currency)}`);
    if (way === "comp" && sale.cart?.donation)
      throw new Refusal("A sale with a donation cannot be complimentary. Remove the donation first.");
    return sell({ method: way, amount: total() });
  };
}
