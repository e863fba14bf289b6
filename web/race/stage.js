// Sets a race up, off the record: a new show, and carts for it.

import { api, send } from "../lib/api.js";

/** @typedef {import("../lib/types.js").Cart & { token: string, path: string }} OpenCart */
/** @typedef {(method: string, path: string, options: import("../lib/api.js").Options) => Promise<Response>} Send */

/**
 * What a race runs against: the real server, or simulation.js.
 * @typedef {object} Stage
 * @property {boolean} simulated
 * @property {Send} send
 * @property {() => Promise<OpenCart>} openCart
 */

/** The whole API again, on a database that the demo's shop and console never see. */
const SANDBOX = "/sandbox";

/** @returns {Promise<Stage>} */
export async function realStage() {
  const show = await api("POST", `${SANDBOX}/v1/stages`);
  return {
    simulated: false,
    send: (method, path, options) => send(method, SANDBOX + path, options),
    openCart: async () => {
      const cart = await api("POST", `${SANDBOX}/v1/carts`, { body: { show_id: show.id } });
      return { ...cart, path: `/v1/carts/${cart.id}` };
    },
  };
}
