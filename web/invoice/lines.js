// An invoice has a line for each ticket and each fee. On paper, those that are alike are one row.

import { h } from "../lib/dom.js";
import { dateTime, dotted, money, percent } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { say, sayEach } from "../lib/messages.js";
import { seatRanges } from "./seat-ranges.js";

/** @typedef {import("../lib/types.js").InvoiceLine} Line */

const KINDS = ["ticket", "fee", "donation", "adjustment"];

/** @param {import("../lib/types.js").Invoice} invoice */
export function linesTable({ lines, currency }) {
  const heads = [say("invoice.quantity"), say("invoice.each"), say("invoice.rate"), say("invoice.amount")];
  const cells = heads.map((text) => h("th", { scope: "col", class: "number" }, text));
  const groups = [...groupBy([...lines].sort(byDateAndKind), likeness).values()];
  return h(
    "table",
    { class: "lines" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, say("invoice.description")), cells)),
    h("tbody", {}, groups.map((alike) => row(alike, currency))),
  );
}

/** @param {Line} line What is for no show comes last. */
const startOf = ({ ticket }) => (ticket ? Date.parse(ticket.starts_at) : Number.MAX_SAFE_INTEGER);

/** @type {(a: Line, b: Line) => number} */
const byDateAndKind = (a, b) =>
  startOf(a) - startOf(b) ||
  (a.ticket?.show_id ?? "").localeCompare(b.ticket?.show_id ?? "") ||
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);

/** @param {Line} line */
const likeness = ({ kind, quantity, amount, tax_basis_points, ticket }) =>
  JSON.stringify([
    [kind, quantity, amount, tax_basis_points, ticket?.show_id],
    kind === "ticket" && [ticket?.ticket_type, ticket?.package],
  ]);

/**
 * What is taken back has a negative quantity at the usual price. A change of price counts its tickets.
 * @type {(alike: Line[], currency: string) => HTMLElement}
 */
function row(alike, currency) {
  const [{ quantity, amount, tax_basis_points }] = alike;
  const units = quantity || 1;
  const count = (units * alike.length).toLocaleString(document.documentElement.lang);
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, description(alike)),
    h("td", { class: "number quantity" }, count),
    h("td", { class: "number" }, money(amount / units || 0, currency)),
    h("td", { class: "number rate", "data-name": say("invoice.tax") }, percent(tax_basis_points)),
    h("td", { class: "number" }, money(amount * alike.length, currency)),
  );
}

/** @param {Line[]} alike */
function description(alike) {
  const [{ kind, quantity, ticket }] = alike;
  const name = kind === "ticket" && quantity === 0 ? say("invoice.new-price") : sayEach("invoice-line")[kind];
  if (!ticket) return name;
  const start = dateTime(ticket.starts_at, ticket.time_zone);
  /** @param {string} text */
  const detail = (text) => h("span", { class: "hint" }, text);
  if (kind !== "ticket") return [name, detail(dotted(ticket.title, start))];
  const seats = seatRanges(alike.flatMap((line) => line.ticket ?? []));
  const season = ticket.package && say("invoice.package", { title: ticket.package });
  const facts = dotted(start, ticket.ticket_type, season);
  return [dotted(quantity === 0 && name, ticket.title), detail(facts), detail(seats)];
}
