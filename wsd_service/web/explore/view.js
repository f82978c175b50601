// Explore: look a word up and walk WordNet's graph.

import { address, go, remember } from "../shared/address.js";
import { get } from "../shared/api.js";
import { fill, h, joined } from "../shared/dom.js";
import { Region, empty } from "../shared/region.js";
import { curlGet, pythonCall, snippets } from "../shared/snippets.js";
import { exampleLinks, intro } from "../shared/widgets.js";
import { searchBox } from "./search.js";
import { markCurrent, senseList } from "./senses.js";
import { synsetCard } from "./synset.js";
import { EVERY_WORD, wordList } from "./words.js";

const EXAMPLES = {
  dog: { word: "dog" },
  bank: { word: "bank" },
  "gave up": { word: "gave up" },
  Einstein: { word: "Einstein" },
  "Words for people": { synset: "person.n.01", mfs_only: true },
};
// An offset, a name such as dog.n.01 or a sense key. No word of WordNet looks like one.
const ID = /^(wn:)?([nvasr]\d{4,8}|\d{4,8}-?[nvasr])$|.\.[nvasr]\.\d+$|.%\d:/i;

export function exploreView() {
  const search = searchBox((typed) => go("explore", ID.test(typed) ? { synset: typed } : { word: typed }));
  const output = new Region();
  const detail = new Region({ class: "detail" });
  // The list stays while the reader moves between its senses, so it keeps its focus and its scroll position.
  let listed;

  function show(parameters) {
    const word = parameters.get("word") ?? "";
    const id = parameters.get("synset");
    const options = {
      mfs_only: parameters.get("mfs_only") === "true",
      instances: parameters.get("instances") !== "false",
    };
    search.input.value = word;
    if (listed?.word === word && listed.element.isConnected)
      return open(word, id ?? listed.first, options, true);
    const wasInside = detail.element.contains(document.activeElement);
    listed = undefined;
    if (!word && !id)
      return output.show(
        empty(
          "Nothing looked up yet",
          "Type a word in any form, such as “geese” or “gave up”, or an id such as dog.n.01.",
        ),
      );
    if (!word) {
      output.show(detail.element);
      return open(word, id, options, wasInside);
    }
    output.load("Looking it up…", async (signal) => {
      const { senses } = await get("senses", { word }, signal);
      if (!senses.length) return unknown(word, (await get("suggest", { word }, signal)).words);
      listed = { word, element: senseList(word, senses), first: senses[0].synset.id };
      open(word, id ?? listed.first, options, wasInside);
      return h("div", { class: "exploring" }, listed.element, detail.element);
    });
  }

  async function open(word, id, options, reveal) {
    if (listed) markCurrent(listed.element, id);
    await detail.load("Loading…", async (signal) => {
      const synset = await get(`synsets/${encodeURIComponent(id)}`, {}, signal);
      const code = h("div", {}, requests(word, synset.id, options));
      function onchange(chosen) {
        fill(code, requests(word, synset.id, chosen));
        remember("explore", {
          word,
          synset: id,
          mfs_only: chosen.mfs_only,
          instances: chosen.instances ? "" : "false",
        });
      }
      return [await synsetCard(synset, signal), wordList(synset, options, onchange), code];
    });
    const heading = detail.element.querySelector("h2");
    if (!reveal || !heading) return;
    heading.scrollIntoView({ block: "nearest" });
    // The link that led here is gone; without this the keyboard would start again from the top of the page.
    if (document.activeElement === document.body) heading.focus();
  }

  const element = h(
    "div",
    {},
    intro("Explore WordNet", "A word’s senses, what each is a kind of, and every word below it."),
    search.element,
    exampleLinks("explore", EXAMPLES),
    output.element,
  );
  return { element, show };
}

function unknown(word, suggestions) {
  const links = suggestions.map((each) => h("a", { href: address("explore", { word: each }) }, each));
  const advice = links.length
    ? ["Did you mean ", joined(links, ", "), "?"]
    : "It lists nouns, verbs, adjectives and adverbs.";
  return empty(`WordNet does not have “${word}”`, advice);
}

function requests(word, id, options) {
  const below = (route, query) => curlGet(`synsets/${id}/${route}`, query);
  return snippets([
    ...(word ? [{ curl: curlGet("senses", { word }), python: pythonCall("senses", word) }] : []),
    { curl: curlGet(`synsets/${id}`), python: pythonCall("synset", id) },
    { curl: below("paths"), python: pythonCall("paths", id) },
    { curl: below("hyponyms"), python: pythonCall("hyponyms", id) },
    { curl: below("words", { ...options, limit: EVERY_WORD }), python: pythonCall("words", id, options) },
  ]);
}
