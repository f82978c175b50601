// Hyponyms, and every other relation, as lists that unfold.

import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { number, spaced } from "../shared/format.js";
import { loading } from "../shared/region.js";
import { moreButton, note, synsetLink } from "../shared/widgets.js";

const PAGE = 20;
const TAXONOMY = ["hypernym", "instance_hypernym", "hyponym", "instance_hyponym"];

/** `content()` is called when it is first opened. */
function fold(summary, content) {
  const element = h("details", { class: "fold" }, h("summary", {}, summary));
  element.addEventListener("toggle", () => element.append(h("div", {}, content())), { once: true });
  return element;
}

function paged(route, query, item, ifEmpty) {
  return loading("Loading…", async (signal) => {
    const page = (offset) => get(route, { ...query, limit: PAGE, offset }, signal);
    const { total, synsets } = await page(0);
    if (!total) return note(ifEmpty);
    const list = h("ul", { class: "synsets" }, synsets.map(item));
    const add = async (offset) => {
      const more = (await page(offset)).synsets.map(item);
      list.append(...more);
      return more.length;
    };
    return [list, moreButton(PAGE, total, add)];
  });
}

const described = (synset) => note(synset.definition, " ", synsetLink(synset, synset.name));

export function hyponymTree(id) {
  function item(synset) {
    const label = [synset.lemmas.join(", "), synset.instance && h("span", { class: "badge" }, "instance")];
    return h(
      "li",
      {},
      fold(label, () => [described(synset), hyponymTree(synset.id)]),
    );
  }
  return paged(`synsets/${id}/hyponyms`, {}, item, "Nothing is more specific.");
}

export function otherRelations({ id, relations }) {
  const item = (synset) => h("li", {}, synsetLink(synset), note(synset.definition));
  return Object.entries(relations)
    .filter(([relation]) => !TAXONOMY.includes(relation))
    .map(([relation, targets]) =>
      fold([spaced(relation), h("span", { class: "badge" }, number(targets.length))], () =>
        paged(`synsets/${id}/related`, { relation }, item, "None."),
      ),
    );
}
