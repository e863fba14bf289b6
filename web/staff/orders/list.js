import { field, fill, h } from "../../lib/dom.js";
import { count, dotted, money } from "../../lib/format.js";
import { remember } from "../router.js";
import { allShows, showSelect } from "../shows/data.js";
import { explain } from "../ui/form.js";
import { heading, link, select, twoLines } from "../ui/layout.js";
import { pagedList } from "../ui/paged.js";
import { showName, statusName } from "../words.js";
import { handBackLine } from "./hand-back.js";
import { orderBadges } from "./refund.js";

const STATUSES = ["paid", "pending", "to_hand_back", "refunded", "cancelled", "expired"];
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
  const results = h("div");

  /** @param {import("../../lib/types.js").Order} order */
  const line = (order) => {
    const booked = shows.find(({ id }) => id === order.show_id);
    const title = [
      link(`/orders/${order.id}`, order.buyer.name ?? order.buyer.email ?? "No name", "title"),
      " ",
      ...orderBadges(order),
    ];
    const detail = dotted(order.reference, count(order.tickets.length, "ticket"), booked && showName(booked));
    return [twoLines(title, detail), h("span", { class: "number" }, money(order.total, order.currency))];
  };

  let latest = 0;
  const search = async () => {
    const turn = ++latest;
    const isOwed = status.value === "to_hand_back";
    const state = { status: isOwed ? null : status.value, to_hand_back: isOwed };
    const filters = { q: text.value.trim(), show_id: show.value, ...state };
    const list = pagedList("/v1/orders", filters, isOwed ? handBackLine : line, "No orders match.");
    const found = await list.catch((error) => h("p", { class: "notice bad", role: "alert" }, explain(error)));
    // A slow answer must not replace that of a later search.
    if (turn === latest) fill(results, found);
  };
  let timer = 0;
  const oninput = () => {
    remember({ q: text.value, show: show.value, status: status.value });
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || search(), TYPING_PAUSE_MS);
  };
  await search();
  const filters = [field("Name, email or reference", text), field("Show", show), field("Status", status)];
  return [heading("Orders"), h("div", { class: "grid", role: "search", oninput }, filters), results];
}
