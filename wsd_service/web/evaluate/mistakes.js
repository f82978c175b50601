// A method's wrong answers in their sentences.

import { fill, h } from "../shared/dom.js";
import { marked } from "../shared/spans.js";
import { moreButton, note, option, synsetLink } from "../shared/widgets.js";

const PAGE = 5;

export function mistakes(systems) {
  const [best] = Object.keys(systems).toSorted((a, b) => systems[b].f1 - systems[a].f1);
  const method = h(
    "select",
    { onchange: list },
    Object.keys(systems).map((name) => option(name)),
  );
  const body = h("div");

  function list() {
    const { errors } = systems[method.value];
    const items = h("ul", { class: "mistakes" });
    function add(offset) {
      const page = errors.slice(offset, offset + PAGE).map(mistake);
      items.append(...page);
      return page.length;
    }
    fill(body, errors.length ? [items, moreButton(add(0), errors.length, add)] : note("It made no mistake."));
  }

  method.value = best;
  list();
  const header = h(
    "header",
    {},
    h("h2", {}, "A sample of mistakes"),
    h("label", { class: "inline" }, "Method", method),
  );
  return h("section", { class: "card" }, header, body);
}

function mistake({ lemma, sentence, start, end, gold, chosen }) {
  const text =
    sentence === null ? lemma : marked(sentence, [{ start, end }], (_, word) => h("mark", {}, word));
  const meaning = ({ key, definition }) =>
    h("dd", {}, definition ? synsetLink({ id: key }, definition) : key);
  return h(
    "li",
    {},
    h("p", { class: "sentence" }, text),
    h(
      "dl",
      {},
      h("dt", { class: "right" }, "Right"),
      gold.map(meaning),
      h("dt", { class: "wrong" }, "Chosen"),
      chosen.length ? chosen.map(meaning) : h("dd", {}, "no answer"),
    ),
  );
}
