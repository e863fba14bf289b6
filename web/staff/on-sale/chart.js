// An on-sale over time. People and places have a chart each, as thousands may wait for a few hundred seats.

import { h } from "../../lib/dom.js";
import { inZone, list } from "../../lib/format.js";
import { axis, svg } from "../reports/chart.js";
import { figures, table } from "../ui/layout.js";

/** @typedef {import("./data.js").Sample} Sample */
/** @typedef {[measure: import("./data.js").Measure, label: string][]} Series */

/** @type {Series} */
export const PEOPLE = [
  ["waiting", "Waiting"],
  ["admitted", "Admitted"],
];

/** @type {Series} */
export const PLACES = [
  ["holding", "Holding"],
  ["paid", "Paid"],
  ["left", "Left"],
];

const TABLE_ROWS = 12;

/** @type {(sample: Sample, zone: string) => string} */
const timeOf = ({ at }, zone) => inZone(at, zone, { timeStyle: "medium" });

/** @type {(series: Series, now: Sample) => HTMLElement} The figures, which are also the chart's key. */
export function keyFigures(series, now) {
  const element = figures(series.map(([measure, label]) => [label, now[measure].toLocaleString()]));
  element.querySelectorAll("dt").forEach((term, index) => {
    const line = svg("polyline", { points: "0,4 24,4" });
    term.prepend(svg("svg", { class: series[index][0], "aria-hidden": "true" }, line));
  });
  return element;
}

/** @type {(series: Series, samples: Sample[], zone: string) => HTMLElement} Of at least two samples. */
export function chart(series, samples, zone) {
  const ends = [samples[0], samples[samples.length - 1]];
  const [from, to] = ends.map(({ at }) => Date.parse(at));
  const peak = Math.max(1, ...samples.flatMap((sample) => series.map(([measure]) => sample[measure])));
  const lines = series.map(([measure]) => {
    /** @param {Sample} sample */
    const point = (sample) => [(Date.parse(sample.at) - from) / (to - from || 1), 1 - sample[measure] / peak];
    const points = samples.flatMap(point).map((share) => (100 * share).toFixed(2));
    return svg("polyline", { class: measure, points: points.join(" ") });
  });
  const times = ends.map((sample) => timeOf(sample, zone));
  const moves = series.map(([measure, label]) => `${label} from ${ends.map((end) => end[measure]).join(" to ")}`);
  const summary = `${times.join(" to ")}: ${list(moves)}`;
  const attributes = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": summary };
  const scale = axis("scale", ["0", peak.toLocaleString()]);
  return h("figure", { class: "chart" }, scale, svg("svg", attributes, ...lines), axis("days", times));
}

/** @type {(samples: Sample[], zone: string) => HTMLElement} What the charts show, from the latest. */
export function historyTable(samples, zone) {
  const [series, step] = [[...PEOPLE, ...PLACES], Math.ceil(samples.length / TABLE_ROWS)];
  const rows = samples
    .filter((_, index) => index % step === 0 || index === samples.length - 1)
    .map((sample) => [timeOf(sample, zone), ...series.map(([measure]) => sample[measure].toLocaleString())]);
  return table("The figures over time", ["Time", ...series.map(([, label]) => label)], rows.reverse());
}
