// A word's senses by part of speech, with their counts.

import { address } from "../shared/address.js";
import { h } from "../shared/dom.js";
import { POS_NAMES, counted, number } from "../shared/format.js";
import { bar, note } from "../shared/widgets.js";

export function senseList(word, senses) {
  const most = Math.max(1, ...senses.map(({ count }) => count));

  function item({ rank, count, synset }) {
    const link = h(
      "a",
      { href: address("explore", { word, synset: synset.id }), "data-synset": synset.id },
      h("span", { class: "rank" }, rank),
      h("span", {}, synset.definition),
      h(
        "span",
        { class: "count", title: `Tagged ${counted(count, "time")}` },
        number(count),
        bar(count / most),
      ),
    );
    return h("li", {}, link);
  }

  function group(members) {
    const [{ lemma, pos }] = members;
    const kind = h("span", { class: "pos" }, POS_NAMES[pos]);
    const heading = h("header", {}, h("h2", {}, lemma), kind, note(counted(members.length, "sense")));
    return h("section", {}, heading, h("ol", {}, members.map(item)));
  }

  const groups = Map.groupBy(senses, ({ lemma, pos }) => `${pos} ${lemma}`);
  return h(
    "div",
    { class: "card senses" },
    [...groups.values()].map(group),
    note("A count is how often WordNet’s tagged texts use that sense."),
  );
}

export function markCurrent(list, id) {
  for (const link of list.querySelectorAll("[data-synset]"))
    link.ariaCurrent = link.dataset.synset === id ? "true" : null;
}
