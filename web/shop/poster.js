// How a production presents itself, wherever it appears.

import { h } from "../lib/dom.js";
import { say } from "../lib/messages.js";

/** @typedef {import("../lib/types.js").Production} Production */

/**
 * Never cropped, as a poster has words up to its edges. Without one, the title is set on the venue's colour.
 * @type {(production: Production, attributes?: Record<string, unknown>) => HTMLElement}
 */
export function poster({ title, poster }, attributes) {
  if (!poster) return h("div", { class: "poster playbill", "aria-hidden": true }, h("span", { "data-title": title }));
  const { small_url: src, width, height } = poster;
  // The address comes last, as setting it starts the download.
  return h("img", { class: "poster", alt: "", width, height, ...attributes, src });
}

/** @param {Production} production */
export function runningTime({ running_minutes }) {
  if (!running_minutes) return null;
  const [hours, minutes] = [Math.floor(running_minutes / 60), running_minutes % 60];
  if (hours === 0) return say("running-time.minutes", { minutes });
  return minutes === 0 ? say("running-time.hours", { hours }) : say("running-time.both", { hours, minutes });
}
