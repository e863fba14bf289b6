// Draws one frame. Only seats in sight are drawn, from cached symbols or, when tiny, as squares.

import { say } from "../messages.js";
import { contains, overlap } from "./geometry.js";
import { standIns } from "./labels.js";
import { drawSymbol, readTheme } from "./symbols.js";

/** @typedef {import("./layout.js").Spot} Spot */
/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {import("./labels.js").Label} Label */
/** @typedef {{ shape: import("./symbols.js").Shape, category: number, faded: boolean, spots: Spot[] }} Batch */
/** @typedef {{ batches: Batch[], suggested: Spot[], cursor?: Spot, sweep?: Box }} Scene */

// Pixels from one seat to the next, from which each detail is drawn.
const SYMBOLS_FROM = 8;
const ROW_LABELS_FROM = 8;
const NUMBERS_FROM = 19;
/** More symbols than this take longer than a frame to draw. */
const MOST_SYMBOLS = 5000;

export class Painter {
  theme = readTheme();
  /** @type {Map<string, HTMLCanvasElement>} */
  #symbols = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./layout.js").Layout} layout
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, layout, camera) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.layout = layout;
    this.camera = camera;
  }

  changeTheme() {
    this.theme = readTheme();
    this.#symbols.clear();
  }

  /** @param {Scene} scene */
  paint({ batches, suggested, cursor, sweep }) {
    const { pen, camera, theme } = this;
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    const view = camera.view(1);
    for (const batch of batches) this.#seats(batch, view);

    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", globalAlpha: 1 });
    this.#stage();
    if (camera.scale >= NUMBERS_FROM) {
      this.#font(camera.scale * 0.44, theme.surface);
      const numbered = batches
        .filter(({ shape }) => shape === "free")
        .flatMap(({ spots }) => spots.filter((spot) => contains(view, spot)));
      for (const spot of numbered) this.#text(spot.number, spot, 0.7);
    }
    if (camera.scale >= ROW_LABELS_FROM) {
      this.#font(Math.max(8, camera.scale * 0.45), theme.muted);
      for (const label of this.layout.rowLabels)
        if (contains(view, label)) this.#text(label.text, label, 1.2);
    }
    this.#names();
    for (const spot of suggested) this.#ring(spot, theme.ink, [4, 4]);
    if (cursor) this.#ring(cursor, theme.focus, []);
    if (sweep) {
      Object.assign(pen, { strokeStyle: theme.focus, lineWidth: 2 });
      pen.strokeRect(sweep.left, sweep.top, sweep.right - sweep.left, sweep.bottom - sweep.top);
    }
  }

  /**
   * In whole device pixels, which are copied without resampling.
   * @type {(batch: Batch, view: Box) => void}
   */
  #seats({ shape, category, faded, spots }, view) {
    const { pen, camera, theme } = this;
    const colour = theme.categories[category % theme.categories.length];
    const isFree = shape === "free" || shape === "wheelchair";
    const scale = camera.scale * devicePixelRatio;
    const inSight = Math.min(this.layout.spots.length, (camera.width * camera.height) / camera.scale ** 2);
    const crowded = inSight > MOST_SYMBOLS && camera.scale < NUMBERS_FROM;
    const tiny = (camera.scale < SYMBOLS_FROM || crowded) && shape !== "selected";
    const wanted = tiny
      ? scale * (isFree ? 0.75 : 0.3)
      : Math.max(scale, SYMBOLS_FROM * devicePixelRatio) * 0.96;
    const size = Math.max(1, Math.round(wanted));
    const key = `${shape} ${colour} ${size}`;
    const symbol = tiny
      ? null
      : (this.#symbols.get(key) ?? drawSymbol(document.createElement("canvas"), size, shape, colour, theme));
    if (symbol) this.#symbols.set(key, symbol);
    const origin = camera.toScreen({ x: 0, y: 0 });
    const left = origin.x * devicePixelRatio - size / 2;
    const top = origin.y * devicePixelRatio - size / 2;
    pen.globalAlpha = faded ? 0.18 : 1;
    pen.fillStyle = isFree ? colour : theme.taken;
    for (const spot of spots) {
      if (!contains(view, spot)) continue;
      const x = Math.round(left + spot.x * scale);
      const y = Math.round(top + spot.y * scale);
      if (symbol) pen.drawImage(symbol, x, y);
      else pen.fillRect(x, y, size, size);
    }
  }

  #stage() {
    const { pen, camera, theme } = this;
    const { left, right, top, bottom } = this.layout.stage;
    const from = camera.toScreen({ x: left, y: top });
    const to = camera.toScreen({ x: right, y: bottom });
    const depth = to.y - from.y;
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, from.y);
    pen.lineTo(to.x, to.y - depth * 0.4);
    pen.quadraticCurveTo((from.x + to.x) / 2, to.y + depth * 0.4, from.x, to.y - depth * 0.4);
    pen.fillStyle = theme.stage;
    pen.fill();
    this.#font(Math.min(Math.max(9, depth * 0.32), 18), theme.muted);
    this.#text(say("map-stage"), { x: (left + right) / 2, y: top + (bottom - top) * 0.48 }, right - left);
  }

  /** Sections' names at any zoom, and at the edge the names of rows whose ends are out of sight. */
  #names() {
    const { camera, layout } = this;
    const view = camera.view(-0.3);
    const extra = camera.zoomed ? standIns(layout, view) : { rows: [], sections: [] };
    const sections = [...layout.sections.filter((label) => label.text && contains(view, label)), ...extra.sections];
    /** @type {Box[]} */
    const placed = [];
    for (const label of sections) this.#tag(label, Math.min(Math.max(10, camera.scale * 0.55), 16), placed);
    if (camera.scale < ROW_LABELS_FROM) return;
    for (const label of extra.rows) this.#tag(label, Math.min(Math.max(9, camera.scale * 0.45), 14), placed);
  }

  /**
   * A label that is legible over seats and stays inside the frame. It gives way to those `placed`.
   * @type {(label: Label, size: number, placed: Box[]) => void}
   */
  #tag(label, size, placed) {
    const { pen, camera, theme } = this;
    this.#font(size, theme.surface);
    const [width, height] = [Math.max(pen.measureText(label.text).width, size) + size * 0.8, size * 1.5];
    const { x, y } = camera.toScreen(label);
    const left = Math.max(2, Math.min(x - width / 2, camera.width - width - 2));
    const top = Math.max(2, Math.min(y - height / 2, camera.height - height - 2));
    const box = { left, top, right: left + width, bottom: top + height };
    if (placed.some((other) => overlap(box, other))) return;
    placed.push(box);
    Object.assign(pen, { strokeStyle: theme.taken, lineWidth: 1 });
    pen.fillRect(left, top, width, height);
    if (camera.zoomed) pen.strokeRect(left, top, width, height);
    pen.fillStyle = theme.ink;
    pen.fillText(label.text, left + width / 2, top + height / 2 + 0.5);
  }

  /** @type {(spot: Spot, colour: string, dashes: number[]) => void} */
  #ring(spot, colour, dashes) {
    const { pen, camera } = this;
    const { x, y } = camera.toScreen(spot);
    Object.assign(pen, { strokeStyle: colour, lineWidth: dashes.length ? 2 : 3 });
    pen.setLineDash(dashes);
    pen.beginPath();
    pen.arc(x, y, Math.max(6, camera.scale * 0.5 + 2), 0, 2 * Math.PI);
    pen.stroke();
    pen.setLineDash([]);
  }

  /** @type {(pixels: number, colour: string) => void} */
  #font(pixels, colour) {
    this.pen.font = `600 ${Math.round(pixels)}px ${this.theme.font}`;
    this.pen.fillStyle = colour;
  }

  /** @type {(text: string, at: import("./geometry.js").Point, widthInSeats: number) => void} */
  #text(text, at, widthInSeats) {
    const { x, y } = this.camera.toScreen(at);
    this.pen.fillText(text, x, y + 0.5, widthInSeats * this.camera.scale);
  }
}
