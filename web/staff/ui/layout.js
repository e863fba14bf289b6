// The pieces that screens are made of.

import { h } from "../../lib/dom.js";

/** @typedef {import("../../lib/dom.js").Leaf} Leaf */
/** @typedef {Leaf | Leaf[]} Content */

/**
 * @param {string} title
 * @param {{ back?: [path: string, label: string], about?: Content, actions?: Content }} [parts]
 */
export function heading(title, { back, about, actions } = {}) {
  const text = h(
    "div",
    { class: "stack" },
    back && h("a", { class: "back small", href: `#${back[0]}` }, back[1]),
    h("h1", { tabindex: -1 }, title),
    about && h("p", { class: "row muted" }, about),
  );
  return h("div", { class: "heading row spread" }, text, actions && h("div", { class: "row" }, actions));
}

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
export const card = (title, ...content) => h("section", { class: "card stack" }, h("h2", {}, title), content);

/** @type {(...content: Content[]) => HTMLElement} */
export const row = (...content) => h("div", { class: "row" }, content);

/** @type {(...content: Content[]) => HTMLElement} */
export const grid = (...content) => h("div", { class: "grid" }, content);

/** @type {(...content: Content[]) => HTMLElement} */
export const stack = (...content) => h("div", { class: "stack" }, content);

/** @type {(...content: Content[]) => HTMLElement} */
export const narrow = (...content) => h("div", { class: "narrow" }, content);

/** @type {(main: Content, side: Content) => HTMLElement} Side by side where there is room. */
export const columns = (main, side) => h("div", { class: "columns" }, stack(main), stack(side));

/** @type {(...content: Content[]) => HTMLElement} */
export const empty = (...content) => h("p", { class: "empty" }, content);

/** @type {(...content: Content[]) => HTMLElement} */
export const hint = (...content) => h("p", { class: "hint" }, content);

/** @type {(main: Content, detail: Content) => HTMLElement} A line with a quieter one beneath. */
export const twoLines = (main, detail) =>
  h("div", { class: "two-lines" }, h("div", {}, main), h("div", { class: "small muted" }, detail));

/** @type {(path: string, label: Content, look?: string) => HTMLAnchorElement} */
export const link = (path, label, look) => h("a", { href: `#${path}`, class: look }, label);

/** @type {(items: Content[], attributes?: Record<string, unknown>) => HTMLElement} A ruled list. */
export const lines = (items, attributes) =>
  h(
    "ul",
    { class: "lines", ...attributes },
    items.map((item) => h("li", {}, item)),
  );

/** @param {([label: string, value: string] | false)[]} entries */
export function figures(entries) {
  const pairs = entries.map((entry) => entry && h("div", {}, h("dt", {}, entry[0]), h("dd", {}, entry[1])));
  return h("dl", { class: "figures" }, pairs);
}

/**
 * @param {string} name For screen readers.
 * @param {string[]} headings
 * @param {Content[][]} rows
 * @param {{ numbersFrom?: number }} [options] Columns from `numbersFrom` on align as numbers.
 */
export function table(name, headings, rows, { numbersFrom = 1 } = {}) {
  /** @type {(tag: "th" | "td", cells: Content[]) => HTMLElement} */
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, index) => h(tag, { class: index >= numbersFrom ? "number" : null }, cell)),
    );
  const body = rows.map((cells) => line("td", cells));
  const parts = [h("thead", {}, line("th", headings)), h("tbody", {}, body)];
  return h("div", { class: "scroll", role: "group", "aria-label": name, tabindex: 0 }, h("table", {}, parts));
}

/** @type {(options: [value: string, label: string][], attributes?: Record<string, unknown>) => HTMLSelectElement} */
export const select = (options, attributes) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value }, label)),
  );

/** @type {(label: Content, box: HTMLInputElement) => HTMLElement} */
export const check = (label, box) => h("label", { class: "check" }, box, h("span", {}, label));
