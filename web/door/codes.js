// A ticket's code in what was scanned.

const CODE_LENGTH = 24;
/** Codes have no 0, 1, I, L, O or U, which tells them from long names. */
const CODE = `[2-9A-HJKMNP-TV-Z]{${CODE_LENGTH}}`;
const HAS_CODE = new RegExp(CODE, "i");
const ENDS_IN_CODE = new RegExp(`${CODE}\\W*$`, "i");
/** Counted back from the end of a run of letters, or from the next link: the run may begin with stray ones. */
const EACH_CODE = new RegExp(`${CODE}(?=(?:${CODE})*(?:$|\\W|https?\\W))`, "gi");

/**
 * The end of the last run of letters and digits. Its start may have been in the field before the scan.
 * @param {string} scanned
 */
export function codeIn(scanned) {
  const ungrouped = scanned.replace(/[\s-]/g, "");
  const text = ungrouped.length === CODE_LENGTH ? ungrouped : scanned;
  return text.match(/[a-z0-9]+/gi)?.at(-1)?.slice(-CODE_LENGTH).toUpperCase() ?? "";
}

/**
 * A scanner that ends with no key runs quick scans together.
 * @param {string} typed
 */
export function scansIn(typed) {
  return (endsInCode(typed) && typed.match(EACH_CODE)) || [typed];
}

/** @param {string} text */
export function endsInCode(text) {
  return ENDS_IN_CODE.test(text);
}

/**
 * A ticket, or some other link or barcode: nothing that a person types to find a guest.
 * @param {string} text
 */
export function looksScanned(text) {
  return HAS_CODE.test(text) || /https?\W|\d{9}/i.test(text);
}

/**
 * The hashes that a list may know a code by: as it was typed, then with Y and Z swapped, as they are
 * where the scanner and the computer disagree on a German keyboard layout.
 * @param {string} code
 */
export function hashesOf(code) {
  const swapped = code.replace(/[YZ]/g, (letter) => (letter === "Y" ? "Z" : "Y"));
  return Promise.all([code, swapped].map(shortHash));
}

/** @param {string} code */
async function shortHash(code) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(code));
  return Array.from(new Uint8Array(digest, 0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
