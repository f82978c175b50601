// How sure a method is, in the three steps that the page draws.

import { h } from "../shared/dom.js";

const LEVELS = [
  { name: "sure", from: 0.8, label: "80% or more" },
  { name: "likely", from: 0.5, label: "50 to 80%" },
  { name: "doubtful", from: 0, label: "under 50%" },
];

const REASONS = {
  unknown_name: "A name that WordNet does not have.",
  unknown_word: "A word that WordNet does not have.",
  function_word: "A function word, which has no sense of its own here.",
  low_confidence: "No sense was likely enough.",
};

export const level = (word) =>
  word.sense ? LEVELS.find(({ from }) => word.confidence >= from).name : "none";
export const whyNoSense = (word) => REASONS[word.reason] ?? "No sense was chosen.";

export function legend() {
  const entries = [...LEVELS, { name: "none", label: "no sense" }];
  return h(
    "p",
    { class: "legend" },
    "Confidence",
    entries.map(({ name, label }) => h("span", { class: `underlined ${name}` }, label)),
  );
}
