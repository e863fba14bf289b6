// How many places in a show one buyer may have.

import { datesOf } from "./offer.js";

/** @typedef {import("./offer.js").Product} Product */

/** @param {Product} product In one basket. */
export const mostPlaces = (product) =>
  Math.min(...datesOf(product).flatMap((show) => [show.max_seats_per_cart, show.max_seats_per_buyer ?? Infinity]));
