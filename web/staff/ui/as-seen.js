// Acting on something as this desk has seen it.

import { isProblem } from "../../lib/api.js";

/**
 * Sends with the tag that was seen. A 412 is thrown only if the resource's `gist`, which is all that could change
 * a decision, has changed too.
 * @template {{ etag: string }} R
 * @param {(resource: R) => unknown} gist
 * @returns {(seen: R, send: (ifMatch: string) => Promise<any>) => Promise<any>}
 */
export const asSeenBy = (gist) =>
  async function asSeen(seen, send) {
    try {
      return await send(seen.etag);
    } catch (error) {
      const current = isProblem(error, 412) && error.current;
      if (!current || current.etag === seen.etag) throw error;
      if (JSON.stringify(gist(current)) !== JSON.stringify(gist(seen))) throw error;
      return asSeen(current, send);
    }
  };
