// A tagged text: the passage, the chosen word's details and the table.

import { fill, h } from "../shared/dom.js";
import { empty } from "../shared/region.js";
import { details } from "./details.js";
import { legend } from "./doubt.js";
import { glossary } from "./glossary.js";
import { passage } from "./passage.js";

/** The first of `documents` marks the passage. `at` is the start of the word to open; `onchoose` hears of others. */
export function result(text, documents, at, onchoose) {
  const { words, method } = documents[0];
  if (!words.length)
    return empty("No word to tag", "The text has no English noun, verb, adjective or adverb.");
  const marks = passage(text, words, choose);
  const panel = h("aside", { "aria-label": "The chosen word" });
  let chosen;

  function open(word) {
    chosen = word;
    marks.highlight(word);
    panel.className = word ? "card details open" : "card details";
    const hint = () => empty("Choose a word", "Click one, or tab to the text and use the arrow keys.");
    fill(panel, word ? details(text, word, method, close) : hint());
    panel.scrollTop = 0;
  }

  function choose(word) {
    if (word === chosen) return;
    open(word);
    if (word && marks.element.contains(document.activeElement)) marks.reveal(word);
    onchoose(word?.start);
  }

  function close() {
    if (chosen) marks.focus(chosen);
    choose(undefined);
  }

  open(words.find((word) => word.start === at));
  return h(
    "div",
    { class: "reading", onkeydown: (event) => event.key === "Escape" && close() },
    h("section", { class: "card text" }, marks.element, legend()),
    panel,
    glossary(documents, choose),
  );
}
