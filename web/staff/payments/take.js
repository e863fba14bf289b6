// Taking what is due on an order, in one go or in parts.

import { h } from "../../lib/dom.js";
import { dateTime, dotted, money } from "../../lib/format.js";
import { creditWarning, invoiceName, unpaidInvoice } from "../invoices/state.js";
import { beforeStart } from "../orders/deadline.js";
import { moneyHeld } from "../orders/state.js";
import { refresh } from "../router.js";
import { get } from "../session.js";
import { ask } from "../ui/dialog.js";
import { done, submit } from "../ui/form.js";
import { hint } from "../ui/layout.js";
import { methodName } from "../words.js";
import { portionFields } from "./portion.js";
import { isNotTaken, pay, sayNotTaken } from "./record.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("./record.js").Tender} Tender */

export const TAKE_FIRST = "Take the money first, then say how it was paid. A transfer counts once it has arrived.";

/** @type {(method: string, look?: string) => HTMLButtonElement} */
function methodButton(method, look = "") {
  const element = submit(methodName(method), look, method);
  // One dialog leads to the next, whose button must not catch the end of a double click.
  element.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  return element;
}

/** @param {string[]} usual The ways that stand out. */
export const methodButtons = (usual = ["cash", "terminal"]) => [
  // Enter presses a form's first button. It must not take a payment, so that one is disabled.
  h("button", { hidden: true, disabled: true }),
  ...["cash", "terminal", "transfer"].map((method) => methodButton(method, usual.includes(method) ? "primary" : "")),
];

export const compButton = () => methodButton("comp");

/** @type {(tender: Tender, currency: string) => string} "€20.00, cash" */
export const tenderText = ({ method, amount }, currency) =>
  `${money(method === "comp" ? 0 : amount, currency)}, ${methodName(method).toLowerCase()}`;

/** @type {(order: Order, zone: string | undefined) => string} */
export function dueText({ balance_due: due, currency, status, expires_at: deadline }, zone) {
  const by = status === "pending" && deadline ? ` by ${dateTime(deadline, zone)}` : "";
  return `${money(due, currency)} is due${by}.`;
}

/** @type {(order: Order) => Promise<Order | null>} For after a change, which a failed read must not seem to undo. */
export const readAgain = (order) => get(`/v1/orders/${order.id}`).catch(() => null);

/**
 * @param {Order} order
 * @param {Show} show The first that it has tickets for.
 * @param {string} [news] What has led here.
 */
export function askForPayment(order, show, news) {
  const { balance_due: due, currency } = order;
  const isPending = order.status === "pending";
  const deadline = (order.on_collection && order.expires_at) || beforeStart(show);
  const terms = { due, currency, deadline, zone: show.time_zone };
  // An invoice has named the date, which a part of the money leaves alone.
  const invoice = unpaidInvoice(order);
  const portion = portionFields(isPending && !invoice ? ["all", "split", "deposit"] : ["all", "part"], terms);
  const comp = isPending && order.donation === 0 && moneyHeld(order) === 0 && compButton();
  const ifComp = hint(comp && creditWarning(order) && "If you make it complimentary, a credit note will be issued.");
  if (comp) portion.element.addEventListener("input", () => (ifComp.hidden = comp.hidden = portion.kind() !== "all"));

  const content = [
    hint(dotted(`Order ${order.reference}`, order.buyer.name, invoice && invoiceName(invoice))),
    news && h("p", { class: "notice good" }, news),
    portion.element,
    h("p", {}, TAKE_FIRST),
    ifComp,
  ];
  ask(`Take ${money(due, currency)}`, content, [...methodButtons(invoice && ["transfer"]), comp], async (method) => {
    const tender = { method, ...portion.get() };
    try {
      await pay(order, tender);
    } catch (error) {
      if (!isNotTaken(error)) throw error;
      await refresh();
      return sayNotTaken(order, tender, error);
    }
    await afterPayment(order, show, tender, portion.kind() === "split");
  });
}

/** @type {(order: Order, show: Show, tender: Tender, isSplit: boolean) => Promise<void>} */
export async function afterPayment(order, show, tender, isSplit) {
  const taken = `Recorded: ${tenderText(tender, order.currency)}.`;
  // Another desk may have taken a part too.
  const now = await readAgain(order);
  if (!now) return done(taken);
  if (now.balance_due === 0) return done(now.status === "paid" ? `${taken} The order is paid.` : taken);
  if (!isSplit) return done(`${taken} ${dueText(now, show.time_zone)}`);
  await refresh();
  askForPayment(now, show, `${taken} Now take the rest.`);
}
