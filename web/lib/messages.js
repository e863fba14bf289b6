// Everything that a buyer reads comes from a catalogue in Fluent's format, such as web/locales/en.ftl:
//
//   say("reserve-seats", { count: 2 })    "Reserve 2 seats"
//   say("order-paid.text")                an attribute of that message
//
// Write each id out whole, so that a test can tell which are used.

import { catalogues } from "./language.js";

/**
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function say(id, values) {
  const [name, attribute] = id.split(".");
  for (const catalogue of catalogues) {
    const message = catalogue.getMessage(name);
    const pattern = attribute ? message?.attributes[attribute] : message?.value;
    if (pattern) return catalogue.formatPattern(pattern, values);
  }
  throw new Error(`The catalogue has no message ${id}`);
}

/**
 * A message's attributes by name, for when a value from the API picks the words.
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 * @returns {Record<string, string>}
 */
export function sayEach(id, values) {
  const names = catalogues.flatMap((catalogue) => Object.keys(catalogue.getMessage(id)?.attributes ?? {}));
  return Object.fromEntries(names.map((name) => [name, say(`${id}.${name}`, values)]));
}
