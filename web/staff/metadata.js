import { h } from "../lib/dom.js";
import { card, hint, lines, twoLines } from "./ui/layout.js";

/** @typedef {{ metadata: Record<string, string> }} Noted An order or a show. */

/** @param {Noted} resource */
export const hasMetadata = ({ metadata }) => Object.keys(metadata).length > 0;

/** @param {Noted} resource */
export function metadataCard(resource) {
  const entries = Object.entries(resource.metadata).map(([name, value]) =>
    twoLines(name, h("span", { class: "prose" }, value)),
  );
  return entries.length > 0 && card("Metadata", hint("Notes that other programs keep here."), lines(entries));
}
