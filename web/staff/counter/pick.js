// The counter's first screen: what to sell, in a new sale or in the one that its address names.

import { h } from "../../lib/dom.js";
import { find, getAll } from "../session.js";
import { comingFrom, staffCanSell } from "../shows/data.js";
import { showTitle } from "../shows/list.js";
import { card, columns, empty, heading, lines, link, twoLines } from "../ui/layout.js";
import { badge, when } from "../words.js";
import { countdown } from "./countdown.js";
import { backTo, carriedIn, noteOf, notes, withSale } from "./notes.js";
import { otherCurrency, spanOf } from "./offers.js";
import { summaryOf, unfinishedSales } from "./unfinished.js";

/** @typedef {import("../../lib/types.js").Cart} Cart */
/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Package} Package */

/** @type {(id: string | undefined) => Promise<Cart | null>} One that has lapsed counts, as it can be held again. */
async function carriedCart(id) {
  /** @type {Cart | null} */
  const cart = id ? await find(`/v1/carts/${id}`) : null;
  return cart?.items.length && (cart.status === "open" || (cart.status === "expired" && noteOf(id))) ? cart : null;
}

/** @type {(show: Show, cart: Cart | null) => HTMLElement} */
function showChoice(show, cart) {
  const path = `/counter/${show.id}`;
  if (!cart || cart.currency === show.currency) return showTitle(show, cart ? withSale(path, cart.id) : path);
  return twoLines(show.title, `${when(show)}. ${otherCurrency(show.currency, cart.currency)}`);
}

/** @type {(season: Package, shows: Show[], cart: Cart | null) => HTMLElement[]} Needs all its dates among `shows`. */
function packageChoice({ id, title, currency, closed, show_ids: showIds }, shows, cart) {
  const [path, dates] = [`/counter/packages/${id}`, shows.filter((show) => showIds.includes(show.id))];
  if (dates.length < showIds.length) return [];
  if (cart && cart.currency !== currency) return [twoLines(title, otherCurrency(currency, cart.currency))];
  const status = closed || dates.some((show) => show.status === "closed") ? "closed" : "on_sale";
  return [twoLines([link(cart ? withSale(path, cart.id) : path, title, "title"), " ", badge(status)], spanOf(dates))];
}

/** @type {(cart: Cart, signal: AbortSignal) => Promise<HTMLElement[]>} */
async function addingTo(cart, signal) {
  const clock = countdown(signal);
  clock.set(cart.expires_at);
  const summary = h("p", {}, h("strong", {}, "In this sale: "), await summaryOf(cart));
  return [
    heading("Add another show", { back: [backTo(cart), "Back to the sale"] }),
    h("div", { class: "notice row spread" }, summary, clock.element),
  ];
}

/** @type {import("../router.js").Screen} */
export async function pickScreen({ query, signal }) {
  const [coming, packages, cart] = await Promise.all([
    getAll("/v1/shows", { from: comingFrom() }),
    getAll("/v1/packages"),
    carriedCart(carriedIn(query)),
  ]);
  const shows = coming.filter(staffCanSell);
  const choices = shows.map((show) => showChoice(show, cart));
  const seasons = packages.flatMap((season) => packageChoice(season, shows, cart));
  const top = cart
    ? await addingTo(cart, signal)
    : [heading("Counter", { about: "Which show?" }), ...(await unfinishedSales(notes()))];
  if (seasons.length > 0) return [...top, columns(card("Shows", lines(choices)), card("Packages", lines(seasons)))];
  return [...top, choices.length ? lines(choices, { class: "lines card" }) : empty("No coming show is on sale.")];
}
