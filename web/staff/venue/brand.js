import { h } from "../../lib/dom.js";
import { showBrand } from "../../lib/venue.js";

/** @typedef {import("../../lib/types.js").Profile} Profile */

/** @param {Profile} profile */
export const showMasthead = (profile) => showBrand(profile, "Box office");

/** @param {Profile} profile Just saved. The old colours stay until the new ones have come. */
export function showColour({ etag }) {
  const sheets = [...document.querySelectorAll('link[href^="/theme.css"]')];
  const href = `/theme.css?${new URLSearchParams({ version: etag })}`;
  sheets.at(-1)?.after(h("link", { rel: "stylesheet", href, onload: () => sheets.forEach((old) => old.remove()) }));
}
