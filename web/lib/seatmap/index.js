// A seat map with its legend. The page links /assets/lib/seatmap/seatmap.css, then:
//
//   const map = new SeatMap(plan, { onPick: (seats) => map.setSelected(seats.map((seat) => seat.id)) });
//   parent.append(map.element);
//   watchAvailability(show.id, ({ states }) => map.setStates(states));
//
// The map reports picks and keeps no selection of its own. Without `onPick` it is a preview.

import { announce, fill, h } from "../dom.js";
import { sameName } from "../format.js";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { KEY_HELP, destination } from "./keys.js";
import { Layout, around, contains, distance } from "./layout.js";
import { Legend } from "./legend.js";
import { Painter } from "./painter.js";

/** @typedef {import("../types.js").PlanSeat} PlanSeat */
/** @typedef {import("./layout.js").Spot} Spot */
/** @typedef {import("./layout.js").Point} Point */
/** @typedef {import("./symbols.js").Shape} Shape */

/**
 * @typedef {object} Options
 * @property {(seats: PlanSeat[]) => void} [onPick] Gets only seats that are pickable or selected.
 * @property {string} [pickable] The states that can be picked: "a" by default, "ab" to add blocked seats.
 * @property {boolean} [staff] Tells blocked seats from sold ones.
 * @property {boolean} [many] Picks a row by its label or Shift+Enter, and an area by Shift+drag or a tool.
 * @property {(category: string) => string} [price] Text for the legend and for each seat's description.
 * @property {string[]} [categories] The order of the legend and its colours, before those of the plan.
 * @property {string} [selectedLabel]
 */

/** Pixels from one seat to the next, below which a tap zooms in rather than risk the wrong seat. */
const PICKABLE_FROM = { touch: 22, mouse: 8 };
const CLOSE_UP = 32;

export class SeatMap {
  /** @type {string | null} */
  #states = null;
  /** @type {Set<number>} */
  #selected = new Set();
  /** @type {number | null} */
  #highlighted = null;
  /** @type {import("./painter.js").Scene} */
  #scene = { batches: [], suggested: [] };
  #stale = true;
  #drawing = false;
  /** @type {Spot | undefined} */
  #cursor;
  #options;
  #layout;
  #camera;
  #painter;
  #categoryOf;
  #shapeNames;
  #canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": "Seat map", "aria-description": KEY_HELP });
  #tip = h("div", { class: "seatmap-tip", "aria-hidden": true, hidden: true });

  /**
   * @param {{ seats: PlanSeat[] }} plan
   * @param {Options} [options]
   */
  constructor({ seats }, options = {}) {
    this.#options = options;
    this.#layout = new Layout(seats);
    this.#camera = new Camera(this.#layout.bounds);
    this.#painter = new Painter(this.#canvas, this.#layout, this.#camera);

    const used = [...new Set(seats.map((seat) => seat.category))];
    const categories = [...(options.categories ?? []), ...used].filter(
      (name, index, all) => used.some((other) => sameName(name, other)) && all.findIndex((other) => sameName(name, other)) === index,
    );
    this.#categoryOf = new Map(used.map((name) => [name, categories.findIndex((other) => sameName(name, other))]));
    this.#shapeNames = shapeNames(options, seats);
    const titles = categories.map((name) => `${name} ${options.price?.(name) ?? ""}`.trim());
    const legend = new Legend(titles, [...this.#shapeNames], (category) => {
      this.#highlighted = category;
      this.#restyle();
    });

    const sweepTool = h("button", { type: "button", "aria-pressed": false }, "Select an area");
    sweepTool.onclick = () => sweepTool.setAttribute("aria-pressed", String(this.#canvas.classList.toggle("sweeping")));
    /** @type {(name: string, text: string, factor: number) => HTMLElement} */
    const zoom = (name, text, factor) => h("button", { type: "button", "aria-label": name, onclick: () => this.#zoom(factor) }, text);
    const tools = [options.many && sweepTool, zoom("Zoom out", "−", 1 / 1.6), zoom("Zoom in", "+", 1.6), zoom("Fit the whole hall", "Fit", 0)];
    const { left, right, top, bottom } = this.#layout.bounds;
    const frame = h("div", { class: "seatmap-frame", style: { "aspect-ratio": String((right - left) / (bottom - top)) } }, this.#canvas, this.#tip);
    this.element = h("div", { class: "seatmap" },
      legend.categories,
      frame,
      h("div", { class: "seatmap-foot" }, legend.shapes, h("div", { class: "seatmap-tools" }, tools)),
      h("p", { class: "seatmap-help hint" }, KEY_HELP, options.many && " Shift+Enter picks the row."),
    );

    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0) return;
      this.#camera.resize(contentRect.width, contentRect.height);
      this.#draw();
    }).observe(frame);
    // A change of colour scheme ends a transition here. A media listener would outlive the map.
    frame.addEventListener("transitionend", () => {
      this.#painter.changeTheme();
      legend.redraw();
      this.#draw();
    });
    this.#watchPointer();
    this.#watchKeyboard();
  }

  /** @param {string} states The `states` of the show's availability. Until then every seat is free. */
  setStates(states) {
    this.#states = states;
    this.#restyle();
  }

  /** @param {Iterable<number>} seatIds */
  setSelected(seatIds) {
    this.#selected = new Set(seatIds);
    this.#restyle();
  }

  /** @param {number[]} seatIds Seats to ring as suggestions. */
  setSuggested(seatIds) {
    this.#scene.suggested = this.#spots(seatIds);
    this.#draw();
  }

  /** @param {number[]} seatIds Seats to bring into sight. */
  reveal(seatIds) {
    const spots = this.#spots(seatIds);
    if (spots.length) this.#camera.reveal(around(spots), 14);
    this.#draw();
  }

  /** @param {number[]} ids */
  #spots(ids) {
    return ids.flatMap((id) => this.#layout.byId.get(id) ?? []);
  }

  /** @param {Spot} spot */
  #state({ seat }) {
    return this.#states === null ? "a" : (this.#states[seat.id - 1] ?? "-");
  }

  /** @type {(spot: Spot) => Shape} */
  #shape(spot) {
    const state = this.#state(spot);
    if (this.#selected.has(spot.seat.id)) return "selected";
    if (state === "a") return spot.seat.accessible ? "wheelchair" : "free";
    if (state === "h") return "held";
    return state === "b" && this.#options.staff ? "blocked" : "sold";
  }

  /** @param {Spot} spot */
  #canPick(spot) {
    return this.#selected.has(spot.seat.id) || (this.#options.pickable ?? "a").includes(this.#state(spot));
  }

  /** @param {Spot} spot */
  #details(spot) {
    const { category, accessible } = spot.seat;
    const shape = this.#shape(spot);
    const state = this.#shapeNames.get(shape === "wheelchair" ? "free" : shape);
    return [category, this.#options.price?.(category), accessible && "Wheelchair place", state].filter(Boolean);
  }

  /** @param {Spot[]} spots */
  #pick(spots) {
    const seats = spots.filter((spot) => this.#canPick(spot)).map((spot) => spot.seat);
    if (seats.length) this.#options.onPick?.(seats);
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.#camera.look(this.#scene.cursor ?? this.#camera.centre, this.#camera.scale * factor);
    this.#draw();
  }

  #watchPointer() {
    const camera = this.#camera;
    watchGestures(this.#canvas, {
      tap: (at, byTouch) => {
        const point = camera.toHall(at);
        if (camera.scale < PICKABLE_FROM[byTouch ? "touch" : "mouse"]) {
          camera.move(at, at, CLOSE_UP / camera.scale);
          return this.#draw();
        }
        const spot = this.#layout.nearest(point, byTouch ? 0.8 : 0.6);
        const row = this.#options.many && this.#layout.rowLabels.find((label) => distance(label, point) < 0.6);
        this.#pointAt(spot);
        this.#pick(spot ? [spot] : row ? row.spots : []);
      },
      hover: (at) => this.#pointAt(at ? this.#layout.nearest(camera.toHall(at), 0.6) : undefined),
      move: (from, to, factor) => {
        const before = camera.scale;
        camera.move(from, to, factor);
        this.#draw();
        return camera.scale !== before;
      },
      sweeps: (event) => Boolean(this.#options.many) && (event.shiftKey || this.#canvas.classList.contains("sweeping")),
      sweep: (corners, done) => {
        this.#scene.sweep = done ? undefined : around(corners);
        const box = around(corners.map((corner) => camera.toHall(corner)));
        if (done && corners.length) this.#pick(this.#layout.spots.filter((spot) => contains(box, spot)));
        this.#draw();
      },
    });
  }

  #watchKeyboard() {
    const canvas = this.#canvas;
    /** @type {(spot: Spot) => boolean} */
    const isFree = (spot) => this.#state(spot) === "a" && !this.#isFaded(spot);
    const current = () => this.#cursor ?? this.#layout.spots.find(isFree) ?? this.#layout.spots[0];
    /** @param {Spot} spot */
    const moveTo = (spot) => {
      this.#camera.reveal(around([spot]), 16);
      this.#pointAt(spot);
      announce(`${spot.seat.label}. ${this.#details(spot).join(", ")}.`);
    };
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && current() && moveTo(current()));
    canvas.addEventListener("blur", () => this.#pointAt(undefined));
    canvas.addEventListener("keydown", (event) => {
      const from = current();
      if (!from || event.ctrlKey || event.metaKey || event.altKey) return;
      const to = destination(event.key, from, this.#layout, isFree);
      if (to) moveTo(to);
      else if (event.key === "+" || event.key === "=") this.#zoom(1.6);
      else if (event.key === "-") this.#zoom(1 / 1.6);
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (event.shiftKey && this.#options.many) this.#pick(from.row);
      else if (this.#canPick(from)) this.#pick([from]);
      else moveTo(from);
      event.preventDefault();
    });
  }

  /** @param {Spot | undefined} spot */
  #pointAt(spot) {
    this.#cursor = spot ?? this.#cursor;
    this.#scene.cursor = spot;
    this.#canvas.classList.toggle("picking", Boolean(spot && this.#options.onPick && this.#canPick(spot)));
    this.#draw();
  }

  /** @param {Spot} spot */
  #isFaded(spot) {
    return this.#highlighted !== null && this.#highlighted !== this.#categoryOf.get(spot.seat.category);
  }

  #restyle() {
    this.#stale = true;
    this.#draw();
  }

  #draw() {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      if (this.#camera.width === 0) return;
      if (this.#stale) this.#scene.batches = this.#batches();
      this.#stale = false;
      this.#canvas.classList.toggle("zoomed", this.#camera.zoomed);
      this.#painter.paint(this.#scene);
      this.#placeTip();
    });
  }

  /** Seats that look alike are drawn together, and the selected ones last. */
  #batches() {
    /** @type {Map<string, import("./painter.js").Batch>} */
    const batches = new Map();
    for (const spot of this.#layout.spots) {
      const shape = this.#shape(spot);
      const category = this.#categoryOf.get(spot.seat.category) ?? 0;
      const key = shape + category;
      if (batches.get(key)?.spots.push(spot)) continue;
      batches.set(key, { shape, category, faded: shape !== "selected" && this.#isFaded(spot), spots: [spot] });
    }
    return [...batches.values()].sort((a, b) => Number(a.shape === "selected") - Number(b.shape === "selected"));
  }

  #placeTip() {
    const spot = this.#scene.cursor;
    const tip = this.#tip;
    tip.hidden = !spot;
    if (!spot) return;
    fill(tip, h("strong", {}, spot.seat.label), this.#details(spot).join(" · "));
    const { x, y } = this.#camera.toScreen(spot);
    const gap = this.#camera.scale / 2 + 8;
    const left = Math.max(0, Math.min(x - tip.offsetWidth / 2, this.#camera.width - tip.offsetWidth));
    tip.style.translate = `${left}px ${y > tip.offsetHeight + gap ? y - gap - tip.offsetHeight : y + gap}px`;
  }
}

/** @type {(options: Options, seats: PlanSeat[]) => Map<Shape, string>} */
function shapeNames({ staff, onPick, selectedLabel = "Selected" }, seats) {
  /** @type {Map<Shape, string>} */
  const names = new Map([["free", "Available"]]);
  if (onPick) names.set("selected", selectedLabel);
  names.set("held", staff ? "Held" : "On hold").set("sold", staff ? "Sold" : "Taken");
  if (staff) names.set("blocked", "Blocked");
  if (seats.some((seat) => seat.accessible)) names.set("wheelchair", "Wheelchair place");
  return names;
}
