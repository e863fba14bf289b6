// A running total over days. Only the line is stretched to fit, so the labels keep their size on a phone.

import { h } from "../../lib/dom.js";

/** @type {(tag: string, attributes: Record<string, string>, ...children: Node[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(look: string, labels: string[]) => HTMLElement} */
export const axis = (look, labels) =>
  h(
    "div",
    { class: `${look} small muted`, "aria-hidden": true },
    labels.map((label) => h("span", {}, label)),
  );

/**
 * @param {string} title
 * @param {number[]} changes One for each day. At least one.
 * @param {string[]} ends The names of the first and the last day, or of the only one.
 * @param {(value: number) => string} format
 */
export function runningTotalChart(title, changes, ends, format) {
  let total = 0;
  const totals = [0, ...changes.map((change) => (total += change))];
  const peak = totals.reduce((highest, value) => Math.max(highest, value));
  const points = totals.map((value, day) => `${day},${(100 - (100 * value) / (peak || 1)).toFixed(2)}`).join(" ");
  const summary = `${title}, ${ends.join(" to ")}: ${format(total)} in all`;
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${changes.length} 100`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": peak > total ? `${summary}, down from ${format(peak)}` : summary,
    },
    svg("polygon", { points: `${points} ${changes.length},100` }),
    svg("polyline", { points }),
  );
  const scale = (peak ? [0, peak] : [0]).map((value) => format(value));
  return h("figure", { class: "chart" }, h("figcaption", {}, title), axis("scale", scale), picture, axis("days", ends));
}
