// What staff do to an order, short of taking or refunding its money, editing its buyer and changing its tickets.

import { newKey } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { creditNotice } from "../invoices/state.js";
import { outcomeText, sharesOf } from "../payments/preview.js";
import { get } from "../session.js";
import { copyField } from "../ui/copy.js";
import { ask, dialog } from "../ui/dialog.js";
import { button, done, submit } from "../ui/form.js";
import { heading, hint, row } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { actOn } from "./act.js";
import { moneyHeld } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/** @param {Order} order */
export function askToCancel(order) {
  const shares = sharesOf(order, moneyHeld(order));
  const deposit = shares.length > 0 && `That leaves ${outcomeText({ waived: 0, shares }, order.currency)}.`;
  const content = [
    h("p", {}, `Its seats go back on sale.${order.renewal_of ? " The renewal counts as declined." : ""}`),
    deposit && h("p", { class: "notice" }, deposit),
    creditNotice(order),
  ];
  ask("Cancel this order?", content, submit("Cancel the order", "danger"), async () => {
    await actOn(order, "cancel");
    await done(`The order is cancelled.${deposit ? " Press Hand back when you return the deposit." : ""}`);
  });
}

/** @param {Order} order */
export async function resend(order) {
  // Sending leaves the order's version alone, so the usual key would allow it only once.
  await actOn(order, "resend", { unless_just_sent: true }, { key: newKey() });
  toast(`The tickets are on their way to ${order.buyer.email}.`);
}

/** @param {Order} order */
async function showLink(order) {
  const { url } = await get(`/v1/orders/${order.id}/link`);
  dialog("The buyer's link", (close) => [
    hint("Whoever has it can see the order, pay what is due and use the tickets."),
    copyField("Link", url),
    row(button("Done", close, "primary")),
  ]);
}

/** @param {Order} order */
export const linkButton = (order) => button("Get the link", () => showLink(order), "small");

/**
 * A real link, since browsers block a window that opens after a request. It leads by way of `printScreen`, as
 * another desk may replace the buyer's link at any time.
 * @param {Order} order
 * @param {boolean} isPaid Until it is, the buyer's page has no tickets.
 */
export function printLink(order, isPaid) {
  const [look, label] = isPaid ? ["primary", "Print tickets"] : ["small", "Print the order"];
  return h("a", { class: `button ${look}`, href: `#/orders/${order.id}/print`, target: "_blank" }, label);
}

/** @type {import("../router.js").Screen} */
export async function printScreen({ id }) {
  location.replace((await get(`/v1/orders/${id}/link`)).url);
  return [heading("Opening the order…")];
}
