// Turns pointer and wheel events into taps, moves and sweeps.

import { distance } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

/**
 * @typedef {object} Handlers
 * @property {(at: Point, byTouch: boolean) => void} tap
 * @property {(at: Point | null) => void} hover
 * @property {(from: Point, to: Point, factor: number) => boolean} move Whether the zoom changed.
 * @property {(event: PointerEvent) => boolean} sweeps Whether this drag picks seats instead of moving.
 * @property {(corners: Point[], done: boolean) => void} sweep With no corners if it was called off.
 */

const TAP_SLACK = 8;

/** @type {(a: Point, b: Point) => Point} */
const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/**
 * @param {HTMLElement} surface
 * @param {Handlers} on
 */
export function watchGestures(surface, on) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {"tap" | "move" | "sweep"} */
  let gesture = "tap";
  let start = { x: 0, y: 0 };

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    start = pointOf(event);
    pointers.set(event.pointerId, start);
    if (gesture === "sweep") on.sweep([], true);
    gesture = pointers.size === 1 ? "tap" : "move";
  });

  surface.addEventListener("pointermove", (event) => {
    const at = pointOf(event);
    const before = pointers.get(event.pointerId);
    if (!before) return on.hover(at);
    if (gesture === "tap") {
      if (distance(start, at) < TAP_SLACK) return;
      gesture = on.sweeps(event) ? "sweep" : "move";
      on.hover(null);
    }
    pointers.set(event.pointerId, at);
    const other = [...pointers.values()].find((point) => point !== at);
    if (gesture === "sweep") on.sweep([start, at], false);
    else if (other)
      on.move(between(before, other), between(at, other), distance(at, other) / distance(before, other) || 1);
    else on.move(before, at, 1);
  });

  surface.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (gesture === "tap") on.tap(start, event.pointerType === "touch");
    if (gesture === "sweep") on.sweep([start, pointOf(event)], true);
  });

  surface.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    if (gesture === "sweep") on.sweep([], true);
  });

  // A lifted finger leaves at once, before its seat's description could be read.
  surface.addEventListener("pointerleave", (event) => event.pointerType === "touch" || on.hover(null));

  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    // A trackpad's pinch arrives as small steps with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    const zoomed = on.move(pointOf(event), pointOf(event), Math.exp(-pixels / 400));
    on.hover(null);
    // With the whole hall in sight, the wheel goes on down the page.
    if (zoomed || event.ctrlKey || pixels < 0) event.preventDefault();
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}
