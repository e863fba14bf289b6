import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { time } from "../../lib/format.js";
import { keepFresh } from "../../lib/fresh.js";
import { explain } from "../refusals.js";
import { redraw } from "./redraw.js";

/**
 * Keeps reading. Its `notice` says when that fails, as figures that stand still would pass for a quiet sale.
 * @param {() => Promise<unknown>} read
 * @param {string} zone
 * @param {Parameters<typeof keepFresh>[1]} options
 */
export function watch(read, zone, options) {
  const notice = h("p", { class: "notice bad", role: "alert" });
  let readAt = serverNow();
  const attempt = async () => {
    try {
      await read();
      readAt = serverNow();
      redraw(notice);
    } catch (error) {
      redraw(notice, `This is how things stood at ${time(readAt, zone)}. ${explain(error)}`);
    }
  };
  return { notice, readNow: keepFresh(attempt, options) };
}
