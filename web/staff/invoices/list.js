// Every invoice, or every credit note, with the highest number first.

import { field, fill, h } from "../../lib/dom.js";
import { dotted, list, money } from "../../lib/format.js";
import { remember } from "../router.js";
import { get } from "../session.js";
import { explain } from "../ui/form.js";
import { card, empty, heading, lines, link, twoLines } from "../ui/layout.js";
import { pagedList } from "../ui/paged.js";
import { dueDay, invoiceDay, invoiceLink } from "./state.js";

const TYPING_PAUSE_MS = 250;
const WORDS = {
  invoice: { title: "Invoices", one: "invoice", how: "Open an order and press Invoice." },
  credit_note: { title: "Credit notes", one: "credit note", how: "Lowering an invoiced order issues one." },
};

/** @param {import("../../lib/types.js").Invoice} invoice */
function line(invoice) {
  const { order_id: orderId, time_zone: zone, corrects } = invoice;
  const [recipient] = invoice.billing_address.split("\n");
  const corrected = corrects.length > 0 && `for invoice${corrects.length > 1 ? "s" : ""} ${list(corrects.map(String))}`;
  const facts = dotted(invoiceDay(invoice.issued_at, zone), dueDay(invoice, zone), corrected);
  const order = link(`/orders/${orderId}`, `Order ${invoice.order_reference}`);
  return [
    twoLines([invoiceLink(orderId, invoice), " ", recipient], [`${facts}\u00a0· `, order]),
    h("span", { class: "number" }, money(invoice.total, invoice.currency)),
  ];
}

/** @param {string} search For orders, such as "Invoice 12", "No. 12" or "12". Gives that invoice, if there is one. */
export async function quotedInvoice(search) {
  const number = search.match(/^(?:[\p{L}.°: ]+[ .°:]|invoice)?#?(\d{1,15})$/iu)?.[1];
  if (!number) return null;
  const kind = /credit/i.test(search) ? "credit_note" : "invoice";
  const { items } = await get(`/v1/invoices?${new URLSearchParams({ kind, number })}`);
  return items.length > 0 ? card(`The ${WORDS[kind].one} with that number`, lines(items.map(line))) : null;
}

/** @type {(kind: keyof typeof WORDS) => import("../router.js").Screen} */
export const invoicesScreen =
  (kind) =>
  async ({ query, signal }) => {
    const { title, one, how } = WORDS[kind];
    const text = h("input", { type: "search", inputmode: "numeric", value: query.get("number"), autocomplete: "off" });
    const results = h("div");
    let latest = 0;
    const search = async () => {
      const [turn, typed] = [++latest, text.value.trim()];
      // A bank statement has it as "Invoice 0042" or "#42".
      const number = typed.match(/^\D*(\d{1,15})\D*$/)?.[1] ?? null;
      if (typed && !number) return fill(results, empty(`Type the number of one ${one}.`));
      const nothing = number ? `No ${one} has that number.` : `There are none yet. ${how}`;
      const found = await pagedList("/v1/invoices", { kind, number }, line, nothing).catch((error) =>
        h("p", { class: "notice bad", role: "alert" }, explain(error)),
      );
      // A slow answer must not replace that of a later search.
      if (turn === latest) fill(results, found);
    };
    let timer = 0;
    const oninput = () => {
      remember({ number: text.value });
      clearTimeout(timer);
      timer = setTimeout(() => signal.aborted || search(), TYPING_PAUSE_MS);
    };
    await search();
    return [heading(title), h("div", { role: "search", class: "narrow", oninput }, field("Number", text)), results];
  };
