// The access code that opens a presale, remembered for its show or package.

import { api, isProblem } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { dateTime } from "../lib/format.js";
import { say } from "../lib/messages.js";
import { referenceTo, whyClosed, whyNotOnSale } from "./offer.js";
import { savedAccess } from "./storage.js";

/** @typedef {import("./offer.js").Product} Product */

/** @param {Product} product Whether only its start is in the way. */
export const isPresale = (product) => !whyClosed(product) && Boolean(whyNotOnSale(product));

/** @param {Product} product */
export function accessCode(product) {
  const saved = savedAccess(product.id).get();
  return saved && serverNow() >= saved.opensAt ? saved.code : undefined;
}

/** @param {Product} product Null if this buyer can have it now. */
export const whyNotOpen = (product) => (accessCode(product) ? whyClosed(product) : whyNotOnSale(product));

/** @type {(product: Product, code: string) => Promise<void>} Remembers it, or fails with the refusal. */
export async function checkCode(product, code) {
  try {
    await api("POST", "/v1/access-codes/check", { body: { access_code: code, ...referenceTo(product) } });
  } catch (error) {
    noteRefusal(product, code, error);
    throw error;
  }
  savedAccess(product.id).set({ code, opensAt: 0 });
}

/** @type {(error: unknown) => error is import("../lib/api.js").Problem} */
const isWrongCode = (error) => isProblem(error, 422) && error.errors[0]?.pointer === "/access_code";

/** @param {unknown} error */
export const isUsedUp = (error) => isWrongCode(error) && error.errors[0].reason === "used_up";

/** @param {unknown} error */
const opensAtOf = (error) => (isProblem(error, "not_on_sale") && Date.parse(error.body.opens_at)) || 0;

/**
 * Forgets a code that is no good, and keeps one that is only early. One that works does not give way to another.
 * @type {(product: Product, code: string | undefined, error: unknown) => void}
 */
export function noteRefusal(product, code, error) {
  const [saved, opensAt] = [savedAccess(product.id), opensAtOf(error)];
  const isSaved = saved.get()?.code === code;
  if (code && opensAt && (isSaved || !accessCode(product))) saved.set({ code, opensAt });
  else if (isSaved && isWrongCode(error)) saved.clear();
}

/** @type {(error: unknown, timeZone?: string) => string | null} Null unless it is about the code. */
export function accessRefusal(error, timeZone) {
  if (opensAtOf(error)) return say("access-code.too-early", { time: dateTime(opensAtOf(error), timeZone) });
  if (!isWrongCode(error)) return null;
  return isUsedUp(error) ? say("access-code.used-up") : say("access-code.unknown");
}
