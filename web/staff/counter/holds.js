// Asking for places of a show or a package, and saying what stands in the way.

import { isProblem } from "../../lib/api.js";
import { groupBy } from "../../lib/group.js";
import { Refusal } from "../refusals.js";
import { purchasesIn } from "./catalogue.js";
import { markedOn } from "./offers.js";

/** @typedef {import("./offers.js").Offer} Offer */
/** @typedef {import("./sale.js").Sale} Sale */

/** @type {Record<string, string>} */
const OBSTACLES = { held: "is held for", sold: "is sold for", missing: "does not exist at" };

/**
 * @param {Offer} offer
 * @param {Sale} sale
 * @param {unknown} error
 * @returns {Promise<never>}
 */
async function explainHold({ season, plan }, sale, error) {
  if (isProblem(error, "validation_failed") && error.errors[0]?.reason === "currencies_differ")
    throw new Refusal("That is sold in another currency than this sale, so it needs a sale of its own.");
  if (!season || !isProblem(error, "seats_unavailable", "not_on_sale")) throw error;
  const { show_id: showId, unavailable: [obstacle] = [] } = error.body;
  if (!showId) throw error;
  const date = sale.catalogue.nameOf(showId);
  if (!obstacle) throw new Refusal(`${date} is cancelled or not on sale, so the package cannot be sold.`);
  const label = plan.seats.find((seat) => seat.id === obstacle.seat_id)?.label ?? "The seat";
  throw new Refusal(`${label} ${OBSTACLES[obstacle.reason] ?? "is not free for"} ${date}. Nothing was added.`);
}

/** @type {(offer: Offer, sale: Sale, seatId: number) => Promise<void>} */
export function toggleSeat(offer, sale, seatId) {
  const { show, season } = offer;
  /** @param {import("../../lib/types.js").Item[]} items */
  const heldIn = (items) => {
    const item = markedOn(offer, items).find((item) => item.seat_id === seatId);
    // One tap on one date's map must not give up a whole season.
    if (item?.package_id && !season) throw new Refusal(`${item.label} is part of a subscription in this sale.`);
    return item;
  };
  const [route, of] = season ? ["holds/package", { package_id: season.id }] : ["holds", { show_id: show.id }];
  return sale
    .toggle(show.id, heldIn, route, { ...of, seat_ids: [seatId] })
    .catch((error) => explainHold(offer, sale, error));
}

/**
 * @param {Offer} offer
 * @param {Sale} sale
 * @param {{ category: string | null, areaId?: number }} where
 * @param {{ quantity: number, ticket_type: string | null }} wish
 * @returns {Promise<boolean>} False if no row has that many seats side by side.
 */
export function holdSome(offer, sale, { category, areaId }, wish) {
  const { show, season } = offer;
  const inShow = areaId
    ? /** @type {const} */ (["holds/area", { show_id: show.id, area_id: areaId, mode: "all_or_nothing" }])
    : /** @type {const} */ (["holds/best-available", { show_id: show.id, category }]);
  const [route, places] = season ? ["holds/package", { package_id: season.id, category }] : inShow;
  return sale.hold(show.id, route, { ...places, ...wish }).then(
    () => true,
    (error) => (!areaId && isProblem(error, "seats_unavailable") ? false : explainHold(offer, sale, error)),
  );
}

/**
 * Holds what a lapsed sale had, as far as it is still free and on sale.
 * @param {Sale} sale
 * @param {import("../../lib/types.js").Cart} lapsed
 */
export async function holdAgain(sale, { items, promo_code: code, donation }) {
  const withdrawn = sale.catalogue.withdrawn(items);
  /** @type {(showId: string, route: string, body: object) => Promise<void>} */
  const tryToHold = async (showId, route, body) => {
    if (withdrawn.includes(showId)) return;
    await sale.hold(showId, route, body).catch((error) => {
      if (!isProblem(error, "seats_unavailable", "not_on_sale")) throw error;
    });
  };
  // One at a time, as a package's seats are held all together or not at all.
  for (const [first] of purchasesIn(items.filter((item) => item.package_id))) {
    const body = { package_id: first.package_id, seat_ids: [first.seat_id], ticket_type: first.ticket_type };
    await tryToHold(first.show_id, "holds/package", body);
  }
  const tickets = items.filter((item) => !item.package_id);
  for (const alike of groupBy(tickets, (item) => `${item.show_id} ${item.area_id} ${item.ticket_type}`).values()) {
    const [{ show_id: showId, area_id: areaId, ticket_type: type }] = alike;
    const [route, places] = areaId
      ? ["holds/area", { area_id: areaId, quantity: alike.length }]
      : ["holds", { seat_ids: alike.map((item) => item.seat_id) }];
    await tryToHold(showId, route, { ...places, show_id: showId, mode: "partial", ticket_type: type });
  }
  if (donation && sale.items.length > 0) await sale.edit({ donation });
  if (code && sale.items.length > 0) await sale.edit({ promo_code: code });
}
