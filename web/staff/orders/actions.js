// What staff do to an order, short of refunding it and moving or reissuing its tickets.

import { newKey } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { money } from "../../lib/format.js";
import { get, post, postOnce } from "../session.js";
import { copyField } from "../ui/copy.js";
import { ask, dialog } from "../ui/dialog.js";
import { editInDialog, patchTo } from "../ui/edit.js";
import { textField, timeField } from "../ui/fields.js";
import { button, done, submit } from "../ui/form.js";
import { hint, row } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { methodName } from "../words.js";
import { toInstant, toWallClock } from "../zones.js";
import { actOn } from "./act.js";

/** @typedef {import("../../lib/types.js").Order} Order */

const SAME_PRESS_MS = 5000;

/** @param {Order} order */
const pathOf = (order) => `/v1/orders/${order.id}`;

export const buyerFields = () => [
  textField("buyer/name", "Name", { maxlength: 200 }),
  textField("buyer/email", "Email", { inputmode: "email", autocapitalize: "none", maxlength: 254 }),
];

/** @type {(order: Order, method: string) => Promise<unknown>} */
export const pay = (order, method) => postOnce(`${pathOf(order)}/payments`, order, { method });

export const paymentButtons = () =>
  ["cash", "terminal", "comp"].map((method) => submit(methodName(method), method === "comp" ? "" : "primary", method));

/** @param {Order} order */
export function askForPayment(order) {
  const about = h("p", {}, "Take the money first, then say how it was paid. Complimentary makes the tickets free.");
  ask(`Take ${money(order.total, order.currency)}`, [about], paymentButtons(), async (method) => {
    await pay(order, method);
    await done("The order is paid.");
  });
}

/** @param {Order} order */
export function editBuyer(order) {
  editInDialog("Edit buyer", { resource: order, fields: buyerFields(), save: patchTo(pathOf(order)) });
}

/**
 * @param {string | undefined} zone
 * @returns {import("../ui/fields.js").Field}
 */
export function deadlineField(zone) {
  const about = "If it is still unpaid then, the seats go back on sale.";
  const field = timeField("expires_at", "Keep the seats until", { required: true, hint: about });
  return { ...field, adapt: (instant) => toWallClock(instant, zone) };
}

/** @type {(order: Order, zone: string | undefined) => void} */
export function editDeadline(order, zone) {
  editInDialog("Change deadline", {
    resource: order,
    fields: [deadlineField(zone)],
    save: ({ expires_at: until }, seen) =>
      patchTo(pathOf(order))(until ? { expires_at: toInstant(until, zone) } : {}, seen),
  });
}

/** @param {Order} order */
export function askToCancel(order) {
  ask(
    "Cancel this order?",
    [h("p", {}, "Its seats go back on sale.")],
    submit("Cancel the order", "danger"),
    async () => {
      await actOn(order, "cancel");
      await done("The order is cancelled.");
    },
  );
}

/** @param {Order} order */
export function askToErase(order) {
  const text = "The name, the email address and the reasons for refunds go for good. Tickets and amounts stay.";
  ask("Erase the buyer's details?", [h("p", {}, text)], submit("Erase", "danger"), async () => {
    await post(`${pathOf(order)}/erase`);
    await done("The buyer's details are erased.");
  });
}

/** @param {Order} order */
export function resendButton(order) {
  // Sending leaves the order's version alone, so the usual key would allow it only once.
  let key = newKey();
  const resend = async () => {
    await actOn(order, "resend", {}, { key });
    setTimeout(() => (key = newKey()), SAME_PRESS_MS);
    toast(`The tickets are on their way to ${order.buyer.email}.`);
  };
  return button("Send again", resend, "small");
}

/** @param {Order} order */
export async function showLink(order) {
  const { url } = await get(`${pathOf(order)}/link`);
  dialog("The buyer's link", (close) => [
    hint("Whoever has it can see and use the tickets."),
    copyField("Link", url),
    row(button("Done", close, "primary")),
  ]);
}

/**
 * A real link, since browsers block a window that opens after a request.
 * @param {Order} order
 */
export async function printLink(order) {
  const { url } = await get(`${pathOf(order)}/link`);
  return h("a", { class: "button primary", href: url, target: "_blank" }, "Print tickets");
}
