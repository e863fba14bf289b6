// Finding people as `src/text/names.rs` does, which gives the reasons. A test compares the two.

import anyAscii from "../vendor/any-ascii/any-ascii.js";

/** @typedef {{ name: string | null, reference: string }} Person */

/** @type {Record<string, string>} */
const PASSPORT_SPELLINGS = { Ä: "AE", Ö: "OE", Ü: "UE", Ø: "OE", Å: "AA" };
const HIRAGANA_TO_KATAKANA = 0x60;

/** @type {WeakMap<Person, string>} */
const keys = new WeakMap();

/**
 * Those whose name or reference has every word of the query.
 * @template {Person} P
 * @param {P[]} people
 * @param {string} query
 */
export function matching(people, query) {
  const words = wordsOf(query);
  return people.filter((person) => {
    const key = keys.get(person) ?? `${searchKey(person.name ?? "")} ${person.reference}`;
    keys.set(person, key);
    return words.every((word) => key.includes(word));
  });
}

/** @param {string} typed */
function searchKey(typed) {
  const name = typed.toUpperCase().normalize("NFC");
  const inPassport = name.replace(/\P{ASCII}/gu, (letter) => PASSPORT_SPELLINGS[letter] ?? letter);
  const spellings = [...new Set([name, inPassport, anyAscii(name)])].map(simplify);
  return [...spellings, spellings[0].replace(/[\s.-]/g, "")].join(" ");
}

/** @param {string} typed */
function wordsOf(typed) {
  const query = simplify(typed).trim();
  const words = query.split(/\s/).flatMap((part) => part.split(part.includes("@") ? "," : /[-.,#]/)).filter(Boolean);
  return words.length > 0 ? words : [query];
}

/** @param {string} text */
function simplify(text) {
  return text
    .toUpperCase()
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .replace(/[\p{Cased}\P{Alphabetic}]+/gu, (letters) => anyAscii(letters).toUpperCase())
    .replace(/[ぁ-ゖ]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + HIRAGANA_TO_KATAKANA))
    .replace(/['`ʻʼ]/g, "");
}
