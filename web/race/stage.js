// Sets an experiment up, off the record: a show, free seats, and carts that are cleared afterwards.

import { api, listAll } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { publicPrices, whyNotOnSale } from "../shop/offer.js";

/** @typedef {import("../lib/types.js").Cart & { token: string, path: string }} OpenCart */
/** @typedef {import("../lib/types.js").PlanSeat} PlanSeat */

/**
 * @param {{ carts: number, seats: number }} needs
 * @param {(carts: OpenCart[], seats: PlanSeat[]) => Promise<string>} experiment
 */
export async function staged(needs, experiment) {
  const { show, seats } = await freeSeats(needs.seats);
  const open = async () => {
    const cart = await api("POST", "/v1/carts", { body: { show_id: show.id } });
    return { ...cart, path: `/v1/carts/${cart.id}` };
  };
  const carts = await Promise.all(Array.from({ length: needs.carts }, open));
  try {
    return await experiment(carts, seats);
  } finally {
    // A cart that became an order refuses, and any other lapses by itself.
    await Promise.allSettled(
      carts.map(({ path, token }) => api("DELETE", path, { credential: token, ifMatch: "*" })),
    );
  }
}

/**
 * From the back of the hall, where they are least missed.
 * @param {number} count
 */
async function freeSeats(count) {
  /** @type {import("../lib/types.js").Show[]} */
  const shows = await listAll("/v1/shows", {
    query: { status: "on_sale", from: new Date(serverNow()).toISOString() },
  });
  for (const show of shows.filter((show) => !whyNotOnSale(show)).reverse()) {
    /** @type {PlanSeat[]} */
    const free = (
      await api("GET", `/v1/shows/${show.id}/seats`, { query: { status: "available", limit: 1000 } })
    ).items;
    const usable = free.filter(
      (seat) => !seat.accessible && publicPrices(show, seat.category)[0]?.amount > 0,
    );
    if (usable.length >= count) return { show, seats: usable.slice(usable.length - count) };
  }
  throw new Error("No show on sale has enough free seats.");
}
