// How one seat looks. Each state has a shape of its own, so none depends on colour.

/** @typedef {"free" | "wheelchair" | "selected" | "held" | "sold" | "blocked"} Shape */
/** @typedef {ReturnType<typeof readTheme>} Theme */

const CATEGORY_COLOURS = 8;

// Drawn in a square of 24 units.
const DISC = new Path2D("M12 1.5a10.5 10.5 0 1 0 .01 0z");
const RING = new Path2D("M12 5a7 7 0 1 0 .01 0z");
const SQUARE = new Path2D(
  "M5 1.5h14a3.5 3.5 0 0 1 3.5 3.5v14a3.5 3.5 0 0 1-3.5 3.5h-14a3.5 3.5 0 0 1-3.5-3.5v-14a3.5 3.5 0 0 1 3.5-3.5z",
);
const TICK = new Path2D("M7 12.5l3.5 3.5l6.5-7.5");
const CROSS = new Path2D("M8.5 8.5l7 7m0-7l-7 7");
const BARRED = new Path2D("M4.5 4.5h15v15h-15zm0 15l15-15");
const WHEELCHAIR = new Path2D(
  "M10.5 4.8a.7.7 0 1 0 .01 0zM10.5 8.5v5h5l2 4.5M10.5 10.5h4M8 11.3a4.2 4.2 0 1 0 6 5.2",
);

/**
 * The colours that seatmap.css and base.css give for the present colour scheme.
 */
export function readTheme() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const token = (name) => style.getPropertyValue(`--${name}`);
  return {
    ink: token("ink"),
    muted: token("muted"),
    taken: token("line-strong"),
    surface: token("surface"),
    stage: token("sunken"),
    focus: token("focus"),
    font: token("sans"),
    categories: Array.from({ length: CATEGORY_COLOURS }, (_, index) => token(`category-${index}`)),
  };
}

/**
 * Draws a symbol over the whole of a square canvas.
 * @param {HTMLCanvasElement} canvas
 * @param {number} pixels
 * @param {Shape} shape
 * @param {string} colour The category's.
 * @param {Theme} theme
 */
export function drawSymbol(canvas, pixels, shape, colour, theme) {
  canvas.width = canvas.height = pixels;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(pixels / 24, pixels / 24);
  pen.lineCap = pen.lineJoin = "round";
  /** @type {(path: Path2D, style: string) => void} */
  const fill = (path, style) => Object.assign(pen, { fillStyle: style }).fill(path);
  /** @type {(path: Path2D, style: string, width: number) => void} */
  const stroke = (path, style, width) =>
    Object.assign(pen, { strokeStyle: style, lineWidth: width }).stroke(path);
  switch (shape) {
    case "free":
      fill(DISC, colour);
      break;
    case "wheelchair":
      fill(SQUARE, colour);
      stroke(WHEELCHAIR, theme.surface, 1.7);
      break;
    case "selected":
      fill(DISC, theme.ink);
      stroke(DISC, theme.ink, 2.5);
      stroke(TICK, theme.surface, 2.8);
      break;
    case "held":
      stroke(RING, theme.taken, 1.8);
      break;
    case "sold":
      stroke(CROSS, theme.taken, 1.8);
      break;
    case "blocked":
      stroke(BARRED, theme.muted, 1.8);
  }
  return canvas;
}
