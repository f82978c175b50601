// The text with its words marked. It is one tab stop; the arrow keys move between words.

import { h } from "../shared/dom.js";
import { marked } from "../shared/spans.js";
import { level, whyNoSense } from "./doubt.js";

/** `highlight(word)` marks one word, or none, as chosen. */
export function passage(text, words, choose) {
  const buttons = new Map();
  const particles = new Map();
  const spans = words.flatMap((word) => [
    { start: word.start, end: word.end, word },
    ...(word.particle ? [{ start: word.particle[0], end: word.particle[1], word, isParticle: true }] : []),
  ]);

  // A real button cannot wrap across lines, as a multiword must.
  function wrap({ word, isParticle }, content) {
    const title = word.sense?.synset.definition ?? whyNoSense(word);
    const attributes = { class: `word underlined ${level(word)}`, title, onclick: () => choose(word) };
    const asButton = { role: "button", tabindex: -1, "aria-pressed": "false" };
    const mark = h("span", isParticle ? attributes : { ...attributes, ...asButton }, content);
    (isParticle ? particles : buttons).set(word, mark);
    return mark;
  }

  function onkeydown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const here = words.findIndex((word) => buttons.get(word) === event.target);
    const moves = {
      ArrowRight: here + 1,
      ArrowLeft: here - 1,
      Home: 0,
      End: words.length - 1,
      Enter: here,
      " ": here,
    };
    const word = words[moves[event.key]];
    if (!word) return;
    event.preventDefault();
    focus(word);
    choose(word);
  }

  const element = h(
    "p",
    {
      class: "passage",
      role: "group",
      "aria-label": "Tagged text. The arrow keys move between words.",
      onkeydown,
    },
    marked(text, spans, wrap),
  );

  let stop = words[0];
  function highlight(word) {
    for (const [each, chosen] of [
      [stop, false],
      [word ?? stop, Boolean(word)],
    ]) {
      buttons.get(each).ariaPressed = String(chosen);
      for (const marks of [buttons, particles]) marks.get(each)?.classList.toggle("chosen", chosen);
    }
    buttons.get(stop).tabIndex = -1;
    stop = word ?? stop;
    buttons.get(stop).tabIndex = 0;
  }

  const focus = (word) => buttons.get(word).focus();
  const reveal = (word) => buttons.get(word).scrollIntoView({ block: "nearest" });
  return { element, highlight, focus, reveal };
}
