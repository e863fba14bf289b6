// The lines that put the shop into the venue's own website.

import { h } from "../../lib/dom.js";
import { session } from "../session.js";
import { copyField } from "../ui/copy.js";
import { dialog } from "../ui/dialog.js";
import { button } from "../ui/form.js";
import { hint, row } from "../ui/layout.js";

/** @param {string} [attribute] Narrows the shop to one production or show. */
export function embedding(attribute) {
  const lines = [
    `<div data-boxoffice${attribute ? ` ${attribute}` : ""}></div>`,
    `<script src="${session.shopUrl}/embed.js" async></script>`,
  ];
  return [
    copyField("Lines to paste into your page", lines.join("\n")),
    hint(
      "The shop appears only on sites that the server allows. Whoever runs it must name yours, as in ",
      h("code", {}, "--allow-origin https://www.example.org"),
    ),
  ];
}

/** @type {(kind: "production" | "show", id: string) => HTMLElement} */
export const embedButton = (kind, id) =>
  button(
    "Embed in your website",
    () =>
      dialog(`Embed this ${kind}`, (close) => [
        ...embedding(`data-${kind}="${id}"`),
        row(button("Done", close, "primary")),
      ]),
    "small",
  );
