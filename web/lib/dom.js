// Builds nodes, so that users' text stays text:
//
//   h("button", { class: "primary", disabled: busy, onclick: save }, "Save ", show.title)

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */

/**
 * `on…` adds a listener, `style` takes an object of CSS properties, and `value` sets a control's
 * value. Null, undefined and false leave an attribute out, but `aria-…` keeps its "false".
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown> | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  // First, so that a select has its options by the time it gets its value.
  fill(element, ...children);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null) continue;
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      for (const [property, text] of Object.entries(value)) element.style.setProperty(property, text);
    } else if (name === "value" && (tag === "select" || tag === "textarea")) {
      Object.assign(element, { value });
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/**
 * Replaces an element's children. If that removes the focused control, the focus goes to the new
 * one with the same `data-key`.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  const present = children.flat(3).filter((child) => child != null && child !== false);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  const successor = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * An element that the page's HTML is known to have.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    control,
    hint && h("span", { class: "hint" }, hint),
  );
}

/** @type {HTMLElement | undefined} */
let announcer;

/**
 * Says something to a screen reader only.
 * @param {string} text
 */
export function announce(text) {
  announcer ??= document.body.appendChild(h("div", { class: "visually-hidden", "aria-live": "polite" }));
  // A live region is heard only when it changes after it has joined the page.
  const region = announcer;
  setTimeout(() => fill(region, h("p", {}, text)), 50);
}
