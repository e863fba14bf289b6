// The way from a show's page to its on-sale.

import { h } from "../../lib/dom.js";
import { count, dotted } from "../../lib/format.js";
import { isAdmin, isSeller, session } from "../session.js";
import { card, hint, link, row } from "../ui/layout.js";
import { hasRoom } from "./data.js";
import { NO_DRAW, rateName } from "./words.js";

/** @param {import("../../lib/types.js").Show} show */
export function onSaleCard(show) {
  const { id, status, max_seats_per_buyer: perBuyer, max_unpaid_per_address: unpaid } = show;
  const links = [
    hasRoom(show) && link(`/shows/${id}/live`, "Live view", "button small"),
    isSeller() && status !== "draft" && link(`/shows/${id}/waiting-list`, "Waiting list", "button small"),
    isAdmin() && status !== "cancelled" && link(`/shows/${id}/on-sale`, "On-sale settings", "button small"),
  ];
  const rules = dotted(
    hasRoom(show) && `Waiting room: ${rateName(show.queue_per_minute)}`,
    perBuyer && `${count(perBuyer, "ticket")} per buyer`,
    unpaid && `${unpaid.toLocaleString()} unpaid per address`,
    show.no_single_seats && "No single seats",
    show.waiting_list && session.sendsMail && "Buyers can join the waiting list",
  );
  return (
    links.some(Boolean) &&
    card(
      "On-sale",
      hint(rules || "For a show in demand: a waiting room, limits for each buyer and a waiting list."),
      status === "draft" && hasRoom(show) && !show.sales_start && h("p", { class: "notice warn small" }, NO_DRAW),
      row(links),
    )
  );
}
