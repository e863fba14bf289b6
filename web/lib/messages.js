// Everything that a buyer reads comes from one catalogue in Fluent's format, web/locales/en.ftl:
//
//   say("reserve-seats", { count: 2 })    "Reserve 2 seats"
//   say("order-paid.text")                an attribute of that message
//
// Write each id out whole, so that a test can tell which are used.

/** A classic script, which leaves its exports in a global. */
const LIBRARY = "/assets/vendor/@fluent/bundle/index.js";

const [source] = await Promise.all([fetch("/assets/locales/en.ftl").then((file) => file.text()), import(LIBRARY)]);
/** @type {typeof import("@fluent/bundle")} */
const { FluentBundle, FluentResource } = Reflect.get(globalThis, "FluentBundle");
const catalogue = new FluentBundle("en", { useIsolating: false });
catalogue.addResource(new FluentResource(source));

/**
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 */
export function say(id, values) {
  const [name, attribute] = id.split(".");
  const message = catalogue.getMessage(name);
  const pattern = attribute ? message?.attributes[attribute] : message?.value;
  if (!pattern) throw new Error(`The catalogue has no message ${id}`);
  return catalogue.formatPattern(pattern, values);
}

/**
 * A message's attributes by name, for when a value from the API picks the words.
 * @param {string} id
 * @param {Record<string, string | number>} [values]
 * @returns {Record<string, string>}
 */
export function sayEach(id, values) {
  const names = Object.keys(catalogue.getMessage(id)?.attributes ?? {});
  return Object.fromEntries(names.map((name) => [name, say(`${id}.${name}`, values)]));
}
