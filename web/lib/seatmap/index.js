// A seat map with its legend. The page links /assets/lib/seatmap/seatmap.css, then:
//
//   const map = new SeatMap(plan, { onPick: (seats) => map.setSelected(seats.map((seat) => seat.id)) });
//   parent.append(map.element);
//   watchAvailability(show.id, ({ states }) => map.setStates(states));
//
// The map reports picks and keeps no selection of its own. Without `onPick` it is a preview.
// seating.js lists the options.

import { announce, fill, h } from "../dom.js";
import { say } from "../messages.js";
import { placeName } from "../seat-names.js";
import { Camera } from "./camera.js";
import { around, contains, distance } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { destination } from "./keys.js";
import { Layout } from "./layout.js";
import { Legend } from "./legend.js";
import { Painter } from "./painter.js";
import { Seating } from "./seating.js";

/** @typedef {import("../types.js").PlanSeat} PlanSeat */
/** @typedef {import("./layout.js").Spot} Spot */
/** @typedef {import("./seating.js").Options} Options */

/** Pixels from one seat to the next, below which a tap zooms in rather than risk the wrong seat. */
const PICKABLE_FROM = { touch: 22, mouse: 8 };
const CLOSE_UP = 32;

export class SeatMap {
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
  #seating;
  #canvas = h("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": say("map"),
    "aria-description": say("map.keys"),
  });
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
    this.#seating = new Seating(seats, options);

    const { categories, shapeNames } = this.#seating;
    const titles = categories.map((name) => `${name} ${options.price?.(name) ?? ""}`.trim());
    const legend = new Legend(titles, [...shapeNames], (category) => {
      this.#seating.highlighted = category;
      this.#restyle();
    });

    const sweepTool = h("button", { type: "button", "aria-pressed": false }, say("map.select-area"));
    sweepTool.onclick = () =>
      sweepTool.setAttribute("aria-pressed", String(this.#canvas.classList.toggle("sweeping")));
    /** @type {(name: string, text: string, factor: number) => HTMLElement} */
    const zoom = (name, text, factor) =>
      h("button", { type: "button", "aria-label": name, onclick: () => this.#zoom(factor) }, text);
    const tools = [
      options.many && sweepTool,
      zoom(say("map.zoom-out"), "−", 1 / 1.6),
      zoom(say("map.zoom-in"), "+", 1.6),
      zoom(say("map.fit-hall"), say("map.fit"), 0),
    ];
    const { left, right, top, bottom } = this.#layout.bounds;
    const frame = h(
      "div",
      { class: "seatmap-frame", style: { "aspect-ratio": String((right - left) / (bottom - top)) } },
      this.#canvas,
      this.#tip,
    );
    this.element = h(
      "div",
      { class: "seatmap" },
      legend.categories,
      frame,
      h("div", { class: "seatmap-foot" }, legend.shapes, h("div", { class: "seatmap-tools" }, tools)),
      h("p", { class: "seatmap-help hint" }, say("map.keys"), options.many && ` ${say("map.row-key")}`),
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
    this.#seating.states = states;
    this.#restyle();
  }

  /** @param {Iterable<number>} seatIds */
  setSelected(seatIds) {
    this.#seating.selected = new Set(seatIds);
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

  /** @param {Spot[]} spots */
  #pick(spots) {
    const seats = spots.filter((spot) => this.#seating.canPick(spot.seat)).map((spot) => spot.seat);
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
        const spot = this.#layout.grid.nearest(point, byTouch ? 0.8 : 0.6);
        const row =
          this.#options.many && this.#layout.rowLabels.find((label) => distance(label, point) < 0.6);
        this.#pointAt(spot);
        this.#pick(spot ? [spot] : row ? row.spots : []);
      },
      hover: (at) => this.#pointAt(at ? this.#layout.grid.nearest(camera.toHall(at), 0.6) : undefined),
      move: (from, to, factor) => {
        const before = camera.scale;
        camera.move(from, to, factor);
        this.#draw();
        return camera.scale !== before;
      },
      sweeps: (event) =>
        Boolean(this.#options.many) && (event.shiftKey || this.#canvas.classList.contains("sweeping")),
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
    const isFree = (spot) => this.#seating.isOnOffer(spot.seat);
    const current = () => this.#cursor ?? this.#layout.spots.find(isFree) ?? this.#layout.spots[0];
    /** @param {Spot} spot */
    const moveTo = (spot) => {
      canvas.scrollIntoView({ block: "nearest" });
      this.#camera.reveal(around([spot]), 16);
      this.#pointAt(spot);
      const details = this.#seating.details(spot.seat).join(", ");
      announce(say("map-cursor", { seat: placeName(spot.seat), details }));
    };
    canvas.addEventListener(
      "focus",
      () => canvas.matches(":focus-visible") && current() && moveTo(current()),
    );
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
      else if (this.#seating.canPick(from.seat)) this.#pick([from]);
      else moveTo(from);
      event.preventDefault();
    });
  }

  /** @param {Spot | undefined} spot */
  #pointAt(spot) {
    this.#cursor = spot ?? this.#cursor;
    this.#scene.cursor = spot;
    this.#canvas.classList.toggle(
      "picking",
      Boolean(spot && this.#options.onPick && this.#seating.canPick(spot.seat)),
    );
    this.#draw();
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
      if (this.#stale) this.#scene.batches = this.#seating.batches(this.#layout.spots);
      this.#stale = false;
      this.#canvas.classList.toggle("zoomed", this.#camera.zoomed);
      this.#painter.paint(this.#scene);
      this.#placeTip();
    });
  }

  #placeTip() {
    const spot = this.#scene.cursor;
    const tip = this.#tip;
    tip.hidden = !spot;
    if (!spot) return;
    fill(tip, h("strong", {}, placeName(spot.seat)), this.#seating.details(spot.seat).join(" · "));
    const { x, y } = this.#camera.toScreen(spot);
    const gap = this.#camera.scale / 2 + 8;
    const left = Math.max(0, Math.min(x - tip.offsetWidth / 2, this.#camera.width - tip.offsetWidth));
    tip.style.translate = `${left}px ${y > tip.offsetHeight + gap ? y - gap - tip.offsetHeight : y + gap}px`;
  }
}
