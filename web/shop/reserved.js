// What is reserved: each date's tickets, then the subscriptions, then the total.

import { h } from "../lib/dom.js";
import { dateTime, dotted, money } from "../lib/format.js";
import { groupBy } from "../lib/group.js";
import { say } from "../lib/messages.js";
import { placeName } from "../lib/seat-names.js";
import { release, setTicketType } from "./actions.js";
import { linesOf, productIdOf } from "./contents.js";
import { costOf, fullPrice, stackedPrice, sum } from "./cost.js";
import { line } from "./lines.js";
import { addressOf, byStart, occasion, publicPrices } from "./offer.js";

/** @typedef {import("./shopping.js").Shopping} Shopping */
/** @typedef {import("./contents.js").Line} Line */
/** @typedef {import("./offer.js").Product} Product */
/** @typedef {import("../lib/dom.js").Child} Child */

/** @type {Set<string>} The subscriptions whose dates are in sight, as each change draws the lines anew. */
const unfolded = new Set();

/** @param {Shopping} shopping */
export function reservedLines(shopping) {
  const { cart, catalogue } = shopping;
  const { current, items } = cart;
  if (!current || items.length === 0) return null;
  const lines = linesOf(items);
  const byShow = groupBy(lines.filter((it) => !it.package_id), (it) => it.show_id);
  const shows = [...byShow.keys()].map((id) => catalogue.get(id)).sort(byStart);
  const subscriptions = lines.filter((it) => it.package_id);
  /** @type {(heading: Child, members?: Line[]) => HTMLElement} */
  const group = (heading, members = []) => {
    const entries = members.map((member) => reservedLine(shopping, member, current.currency));
    const list = h("ul", { class: "plain", "aria-label": say("reserved") }, entries);
    return h("div", { class: "group" }, h("h3", {}, heading), list);
  };
  /** @type {(name: string, amount: number, style?: string) => HTMLElement} */
  const row = (name, amount, style = "") => {
    const figure = h("span", { class: "number" }, money(amount, current.currency));
    return h("p", { class: `row spread ${style}` }, h("span", {}, name), figure);
  };
  const fees = sum(items, ({ fee }) => fee);
  return [
    ...shows.map((show) => group(dateName(shopping, show), byShow.get(show.id))),
    subscriptions.length > 0 && group(say("subscriptions"), subscriptions),
    !current.is_offer && h("a", { class: "button wide", href: "/", "data-key": "add" }, say("add-show")),
    current.donation > 0 && row(say("donation"), current.donation),
    h("div", {}, row(say("total"), cart.total, "total"), fees > 0 && row(say("includes-fees"), fees, "hint")),
  ];
}

/** @type {(shopping: Shopping, show: Product) => import("../lib/dom.js").Leaf[]} */
function dateName({ product }, show) {
  const isCancelled = show.status === "cancelled";
  const isLinked = !isCancelled && show.id !== product?.id;
  return [
    isLinked ? h("a", { href: addressOf(show) }, show.title) : show.title,
    " ",
    isCancelled && h("span", { class: "badge bad" }, say("called-off.badge")),
    show.starts_at && h("time", { class: "muted", datetime: show.starts_at }, dateTime(show.starts_at, show.time_zone)),
  ];
}

/** @type {(shopping: Shopping, held: Line, currency: string) => HTMLElement} */
function reservedLine(shopping, held, currency) {
  const product = shopping.catalogue.get(productIdOf(held));
  // Two shows can have the same seat.
  const isAlone = shopping.cart.items.every((item) => productIdOf(item) === product.id);
  const name = isAlone ? placeName(held) : say("place-at", { place: placeName(held), occasion: occasion(product) });
  const amount = money(held.discount, currency);
  const discount = held.discount > 0 && h("span", { class: "badge good" }, say("discount", { amount }));
  return line(held, {
    name,
    more: held.package_id && subscribedDates(shopping, held, product),
    detail: h("span", { class: "row" }, typeMenu(shopping, held, product, name), discount),
    price: stackedPrice(held, currency),
    remove: () => release(shopping, held),
  });
}

/** @type {(shopping: Shopping, held: Line, product: Product) => HTMLElement} */
function subscribedDates(shopping, { id, items }, { title }) {
  const shows = items.map((item) => shopping.catalogue.get(item.show_id)).sort(byStart);
  const count = say("date-count", { count: shows.length });
  const dates = h(
    "details",
    { class: "small", open: unfolded.has(id) },
    h("summary", { "data-key": `dates ${id}` }, dotted(title, count)),
    h("ul", { class: "plain" }, shows.map((show) => h("li", {}, dateName(shopping, show)))),
  );
  dates.ontoggle = () => (dates.open ? unfolded.add(id) : unfolded.delete(id));
  return dates;
}

/** @type {(shopping: Shopping, held: Line, product: Product, name: string) => Child} */
function typeMenu(shopping, held, product, name) {
  // A subscription that has lost a date has no other price.
  const isWhole = !held.package_id || held.items.map((item) => item.show_id).join() === product.show_ids?.join();
  const offered = isWhole && product.status !== "cancelled" ? publicPrices(product, held.category) : [];
  // A reserved place keeps its price, whatever the show's have become.
  const prices = new Map(offered.map((price) => [price.ticket_type, price.amount]));
  prices.set(held.ticket_type, held.amount + held.discount);
  if (prices.size === 1) return held.category;
  // It keeps its fee too, which the API shows only while the place costs something.
  const fee = held.amount > 0 ? held.fee : product.ticket_fee;
  const changing = [...shopping.busy].findLast((action) => action.startsWith(`type ${held.id} `));
  const menu = h(
    "select",
    {
      value: changing?.slice(`type ${held.id} `.length) ?? held.ticket_type,
      "data-key": `type ${held.id}`,
      "aria-label": say("ticket-type-for", { place: name }),
    },
    // The split has no room here, and stands beside the line's price.
    [...prices].map(([value, amount]) =>
      h("option", { value }, `${value} ${fullPrice(costOf(amount, fee), product.currency, { short: true })}`),
    ),
  );
  menu.onchange = () => setTicketType(shopping, held, menu.value);
  return menu;
}
