/** @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {(typed: string) => (text: string) => boolean} Whether a text has every word, whatever its case or accents. */
export function matcher(typed) {
  const words = fold(typed).split(/\s+/);
  return (text) => words.every((word) => fold(text).includes(word));
}
