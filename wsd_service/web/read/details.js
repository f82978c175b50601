// Everything about one word: its sense, the rivals, the baseline, the evidence and its synonyms.

import { get, post } from "../shared/api.js";
import { h, joined } from "../shared/dom.js";
import { POS_NAMES, percent } from "../shared/format.js";
import { loading } from "../shared/region.js";
import { bar, note, section, synsetLink } from "../shared/widgets.js";
import { whyNoSense } from "./doubt.js";

const SYNONYMS_SHOWN = 4;
const CONTEXT_WORDS = 4;

export function details(text, word, method, close) {
  const heading = h(
    "header",
    {},
    h("h2", {}, word.lemma),
    h("span", { class: "pos" }, POS_NAMES[word.pos]),
    h("button", { type: "button", class: "close", "aria-label": "Close", onclick: close }, "×"),
  );
  if (!word.sense) return [heading, h("p", { class: "definition" }, whyNoSense(word))];
  const { synset, key } = word.sense;
  return [
    heading,
    h("p", { class: "definition" }, synset.definition),
    h("p", { class: "identifiers" }, joined([synsetLink(synset, synset.name), key], " · ")),
    section("Likeliest senses", h("ol", { class: "alternatives" }, word.alternatives.map(alternative))),
    section("Most frequent sense", loading("Looking it up…", (signal) => baseline(word, signal))),
    word.evidence && section("Overlapping words", evidence(word.evidence)),
    section("Synonyms in this sentence", loading("Rewriting…", (signal) => synonyms(text, word, method, signal))),
  ];
}

function alternative({ sense, confidence }) {
  return h(
    "li",
    {},
    synsetLink(sense.synset, sense.synset.definition),
    h("span", { class: "figure" }, percent(confidence)),
    bar(confidence),
  );
}

async function baseline(word, signal) {
  const { synset } = await get("mfs", { word: word.sense.lemma, pos: word.sense.pos, exact: true }, signal);
  if (synset.id === word.sense.synset.id) return note("The same: ignoring the context gives this sense too.");
  return note("Ignoring the context would give ", synsetLink(synset, synset.definition), ".");
}

function evidence(words) {
  if (!words.length) return note("No word of the context overlaps with this sense.");
  const chips = words.map(({ word, weight }) => h("li", {}, word, " ", h("small", {}, `+${weight.toFixed(2)}`)));
  return h("ul", { class: "chips evidence" }, chips);
}

async function synonyms(text, { start, end, lemma, pos }, method, signal) {
  const result = await post("substitutes", { text, target: { start, end, lemma, pos }, method }, signal);
  if (!result.synonyms.length) return note("WordNet has no other word for this sense.");
  const rest = result.synonyms.slice(SYNONYMS_SHOWN).map(({ word }) => word);
  const rewritten = result.synonyms.slice(0, SYNONYMS_SHOWN).map(({ sentence }) => h("li", {}, change(text, sentence)));
  return [h("ul", { class: "synonyms" }, rewritten), rest.length > 0 && note(`Also: ${rest.join(", ")}.`)];
}

/** The words in which `after` differs from `before`, with a few on either side. */
function change(before, after) {
  const [old, fresh] = [before, after].map((text) => text.split(/(\s+)/));
  const most = Math.min(old.length, fresh.length) - 1;
  let head = 0;
  let tail = 0;
  while (head < most && old[head] === fresh[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const stop = fresh.length - tail;
  const reach = 2 * CONTEXT_WORDS;
  return [
    head > reach && "… ",
    fresh.slice(Math.max(0, head - reach), head).join(""),
    h("b", {}, fresh.slice(head, stop).join("")),
    fresh.slice(stop, stop + reach).join(""),
    tail > reach && " …",
  ];
}
