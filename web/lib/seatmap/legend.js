// The key to a map's colours and shapes.

import { h } from "../dom.js";
import { say } from "../messages.js";
import { drawSymbol, readTheme } from "./symbols.js";

/** @typedef {import("./symbols.js").Shape} Shape */

export class Legend {
  /** @type {(() => void)[]} */
  #redraws = [];

  /**
   * @param {string[]} categories What to call each, in the order of their colours.
   * @param {[Shape, string][]} shapes
   * @param {(category: number | null) => void} onHighlight
   */
  constructor(categories, shapes, onHighlight) {
    const buttons = categories.map((text, index) => {
      const toggle = () => {
        const pressed = buttons[index].getAttribute("aria-pressed") !== "true";
        buttons.forEach((button, other) =>
          button.setAttribute("aria-pressed", String(pressed && other === index)),
        );
        onHighlight(pressed ? index : null);
      };
      return h(
        "button",
        { type: "button", "aria-pressed": false, onclick: toggle },
        this.#symbol("free", index),
        text,
      );
    });
    this.categories = h(
      "div",
      { class: "seatmap-categories", role: "group", "aria-label": say("map.categories") },
      buttons,
    );
    const entries = shapes.map(([shape, text]) => h("li", {}, this.#symbol(shape, null), text));
    this.shapes = h("ul", { class: "seatmap-shapes", "aria-label": say("map.legend") }, entries);
    this.redraw();
  }

  redraw() {
    for (const redraw of this.#redraws) redraw();
  }

  /** @type {(shape: Shape, category: number | null) => HTMLElement} */
  #symbol(shape, category) {
    const canvas = h("canvas", { "aria-hidden": true });
    this.#redraws.push(() => {
      const theme = readTheme();
      const colour = category === null ? theme.muted : theme.categories[category % theme.categories.length];
      drawSymbol(canvas, 54, shape, colour, theme);
    });
    return canvas;
  }
}
