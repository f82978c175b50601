// A report: the methods against the most frequent sense, their curves, breakdowns and mistakes.

import { h } from "../shared/dom.js";
import { POS_NAMES, counted, number } from "../shared/format.js";
import { note, save, table } from "../shared/widgets.js";
import { chart, swatch } from "./chart.js";
import { mistakes } from "./mistakes.js";

const RANKS = { first: "The first sense is right", not_first: "Another sense is right" };
const BREAKDOWNS = [
  ["by_pos", (key) => POS_NAMES[key] ?? key],
  ["by_rank", (key) => RANKS[key]],
  ["by_senses", (key) => (key === "1" ? "1 sense" : `${key} senses`)],
  ["by_dataset", (key) => key],
];
// The few most confident answers say little, and would stretch the axis.
const LEAST_COVERAGE = 0.05;

const points = (fraction) => (fraction * 100).toFixed(1);
const signed = (fraction) => `${fraction < 0 ? "−" : "+"}${points(Math.abs(fraction))}`;

export function report(result) {
  const download = () => save("report.json", "application/json", JSON.stringify(result, null, 2));
  const heading = h(
    "h2",
    {},
    result.dataset,
    " ",
    h("span", { class: "note" }, counted(result.instances, "instance")),
  );
  return h(
    "div",
    { class: "report" },
    h(
      "section",
      { class: "card" },
      h("header", {}, heading, h("button", { type: "button", onclick: download }, "Download JSON")),
      result.problems.map(problem),
      scores(result.systems),
      note("Figures are percentages, with their 95% intervals in grey."),
      result.notes.map((text) => note(text)),
      h("p", { class: "identifiers" }, result.signature),
    ),
    curves(result.systems),
    h(
      "section",
      { class: "card" },
      h("header", {}, h("h2", {}, "F1 by kind of word")),
      breakdowns(result.systems),
    ),
    mistakes(result.systems),
  );
}

function problem({ file, message, count, occurrences }) {
  const places = occurrences.map(({ line, value }) => (line === null ? value : `line ${line}: ${value}`));
  return h("div", { class: "notice" }, `${file}: ${message} (${number(count)})`, note(places.join("; ")));
}

function scores(systems) {
  const rows = Object.entries(systems).map(([name, { f1, ci95, precision, recall, vs_mfs }], index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, swatch(name, index)),
      h("td", {}, h("b", {}, points(f1)), " ", h("small", {}, ci95.map(points).join(" to "))),
      name === "mfs" ? h("td", {}, h("small", {}, "the baseline")) : difference(vs_mfs),
      h("td", {}, name !== "mfs" && (vs_mfs.p_value < 0.001 ? "<0.001" : vs_mfs.p_value.toFixed(3))),
      h("td", {}, points(precision)),
      h("td", {}, points(recall)),
    ),
  );
  const headings = ["Method", "F1", "Against MFS", "p", "Precision", "Recall"];
  return table("Scores", headings, rows, "figures scores");
}

/** Coloured only if the interval leaves out zero. */
function difference({ delta, ci95 }) {
  const verdict = ci95[0] > 0 ? "right" : ci95[1] < 0 && "wrong";
  return h(
    "td",
    {},
    h("b", { class: verdict }, signed(delta)),
    " ",
    h("small", {}, ci95.map(signed).join(" to ")),
  );
}

function curves(systems) {
  const series = (pointsOf) =>
    Object.entries(systems).flatMap(([name, { confidence }], index) =>
      confidence ? [{ name, index, points: pointsOf(confidence) }] : [],
    );
  const tradeOffs = series(({ curve }) =>
    curve
      .filter(({ coverage }) => coverage >= LEAST_COVERAGE)
      .toSorted((a, b) => a.coverage - b.coverage)
      .map(({ recall, precision }) => [recall, precision]),
  );
  if (!tradeOffs.length) return null;
  const lowest = Math.min(0.8, ...tradeOffs.flatMap((each) => each.points.map(([, precision]) => precision)));
  const calibrations = series(({ calibration }) =>
    calibration.filter(({ count }) => count).map(({ confidence, accuracy }) => [confidence, accuracy]),
  );
  return h(
    "div",
    { class: "charts" },
    chart({
      title: "Precision and recall",
      caption: "Withholding doubtful answers trades recall for precision.",
      xLabel: "Recall",
      yLabel: "Precision",
      series: tradeOffs,
      floor: Math.floor(lowest * 5) / 5,
    }),
    chart({
      title: "Calibration",
      caption: "On the diagonal, answers given at 70% are right 70% of the time.",
      xLabel: "Confidence",
      yLabel: "Accuracy",
      series: calibrations,
      diagonal: true,
    }),
  );
}

function breakdowns(systems) {
  const rows = BREAKDOWNS.flatMap(([field, label]) => {
    const slices = Object.entries(systems.mfs[field]);
    if (slices.length < 2) return [];
    return slices.map(([key, { instances }], index) =>
      h(
        "tr",
        { class: index === 0 && "first-of-group" },
        h("th", { scope: "row" }, label(key)),
        h("td", {}, h("small", {}, number(instances))),
        Object.values(systems).map((system) => h("td", {}, points(system[field][key].f1))),
      ),
    );
  });
  if (!rows.length) return note("All the instances are of one kind.");
  return table("Breakdowns", ["Kind", "Instances", ...Object.keys(systems)], rows, "figures");
}
