// Giving the waiting room's passes to a cart.

import { api, isProblem } from "../../lib/api.js";
import { serverNow } from "../../lib/clock.js";
import { accessCode } from "../access.js";
import { datesOf, firstShowId, hasRoom, whyNotStarted } from "../offer.js";
import { savedEntry } from "../storage.js";

/** @typedef {import("../../lib/types.js").Cart} Cart */
/** @typedef {import("../offer.js").Product} Product */
/** @typedef {import("../storage.js").Entry} Entry */

/** @param {Product} product Before its start a date is sold by access code, and asks for no pass. */
const queuedDates = (product) => datesOf(product).filter((show) => hasRoom(show) && !whyNotStarted([show]));

/** @param {Entry | null} entry */
export const hasTurn = (entry) => !entry?.isRefused && serverNow() < Date.parse(entry?.turnEndsAt ?? "");

/** @param {Product} product Whether a new cart could have it now. */
export const hasEveryTurn = (product) => queuedDates(product).every(({ id }) => hasTurn(savedEntry(id).get()));

/** @type {(showId: string, pass: string, facts: Partial<Entry>) => void} Unless another tab has entered anew. */
export function noteOnEntry(showId, pass, facts) {
  const entry = savedEntry(showId).get();
  if (entry?.pass === pass) savedEntry(showId).set({ ...entry, ...facts });
}

/** @type {(showId: string, request: (pass?: string) => Promise<Cart>) => Promise<Cart>} */
async function withPass(showId, request) {
  const pass = savedEntry(showId).get()?.pass;
  if (!pass) return request();
  try {
    const cart = await request(pass);
    noteOnEntry(showId, pass, { isUsed: true });
    return cart;
  } catch (error) {
    if (isProblem(error, "queue_turn_over", "queue_pass_required")) noteOnEntry(showId, pass, { isRefused: true });
    throw error;
  }
}

/** @type {(body: object) => Promise<Cart>} A repeat leaves only an empty cart behind, or gives the pass's own. */
const create = (body) => api("POST", "/v1/carts", { body, retry: true });

/** @param {Product} product */
export function openCart(product) {
  const body = { show_id: firstShowId(product), access_code: accessCode(product) };
  const isQueued = queuedDates(product).some(({ id }) => id === body.show_id);
  return isQueued ? withPass(body.show_id, (queue_pass) => create({ ...body, queue_pass })) : create(body);
}

/** @type {(cart: Cart, credential: string, product: Product) => Promise<Cart>} Those of its dates that it lacks. */
export async function presentPasses(cart, credential, product) {
  const path = `/v1/carts/${cart.id}/queue-passes`;
  for (const { id } of queuedDates(product)) {
    if (cart.passes_for?.includes(id) || !savedEntry(id).get()) continue;
    cart = await withPass(id, async (queue_pass) => {
      const present = () => api("POST", path, { credential, body: { queue_pass }, retry: true });
      try {
        return await present();
      } catch (error) {
        if (!isProblem(error, "wrong_state")) throw error;
        // The pass is in a cart whose token never arrived.
        const other = await create({ show_id: id, queue_pass });
        if (other.items.length > 0) throw error;
        await api("DELETE", `/v1/carts/${other.id}`, { credential: other.token, ifMatch: other.etag });
        return present();
      }
    });
  }
  return cart;
}
