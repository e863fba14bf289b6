// Invoicing what an order has not been invoiced for.

import { isProblem } from "../../lib/api.js";
import { serverNow } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { dateTime, dotted, list, money } from "../../lib/format.js";
import { beforeStart, newDeadline } from "../orders/deadline.js";
import { readShows } from "../orders/dates.js";
import { showsOf } from "../orders/state.js";
import { get, getAll, isAdmin, postOnce, session } from "../session.js";
import { isComing } from "../shows/data.js";
import { asSeenBy } from "../ui/as-seen.js";
import { ask } from "../ui/dialog.js";
import { checkField, textField } from "../ui/fields.js";
import { invalid, submit } from "../ui/form.js";
import { hint, stack } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { addDays, toInstant, toWallClock } from "../zones.js";
import { amountToInvoice, invoiceName, lastInvoice } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Show} Show */

const DAYS_TO_PAY = 14;

/** A deposit or a new phone number is no reason to type the address again. */
const asCharged = asSeenBy((/** @type {Order} */ { status, lines, invoices }) => [status, lines, invoices]);

/**
 * Opens the dialog, and fails if the order cannot be read.
 * @param {Order} order It is read again, so an old copy will do.
 * @param {() => unknown} done Called once the order is invoiced, or turns out to need no invoice.
 */
export async function issueInvoice(order, done) {
  const path = `/v1/orders/${order.id}`;
  const [now, issued, profile] = await Promise.all([get(path), getAll(`${path}/invoices`), get("/v1/shop/profile")]);
  if (amountToInvoice(now) === 0) return sayNothingLeft(now, done);
  askToIssue(now, showsOf(now, await readShows(now)), issued.at(-1)?.billing_address, profile, done);
}

/** @type {(order: Order, done: () => unknown) => Promise<void>} */
async function sayNothingLeft(order, done) {
  const last = lastInvoice(order);
  await done();
  toast(last ? `${invoiceName(last)} is issued already. No other was made.` : "There is nothing to invoice.", "warn");
}

/**
 * @param {Order} order
 * @param {Show[]} shows Soonest first.
 * @param {string | undefined} lastAddress
 * @param {import("../../lib/types.js").Profile} profile
 * @param {() => unknown} done
 */
function askToIssue(order, shows, lastAddress, profile, done) {
  const attributes = { rows: 4, maxlength: 1000, required: true, hint: "With the name, as it is to be printed." };
  const address = textField("billing_address", "Billing address", attributes);
  address.set(lastAddress ?? (order.buyer.name && `${order.buyer.name}\n`));
  const due = order.balance_due > 0 && dueField(order, shows);
  const { email } = order.buyer;
  const mail = session.sendsMail && email !== null && checkField("tell_buyer", `Email the invoice's link to ${email}`);
  if (mail) mail.set(true);
  const content = [
    hint(dotted(`Order ${order.reference}`, order.buyer.name, !due && "Paid, so nothing is due")),
    profileWarning(profile, Boolean(due)),
    address.element,
    due && due.element,
    mail && mail.element,
    h("p", {}, "An invoice cannot be changed once it is issued. A later refund or cancellation issues a credit note."),
  ];
  const path = `/v1/orders/${order.id}`;
  ask(`Invoice ${money(amountToInvoice(order), order.currency)}`, content, submit("Issue the invoice"), async () => {
    if (!address.get()) throw invalid("billing_address", "must not be empty");
    const body = { billing_address: address.get(), due_at: due ? due.get() : null, tell_buyer: mail && mail.get() };
    let invoice;
    try {
      invoice = await asCharged(order, (ifMatch) => postOnce(`${path}/invoices`, order, body, { ifMatch }));
    } catch (error) {
      // Another desk got there first, or an attempt of this one whose answer was lost.
      const now = isProblem(error, "idempotency_key_reused", "nothing_to_invoice", 412) && (await get(path));
      if (!now || lastInvoice(now)?.id === lastInvoice(order)?.id) throw error;
      return sayNothingLeft(now, done);
    }
    await done();
    toast(`${invoiceName(invoice)} is issued${body.tell_buyer ? `, and its link is on its way to ${email}` : ""}.`);
  });
}

/** @type {(order: Order, shows: Show[]) => { element: HTMLElement, get: () => string }} */
function dueField(order, shows) {
  const zone = shows[0]?.time_zone;
  const today = toWallClock(serverNow(), zone).slice(0, 10);
  const usual = Date.parse(toInstant(`${addDays(today, DAYS_TO_PAY)}T23:59`, zone));
  if (order.status !== "pending") return newDeadline(usual, zone, "Due by", "The tickets admit in the meantime.");

  const first = shows.find(isComing);
  const agreed = order.on_collection && order.expires_at ? `, in place of ${dateTime(order.expires_at, zone)}` : "";
  const about = `This becomes the order's deadline${agreed}. If it is unpaid then, the seats go back on sale.`;
  const { element, get } = newDeadline(first ? Math.min(usual, beforeStart(first)) : usual, zone, "Due by", about);
  const warning = h("p", { class: "notice warn", role: "status" });
  element.addEventListener("input", ({ target }) => {
    const typed = /** @type {HTMLInputElement} */ (target).value;
    const isLate = first && typed > toWallClock(first.starts_at, zone);
    fill(warning, isLate && "That is after the first show begins, and the tickets come only with the last payment.");
  });
  return { element: stack(element, warning), get };
}

/** @type {(profile: import("../../lib/types.js").Profile, isDue: boolean) => HTMLElement | false} */
function profileWarning(profile, isDue) {
  const missing = [
    !(profile.legal_name ?? profile.name) && "name",
    !profile.address && "address",
    isDue && !profile.payment_details && "payment details",
  ].flatMap((part) => part || []);
  const text = `The invoice will lack the venue's ${list(missing)}.`;
  const advice = `${isAdmin() ? "Fill" : "An admin can fill"} that in first, under Settings, Venue.`;
  return missing.length > 0 && h("p", { class: "notice warn" }, `${text} ${advice}`);
}
