// An invoice or a credit note, at /invoice?order=<id>&id=<id>, for the order's buyer or for staff.

import { api, isProblem } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { dotted } from "../lib/format.js";
import { speakOnly } from "../lib/language.js";
import { say, sayEach } from "../lib/messages.js";
import { refusalText } from "../lib/refusal.js";
import { onKeyChanged, staffKey } from "../lib/staff-key.js";
import { onBuyerForgotten, savedOrders } from "../shop/storage.js";
import { sheet } from "./sheet.js";

/** @typedef {import("../lib/types.js").Invoice} Invoice */

const query = new URLSearchParams(location.search);
const [orderId, id] = [query.get("order") ?? "", query.get("id") ?? ""];
const remembered = savedOrders.get()[orderId]?.token;

/** From an order's page whose storage this one cannot see. Out of the address, which browsers print. */
function takeToken() {
  const token = location.hash.slice(1).match(/^[\w.-]+/)?.[0];
  if (token) history.replaceState({ token }, "", location.pathname + location.search);
  return history.state?.token;
}

/** @returns {Promise<Invoice | "locked" | "unknown">} */
async function read() {
  if (![orderId, id].every((part) => /^[\w-]+$/.test(part))) return "unknown";
  // A desk's browser can remember a token that has since been replaced.
  for (const credential of [takeToken(), remembered, staffKey()].filter(Boolean)) {
    try {
      return await api("GET", `/v1/orders/${orderId}/invoices/${id}`, { credential });
    } catch (error) {
      if (isProblem(error, 404)) return "unknown";
      if (!isProblem(error, 401, 403)) throw error;
    }
  }
  return "locked";
}

/** @type {(title: string, text: string, action?: HTMLElement) => HTMLElement} */
function message(title, text, action = h("a", { class: "button", href: "/" }, say("see-whats-on"))) {
  document.title = title;
  return h("div", { class: "stack message" }, h("h1", {}, title), h("p", { class: "muted" }, text), h("p", {}, action));
}

async function render() {
  const invoice = await read();
  if (invoice === "locked") return message(say("invoice-locked"), say("invoice-locked.text"));
  if (invoice === "unknown") return message(say("invoice-unknown"), say("invoice-unknown.text"));
  await speakOnly(invoice.locale);
  const name = sayEach("invoice-name", { number: String(invoice.number) })[invoice.kind];
  document.title = dotted(name, invoice.seller.name);
  // For the foot of each printed page.
  document.documentElement.style.setProperty("--document-name", JSON.stringify(name));
  const reference = invoice.order_reference;
  const tools = h(
    "div",
    { class: "row no-print" },
    h("button", { class: "primary", onclick: () => print() }, say("invoice.print")),
    remembered && h("a", { class: "button", href: `/order?id=${orderId}` }, say("order-reference", { reference })),
    invoice.amount_due > 0 && h("p", { class: "hint" }, say("invoice.as-issued")),
  );
  return [tools, sheet(invoice, name)];
}

/** @param {unknown} error */
function failure(error) {
  const refusals = /** @type {import("../lib/refusal.js").Refusals} */ (sayEach("refusal"));
  const again = h("button", { class: "primary", onclick: () => location.reload() }, say("try-again"));
  return message(say("page-failed"), refusalText(error, refusals), again);
}

onKeyChanged(() => location.reload());
onBuyerForgotten(() => location.reload());
fill(byId("main"), await render().catch(failure));
