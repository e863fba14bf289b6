// An order's mail follows the language that the buyer picks on its page, and the page says which it is.

import { api, Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { locale as pageLocale, spokenName } from "../lib/language.js";
import { say } from "../lib/messages.js";
import { slot } from "../lib/storage.js";
import { explain } from "../shop/frame.js";

/** The page must change language even where the box office cannot be reached. */
const PATIENCE_MS = 3000;

/** @param {string} id A choice that the server may not have heard. */
const unsent = (id) => slot("localStorage", `buyer.locale.${id}`, "");

/**
 * The choice does not depend on the rest of the order, so any version will do.
 * @type {(id: string, credential: string, locale: string, signal?: AbortSignal) => Promise<unknown>}
 */
const save = (id, credential, locale, signal) =>
  api("PATCH", `/v1/orders/${id}`, { credential, ifMatch: "*", body: { locale }, signal });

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
    await save(id, credential, locale, AbortSignal.timeout(PATIENCE_MS));
  } catch (error) {
    if (!(error instanceof Problem) || error.uncertain || error.status === 429) return;
  }
  unsent(id).clear();
}

/** @type {(view: import("./kept.js").View, refresh: () => Promise<void>) => HTMLElement | null} */
export function mailLanguageLine({ shop, profile, order, link }, refresh) {
  if (!shop.sends_mail || !order.buyer.email || !(order.paid_at || order.status === "pending")) return null;
  const [language, pages] = [spokenName(order.locale, profile.locale), spokenName(pageLocale)];
  const refusal = h("span", { class: "error", role: "alert" });
  const onclick = async () => {
    await save(order.id, link.token, pageLocale).catch((error) => fill(refusal, explain(error)));
    await refresh();
  };
  // The line takes the focus when the button has gone.
  const key = { "data-key": "mail-language" };
  const offer = h("button", { class: "small", onclick, ...key }, say("order-language.change", { language: pages }));
  return h(
    "p",
    { class: "row small muted no-print", ...(language === pages && { tabindex: -1, ...key }) },
    say("order-language", { language }),
    language !== pages && [offer, refusal],
  );
}
