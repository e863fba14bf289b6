// From a reservation to its invoice, on the order's own screen, which can print it or issue it later.

import { Problem } from "../../lib/api.js";
import { dateTime } from "../../lib/format.js";
import { issueInvoice } from "../invoices/issue.js";
import { readAgain } from "../payments/take.js";
import { go, refresh } from "../router.js";
import { toast } from "../ui/toast.js";

/**
 * @param {import("../../lib/types.js").Order} order Its seats are kept already, whatever becomes of the dialog.
 * @param {string} until
 * @param {string} zone
 */
export async function offerInvoice(order, until, zone) {
  const sayIfNone = async () => {
    if ((await readAgain(order))?.invoices.length) return;
    const kept = `Order ${order.reference} is unpaid, and keeps its seats until ${dateTime(until, zone)}.`;
    toast(`${kept} Its invoice has yet to be issued.`, "warn");
  };
  await go(`/orders/${order.id}`);
  // If the order cannot be read, no dialog opens.
  await issueInvoice(order, refresh).catch((error) => error instanceof Problem || Promise.reject(error));
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.addEventListener("close", sayIfNone);
  else await sayIfNone();
}
