// Which part of the hall the canvas shows. Screen points are in CSS pixels.

import { contains } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./geometry.js").Box} Box */

const MARGIN = 12;
const LARGEST_FIT = 44;
const LARGEST = 64;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  width = 0;
  height = 0;
  /** Pixels from one seat to the next. */
  scale = 1;
  /** The scale at which the whole hall shows. */
  fitScale = 1;
  centre = { x: 0, y: 0 };

  /** @param {Box} bounds */
  constructor(bounds) {
    this.bounds = bounds;
  }

  get zoomed() {
    return this.scale > this.fitScale * 1.001;
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    const { left, right, top, bottom } = this.bounds;
    const wasZoomed = this.zoomed;
    this.width = width;
    this.height = height;
    this.fitScale = Math.min(
      (width - 2 * MARGIN) / (right - left),
      (height - 2 * MARGIN) / (bottom - top),
      LARGEST_FIT,
    );
    this.look(this.centre, wasZoomed ? this.scale : 0);
  }

  /**
   * As near to this view as the edges of the hall allow.
   * @type {(centre: Point, scale: number) => void}
   */
  look(centre, scale) {
    this.scale = clamp(scale, this.fitScale, LARGEST);
    // Zoomed in, an edge seat can be brought well clear of the frame.
    const margin = MARGIN * Math.min(this.scale / this.fitScale, 4);
    /** @type {(value: number, low: number, high: number, pixels: number) => number} */
    const within = (value, low, high, pixels) => {
      const half = Math.min((pixels / 2 - margin) / this.scale, (high - low) / 2);
      return clamp(value, low + half, high - half);
    };
    const { left, right, top, bottom } = this.bounds;
    this.centre = {
      x: within(centre.x, left, right, this.width),
      y: within(centre.y, top, bottom, this.height),
    };
  }

  /**
   * Zooms by `factor`, and brings what was at the screen point `from` to `to`.
   * @type {(from: Point, to: Point, factor: number) => void}
   */
  move(from, to, factor) {
    const anchor = this.toHall(from);
    const scale = clamp(this.scale * factor, this.fitScale, LARGEST);
    this.look(
      { x: anchor.x - (to.x - this.width / 2) / scale, y: anchor.y - (to.y - this.height / 2) / scale },
      scale,
    );
  }

  /**
   * Moves only if part of `box` is out of sight or seats are smaller than `scale`.
   * @type {(box: Box, scale: number) => void}
   */
  reveal({ left, right, top, bottom }, scale) {
    const view = this.view(-1);
    if (this.scale >= scale && contains(view, { x: left, y: top }) && contains(view, { x: right, y: bottom }))
      return;
    const fitting = Math.min(this.width / (right - left + 4), this.height / (bottom - top + 4));
    this.look(
      { x: (left + right) / 2, y: (top + bottom) / 2 },
      Math.min(Math.max(this.scale, scale), fitting),
    );
  }

  /**
   * What is in sight, and `beyond` seats further.
   * @type {(beyond: number) => Box}
   */
  view(beyond) {
    const from = this.toHall({ x: 0, y: 0 });
    const to = this.toHall({ x: this.width, y: this.height });
    return { left: from.x - beyond, top: from.y - beyond, right: to.x + beyond, bottom: to.y + beyond };
  }

  /** @type {(point: Point) => Point} */
  toHall({ x, y }) {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y + (y - this.height / 2) / this.scale,
    };
  }

  /** @type {(point: Point) => Point} */
  toScreen({ x, y }) {
    return {
      x: (x - this.centre.x) * this.scale + this.width / 2,
      y: (y - this.centre.y) * this.scale + this.height / 2,
    };
  }
}
