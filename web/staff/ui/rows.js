// A field that is a list of rows, such as a show's prices.

import { h } from "../../lib/dom.js";
import { alignRows, mergeMembers } from "./merge.js";

/** @typedef {import("./fields.js").Field} Field */

/**
 * @typedef {object} RowKind
 * @property {string} noun
 * @property {() => Field[]} row
 * @property {() => object} blank
 * @property {(item: any) => string} describe
 * @property {(item: any) => string} [nameOf] What tells a row from the others. By default, its first field.
 */

/** @type {(fields: Field[], value: (part: Field) => unknown) => object} */
const itemOf = (fields, value) => Object.fromEntries(fields.map((part) => [part.name, value(part)]));

/**
 * One row of a list. Its value is undefined once it is removed, which a conflict's choice can undo.
 * @param {RowKind} kind
 * @param {() => void} onRemoved
 */
function rowField({ noun, row, describe }, onRemoved) {
  const parts = row();
  /** @param {any} item */
  const set = (item) => {
    entry.hidden = entry.disabled = item === undefined;
    if (item) for (const part of parts) part.set(item[part.name]);
  };
  const remove = () => {
    set(undefined);
    entry.dispatchEvent(new Event("input", { bubbles: true }));
    onRemoved();
  };
  const remover = h("button", { type: "button", class: "quiet small", onclick: remove }, "Remove");
  const entry = h(
    "fieldset",
    { class: "entry", "aria-label": noun },
    parts.map((part) => part.element),
    remover,
  );
  const get = () => (entry.hidden ? undefined : itemOf(parts, (part) => part.get()));
  return { element: h("div", { class: "contents" }, entry), entry, parts, get, set, describe };
}

/**
 * A list that grows and shrinks, each of its rows made of fields.
 * @param {string} name
 * @param {string} label
 * @param {RowKind} kind
 * @returns {Field}
 */
export function rowsField(name, label, kind) {
  const { noun, row, blank, describe, nameOf = (item) => String(Object.values(item)[0]) } = kind;
  /** @type {ReturnType<typeof rowField>[]} */
  let rows = [];
  const list = h("div", { class: "stack" });
  /** @param {any} item */
  const add = (item) => {
    const added = rowField(kind, () => adder.focus());
    added.set(item);
    rows.push(added);
    list.append(added.element);
    return added;
  };
  const clear = () => {
    rows = [];
    list.replaceChildren();
  };
  const onclick = () => {
    const inputs = [...add(blank()).element.querySelectorAll("input")];
    (inputs.find((input) => !input.value) ?? inputs[0])?.focus();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const adder = h("button", { type: "button", class: "small", onclick }, `Add a ${noun}`);
  /** @param {any} item */
  const identity = (item) => nameOf(item).normalize().toLowerCase();
  /** @type {Field["blend"]} A renamed row may be another thing altogether, so nothing is carried over to it. */
  const blend = (seen, yours, theirs) =>
    [seen, yours, theirs].every((item) => item && identity(item) === identity(seen))
      ? [mergeMembers(seen, yours, theirs), mergeMembers(seen, theirs, yours)]
      : [yours, theirs];
  return {
    name,
    label,
    element: h("fieldset", { class: "stack", name, "aria-label": label, tabindex: -1 }, list, h("div", {}, adder)),
    get: () => {
      const present = rows.filter(({ entry }) => !entry.hidden);
      // Faults name a row by its place, which is known only now.
      for (const each of rows) {
        const path = `${name}/${present.indexOf(each)}`;
        for (const part of each.parts)
          part.element.querySelector("input")?.setAttribute("name", `${path}/${part.name}`);
      }
      return present.map((each) => each.get());
    },
    set: (items) => {
      clear();
      items.forEach(add);
    },
    describe: (items) => items.map(describe).join("\n"),
    adapt: (items) => items.map((/** @type {any} */ item) => itemOf(row(), (part) => item[part.name])),
    split: (...lists) => {
      clear();
      return alignRows(...lists, identity).map(([seen, yours, theirs]) => [
        { ...add(yours), name, label: nameOf(seen ?? yours ?? theirs), blend },
        seen,
        yours,
        theirs,
      ]);
    },
  };
}
