import { h } from "../../lib/dom.js";
import { getFile } from "../session.js";

/** Years of sales take far longer to arrive than other answers may. */
const TIMEOUT_MS = 30 * 60_000;

/**
 * Saves a file only once all of it has arrived.
 * @param {string} path
 * @param {string} name
 * @param {import("../../lib/api.js").Options["query"]} [query]
 */
export async function download(path, name, query) {
  const href = URL.createObjectURL(await getFile(path, { query, signal: AbortSignal.timeout(TIMEOUT_MS) }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
