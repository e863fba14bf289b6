// What staff do to an order, short of taking or refunding its money and moving or reissuing its tickets.

import { newKey } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { sameName } from "../../lib/format.js";
import { outcomeText, sharesOf } from "../payments/preview.js";
import { get, post } from "../session.js";
import { copyField } from "../ui/copy.js";
import { ask, dialog } from "../ui/dialog.js";
import { editInDialog, patchTo } from "../ui/edit.js";
import { textField } from "../ui/fields.js";
import { button, done, submit } from "../ui/form.js";
import { heading, hint, row } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { actOn } from "./act.js";
import { askToReissue } from "./reissue.js";
import { moneyHeld, validTickets } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/** @param {Order} order */
const pathOf = (order) => `/v1/orders/${order.id}`;

export const buyerFields = () => [
  textField("buyer/name", "Name", { maxlength: 200 }),
  textField("buyer/email", "Email", { inputmode: "email", autocapitalize: "none", maxlength: 254 }),
];

/** @type {(order: Order, zone: string | undefined) => void} */
export function editBuyer(order, zone) {
  /** @type {Set<string | null>} Another desk, or a save whose answer was lost, may have put more in between. */
  const addresses = new Set();
  /** @type {import("../ui/edit.js").Edit["save"]} */
  const save = (changes, seen) => {
    addresses.add(seen.buyer.email);
    return patchTo(pathOf(order))(changes, seen);
  };
  /** @type {(news: string, saved: Order) => Promise<void>} */
  const onSaved = async (news, saved) => {
    await done(news);
    const replaced = [...addresses].filter((address) => address && !sameName(address, saved.buyer.email ?? ""));
    if (replaced.length === 0 || validTickets(saved).length === 0) return;
    askToReissue(saved, zone, `Whoever reads mail to ${replaced.join(" or ")} can still open and use these tickets.`);
  };
  editInDialog("Edit buyer", { resource: order, fields: buyerFields(), save, onSaved });
}

/** @param {Order} order */
export function askToCancel(order) {
  const shares = sharesOf(order, moneyHeld(order));
  const deposit = shares.length > 0 && `That leaves ${outcomeText({ waived: 0, shares }, order.currency)}.`;
  const content = [h("p", {}, "Its seats go back on sale."), deposit && h("p", { class: "notice" }, deposit)];
  ask("Cancel this order?", content, submit("Cancel the order", "danger"), async () => {
    await actOn(order, "cancel");
    await done(`The order is cancelled.${deposit ? " Press Hand back when you return the deposit." : ""}`);
  });
}

/** @param {Order} order */
export function askToErase(order) {
  const text = `The name, the email address, the reasons for refunds and the metadata that other programs keep on
    the order go for good. Tickets and amounts stay.`;
  ask("Erase the buyer's details?", [h("p", {}, text)], submit("Erase", "danger"), async () => {
    await post(`${pathOf(order)}/erase`);
    await done("The buyer's details are erased.");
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
  const { url } = await get(`${pathOf(order)}/link`);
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
