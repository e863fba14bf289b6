// An order's mail follows the language that the buyer picks on its page.

import { api, Problem } from "../lib/api.js";
import { slot } from "../lib/storage.js";

/** The page must change language even where the box office cannot be reached. */
const PATIENCE_MS = 3000;

/** @param {string} id A choice that the server may not have heard. */
const unsent = (id) => slot("localStorage", `buyer.locale.${id}`, "");

/** @type {(id: string, credential: string, locale: string) => Promise<void>} */
export function chooseMailLanguage(id, credential, locale) {
  unsent(id).set(locale);
  return sendMailLanguage(id, credential);
}

/** @type {(id: string, credential: string) => Promise<void>} Never fails: the order's next read tries again. */
export async function sendMailLanguage(id, credential) {
  const locale = unsent(id).get();
  if (!locale) return;
  try {
    // The choice does not depend on the rest of the order, so any version will do.
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await api("PATCH", `/v1/orders/${id}`, { credential, ifMatch: "*", body: { locale }, signal });
  } catch (error) {
    if (!(error instanceof Problem) || error.uncertain || error.status === 429) return;
  }
  unsent(id).clear();
}
