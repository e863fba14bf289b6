import { field, fill, h } from "../../lib/dom.js";
import { count, dotted, money } from "../../lib/format.js";
import { quotedInvoice } from "../invoices/list.js";
import { handBackLine } from "../payments/hand-back.js";
import { remember } from "../router.js";
import { allShows, showSelect } from "../shows/data.js";
import { explain } from "../ui/form.js";
import { empty, grid, heading, select, twoLines } from "../ui/layout.js";
import { pagedList } from "../ui/paged.js";
import { statusName } from "../words.js";
import { bookingWords } from "./dates.js";
import { buyerLink, droppedTickets, linesCharged, orderBadges, sumOf } from "./state.js";

const STATUSES = ["paid", "pending", "to_hand_back", "owed", "refunded", "cancelled", "expired"];
const TYPING_PAUSE_MS = 250;

/** @type {import("../router.js").Screen} */
export async function ordersScreen({ query, signal }) {
  const shows = await allShows();
  const text = h("input", { type: "search", maxlength: 254, value: query.get("q"), autocomplete: "off" });
  const show = showSelect(shows, { value: query.get("show") }, "All shows");
  const status = select([["", "Any"]], {});
  status.append(
    ...STATUSES.map((value) => h("option", { value, selected: value === query.get("status") }, statusName(value))),
  );
  const metadata = metadataFilter(query);
  const results = h("div", { class: "stack" });

  /** @param {import("../../lib/types.js").Order} order */
  const line = (order) => {
    const title = [buyerLink(order), " ", ...orderBadges(order)];
    const tickets = count(order.tickets.length - droppedTickets(order).length, "ticket");
    // Consent is withdrawn on an order that has it, so those must be easy to find.
    const consent = order.marketing_consent && "Consents to marketing";
    const detail = dotted(order.reference, tickets, ...bookingWords(order, shows), consent);
    return [twoLines(title, detail), h("span", { class: "number" }, money(sumOf(linesCharged(order)), order.currency))];
  };

  let latest = 0;
  const search = async () => {
    const turn = ++latest;
    const [isToHandBack, owed] = [status.value === "to_hand_back", status.value === "owed"];
    const state = { status: isToHandBack || owed ? null : status.value, to_hand_back: isToHandBack, owed };
    const filters = { q: text.value.trim(), show_id: show.value, ...state, ...metadata.get() };
    if (filters.metadata_value && !filters.metadata_name) return fill(results, empty("Type the metadata's name too."));
    const read = async () => {
      const invoice = await quotedInvoice(filters.q);
      const nothing = invoice ? "No other orders match." : "No orders match.";
      return [invoice, await pagedList("/v1/orders", filters, isToHandBack ? handBackLine : line, nothing)];
    };
    const found = await read().catch((error) => h("p", { class: "notice bad", role: "alert" }, explain(error)));
    // A slow answer must not replace that of a later search.
    if (turn === latest) fill(results, found);
  };
  let timer = 0;
  const oninput = () => {
    remember({ q: text.value, show: show.value, status: status.value, ...metadata.get() });
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || search(), TYPING_PAUSE_MS);
  };
  await search();
  const filters = [field("Name, email, phone or reference", text), field("Show", show), field("Status", status)];
  return [heading("Orders"), h("div", { role: "search", oninput }, grid(filters), metadata.element), results];
}

/** @param {URLSearchParams} query */
function metadataFilter(query) {
  const [name, value] = Object.entries({ metadata_name: 40, metadata_value: 500 }).map(([key, maxlength]) =>
    h("input", { value: query.get(key), maxlength, autocomplete: "off", autocapitalize: "none" }),
  );
  const get = () => ({ metadata_name: name.value.trim(), metadata_value: value.value.trim() });
  const isUsed = () => Object.values(get()).some(Boolean);
  const summary = h("summary", { class: "small" });
  // Folded away, it must not hide orders unnoticed.
  const oninput = () => fill(summary, isUsed() ? "Filtered by metadata" : "Filter by metadata");
  oninput();
  const fields = [field("Metadata name", name), field("Metadata value", value, "The whole value, or empty for any.")];
  return { element: h("details", { open: isUsed(), oninput }, summary, grid(fields)), get };
}
