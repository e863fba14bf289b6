import { fill, h } from "../../lib/dom.js";

/**
 * Fills `element` unless it shows just that already, so that a selection lasts and nothing is read out twice.
 * @param {Element} element
 * @param {...import("../../lib/dom.js").Leaf} children
 */
export function redraw(element, ...children) {
  const [shown, fresh] = [element.childNodes, [...h("div", {}, children).childNodes]];
  if (fresh.length !== shown.length || fresh.some((node, at) => !node.isEqualNode(shown[at]))) fill(element, fresh);
}
