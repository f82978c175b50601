// Everything about one word: its sense, the rivals, the baseline, the evidence and its synonyms.

import { get, post } from "../shared/api.js";
import { h } from "../shared/dom.js";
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
    h("p", { class: "identifiers" }, synsetLink(synset, synset.name), h("span", {}, key)),
    section("Likeliest senses", h("ol", { class: "alternatives" }, word.alternatives.map(alternative))),
    section(
      "Most frequent sense",
      loading("Looking it up…", (signal) => baseline(word, signal)),
    ),
    word.evidence && section("Overlapping words", evidence(word.evidence)),
    section(
      "Synonyms in this sentence",
      loading("Rewriting…", (signal) => synonyms(text, word, method, signal)),
    ),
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
  const chips = words.map(({ word, weight }) =>
    h("li", {}, word, " ", h("small", {}, `+${weight.toFixed(2)}`)),
  );
  return h("ul", { class: "chips evidence" }, chips);
}

async function synonyms(text, { start, end, lemma, pos }, method, signal) {
  const result = await post("substitutes", { text, target: { start, end, lemma, pos }, method }, signal);
  if (!result.synonyms.length) return note("WordNet has no other word for this sense.");
  const rest = result.synonyms.slice(SYNONYMS_SHOWN).map(({ word }) => word);
  const points = Array.from(text);
  const [before, after] = [points.slice(0, start).join(""), points.slice(end).join("")];
  const item = ({ sentence }) => h("li", {}, change(sentence, before, after));
  const list = h("ul", { class: "synonyms" }, result.synonyms.slice(0, SYNONYMS_SHOWN).map(item));
  return [list, rest.length > 0 && note(`Also: ${rest.join(", ")}.`)];
}

/** What is new in `sentence`, given the text `before` and `after` the old word, with a few words on either side. */
function change(sentence, before, after) {
  const parts = sentence.split(/([^\p{L}\p{N}]+)/u);
  const slice = (from, to) => parts.slice(Math.max(0, from), to).join("");
  let start = 0;
  let stop = parts.length;
  while (start < stop - 1 && before.includes(slice(0, start + 1))) start++;
  while (stop > start + 1 && after.includes(slice(stop - 1))) stop--;
  const reach = 2 * CONTEXT_WORDS;
  return [
    start > reach && "… ",
    slice(start - reach, start),
    h("b", {}, slice(start, stop)),
    slice(stop, stop + reach),
    stop + reach < parts.length && " …",
  ];
}
