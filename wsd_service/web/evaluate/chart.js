// A line chart of fractions.

import { h, svg } from "../shared/dom.js";
import { note } from "../shared/widgets.js";

const WIDTH = 420;
const HEIGHT = 290;
const [LEFT, RIGHT, TOP, BOTTOM] = [60, WIDTH - 20, 10, HEIGHT - 42];

/** The colour and dash of the system at this place in the report. */
export const seriesClass = (index) => `series series-${index % 5}`;

/** `series` are {name, index, points: [[x, y]]}. The y axis starts at `floor`. */
export function chart({ title, caption, xLabel, yLabel, series, floor = 0, diagonal = false }) {
  const x = (value) => LEFT + value * (RIGHT - LEFT);
  const y = (value) => BOTTOM - ((value - floor) / (1 - floor)) * (BOTTOM - TOP);
  const tenths = (from, step) =>
    Array.from({ length: (10 - from) / step + 1 }, (_, index) => (from + index * step) / 10);
  const label = (value) => `${Math.round(value * 100)}%`;

  const rules = tenths(Math.round(floor * 10), floor < 0.4 ? 2 : 1).map((value) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, label(value)),
  ]);
  const ticks = tenths(0, 2).map((value) => svg("text", { x: x(value), y: BOTTOM + 17 }, label(value)));

  function line({ name, index, points }) {
    const dots = points.length <= 10 ? points : points.slice(-1);
    return svg(
      "g",
      { class: seriesClass(index) },
      svg("title", {}, name),
      svg("polyline", { points: points.map(([across, up]) => `${x(across)},${y(up)}`).join(" ") }),
      dots.map(([across, up]) => svg("circle", { cx: x(across), cy: y(up), r: 3 })),
    );
  }

  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${yLabel} against ${xLabel}` },
    rules,
    ticks,
    diagonal && svg("line", { class: "ideal", x1: x(0), y1: y(0), x2: x(1), y2: y(1) }),
    svg("text", { x: x(0.5), y: HEIGHT - 5 }, xLabel),
    svg("text", { transform: `translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)` }, yLabel),
    series.map(line),
  );
  const legend = h(
    "p",
    { class: "legend" },
    series.map(({ name, index }) => swatch(name, index)),
  );
  return h(
    "figure",
    { class: "card chart" },
    h("figcaption", {}, h("h2", {}, title), note(caption)),
    picture,
    legend,
  );
}

export function swatch(name, index) {
  const sample = svg(
    "svg",
    { class: seriesClass(index), width: 22, height: 8 },
    svg("polyline", { points: "1,4 21,4" }),
  );
  return h("span", { class: "swatch" }, sample, name);
}
