// One subscriber in the list of renewals.

import { h } from "../../lib/dom.js";
import { dateTime, dotted, list } from "../../lib/format.js";
import { linkButton } from "../orders/actions.js";
import { isSeller, session } from "../session.js";
import { link, row } from "../ui/layout.js";
import { badge, showName } from "../words.js";

/** @typedef {import("../../lib/types.js").Renewal} Renewal */
/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {Record<string, (date: string) => string>} Each follows the seat's name. */
const LOSSES = {
  missing: (date) => `no longer exists: it is not in the plan of ${date}`,
  held: (date) => `was held for someone else for ${date}`,
  sold: (date) => `was already sold for ${date}`,
  blocked: (date) => `was blocked for ${date}`,
  unpriced: () => "had no price in this package",
  anonymous: () => "was not offered, as the order names no buyer",
  not_on_sale: (date) => `could not be offered, as ${date} was not on sale`,
};

/** @param {Renewal} renewal */
export const lostSeats = (renewal) => renewal.seats.filter(({ outcome }) => outcome !== "offered");

/** @param {Renewal} renewal Whether an open offer has reached nobody. */
export const needsLink = ({ status, buyer }) => status === "offered" && !(buyer.email && session.sendsMail);

/** @type {(seat: Renewal["seats"][number], dates: Show[]) => string} */
function lossText({ label, outcome, show_id }, dates) {
  if (outcome === "not_on_sale" && !show_id) return `${label} could not be offered before the deadline.`;
  const show = dates.find(({ id }) => id === show_id);
  return `${label} ${LOSSES[outcome]?.(show ? showName(show) : "one of the dates") ?? "could not be offered"}.`;
}

/** @type {(renewal: Renewal, dates: Show[]) => HTMLElement} */
export function subscriberLine(renewal, dates) {
  const { buyer, status, order_id: id } = renewal;
  const kept = renewal.seats.filter(({ outcome }) => outcome === "offered").map(({ label }) => label);
  const until = status === "offered" && `until ${dateTime(renewal.expires_at, dates[0].time_zone)}`;
  const untold =
    status === "not_offered"
      ? "They have not been told. Get in touch about other seats."
      : needsLink(renewal) && `${buyer.email ? "No email was sent" : "No email address"}: they must be given the link.`;
  return h(
    "div",
    { class: "subscriber" },
    h("p", {}, h("strong", { class: "title" }, buyer.name ?? "No name"), " ", badge(status)),
    h("p", { class: "small muted" }, dotted(buyer.email, buyer.phone)),
    kept.length > 0 && h("p", { class: "small" }, dotted(list(kept), until)),
    lostSeats(renewal).map((seat) => h("p", { class: "small notice bad" }, lossText(seat, dates))),
    untold && h("p", { class: "small notice warn" }, untold),
    row(
      id && link(`/orders/${id}`, "New order", "small"),
      link(`/orders/${renewal.previous_order_id}`, "Last season's order", "small"),
      isSeller() && needsLink(renewal) && linkButton(/** @type {import("../../lib/types.js").Order} */ ({ id })),
    ),
  );
}
