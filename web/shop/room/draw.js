// The draw, worked out again by the browser.

import { sleep } from "../../lib/api.js";

const BATCH = 500;
/** The page gets a moment to itself after this much hashing. */
const SLICE_MS = 40;

const encoder = new TextEncoder();

/** @param {string} text */
const digest = (text) => crypto.subtle.digest("SHA-256", encoder.encode(text));

/** @param {ArrayBuffer} hash */
const hex = (hash) => Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
export const sha256 = async (text) => hex(await digest(text));

/** @type {(a: Uint8Array, b: Uint8Array) => boolean} */
function isLower(a, b) {
  const at = a.findIndex((byte, index) => byte !== b[index]);
  return at >= 0 && a[at] < b[at];
}

/**
 * An entry's position. Counting the lower hashes needs neither sorting nor memory.
 * @param {{ seed: string, drawn: number, number: number }} draw
 * @param {(share: number) => void} onProgress
 */
export async function rank({ seed, drawn, number }, onProgress) {
  if (number > drawn) return number;
  const lot = (/** @type {number} */ entry) => digest(`${seed}:${drawn}:${entry}`);
  const own = new Uint8Array(await lot(number));
  let [position, restedAt] = [1, performance.now()];
  for (let done = 0; done < drawn; done += BATCH) {
    const lots = Array.from({ length: Math.min(BATCH, drawn - done) }, (_, index) => lot(done + index + 1));
    position += (await Promise.all(lots)).filter((other) => isLower(new Uint8Array(other), own)).length;
    // Out of sight a timer takes a second or more, and nobody is kept waiting.
    if (performance.now() - restedAt < SLICE_MS || document.hidden) continue;
    onProgress(done / drawn);
    await sleep(0);
    restedAt = performance.now();
  }
  return position;
}
