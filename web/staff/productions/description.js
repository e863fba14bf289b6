import { h } from "../../lib/dom.js";
import { card, hint } from "../ui/layout.js";

/** @type {(title: string, production: import("../../lib/types.js").Production) => HTMLElement} */
export function descriptionCard(title, { description_html: html }) {
  // The server lets only formatting and plain links into it.
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const link of body.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noopener" });
  return card(title, html ? h("div", { class: "markdown stack" }, [...body.childNodes]) : hint("There is none yet."));
}
