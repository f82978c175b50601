// One synset: what it means, and what lies above and below it.

import { address } from "../shared/address.js";
import { get } from "../shared/api.js";
import { h, joined } from "../shared/dom.js";
import { POS_NAMES } from "../shared/format.js";
import { note, section } from "../shared/widgets.js";
import { graph } from "./graph.js";
import { hyponymTree, otherRelations } from "./relations.js";

export async function synsetCard(synset, signal) {
  const { paths } = await get(`synsets/${synset.id}/paths`, {}, signal);
  const lemmas = synset.lemmas.map((word) =>
    h("a", { href: address("explore", { word, synset: synset.id }) }, word),
  );
  const others = otherRelations(synset);
  return h(
    "article",
    { class: "card synset" },
    h(
      "header",
      {},
      h("h2", { tabindex: -1 }, joined(lemmas, ", ")),
      h("span", { class: "pos" }, POS_NAMES[synset.pos]),
    ),
    h("p", { class: "definition" }, synset.definition),
    synset.examples.map((example) => h("p", { class: "example" }, h("q", {}, example))),
    h(
      "p",
      { class: "identifiers" },
      [synset.id, synset.name, synset.supersense].map((name) => h("span", {}, name)),
    ),
    h(
      "div",
      { class: "taxonomy" },
      section(
        "Hypernyms",
        paths.some((path) => path.length > 1) ? graph(paths) : note("Nothing is more general."),
      ),
      h(
        "div",
        {},
        section("Hyponyms", hyponymTree(synset.id)),
        others.length > 0 && section("Other relations", others),
      ),
    ),
  );
}
