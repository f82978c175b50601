// Word by word, with one column for each method.

import { fill, h } from "../shared/dom.js";
import { POS_NAMES, counted, number, percent } from "../shared/format.js";
import { checkbox, choice, moreButton, table } from "../shared/widgets.js";
import { level, whyNoSense } from "./doubt.js";

const PAGE = 100;

/** Methods may draw a multiword's edges differently, so each column takes its word that starts in the row's span. */
function align([first, ...others]) {
  const columns = others.map(({ words }) => ({ words, next: 0 }));
  return first.words.map((word) => {
    const rivals = columns.map((column) => {
      while (column.words[column.next]?.end <= word.start) column.next++;
      return column.words[column.next]?.start < word.end ? column.words[column.next] : undefined;
    });
    return { word, rivals };
  });
}

const differ = (word, rival) => word.sense?.synset.id !== rival?.sense?.synset.id;

function cell(word, method, differs) {
  const attributes = { class: differs && "differs", "data-method": method };
  if (!word?.sense)
    return h("td", attributes, h("span", { class: "note" }, word ? whyNoSense(word) : "Not tagged."));
  return h(
    "td",
    attributes,
    differs && h("span", { class: "unseen" }, "Differs: "),
    h(
      "div",
      {},
      `${word.sense.synset.definition} `,
      h("span", { class: `figure ${level(word)}` }, percent(word.confidence)),
    ),
  );
}

export function glossary(documents, choose) {
  const methods = documents.map(({ method }) => method);
  const all = align(documents);
  const disputed = all.filter(({ word, rivals }) => rivals.some((rival) => differ(word, rival)));
  const body = h("div");

  function row({ word, rivals }) {
    const button = h("button", { type: "button", class: "plain", onclick: () => choose(word) }, word.text);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, button, " ", h("span", { class: "pos" }, POS_NAMES[word.pos])),
      cell(word, methods[0], false),
      rivals.map((rival, index) => cell(rival, methods[index + 1], differ(word, rival))),
    );
  }

  function list(rows) {
    const shown = table("Word by word", ["Word", ...methods], rows.slice(0, PAGE).map(row), "glossary");
    const add = (offset) => {
      const page = rows.slice(offset, offset + PAGE).map(row);
      shown.querySelector("tbody").append(...page);
      return page.length;
    };
    fill(body, shown, moreButton(PAGE, rows.length, add));
  }

  list(all);
  const comparing = methods.length > 1;
  const onchange = (event) => list(event.target.checked ? disputed : all);
  const title = comparing
    ? `The methods differ on ${number(disputed.length)} of ${counted(all.length, "word")}`
    : "Word by word";
  return h(
    "section",
    { class: comparing ? "card word-by-word comparing" : "card word-by-word" },
    h(
      "header",
      {},
      h("h2", {}, title),
      disputed.length > 0 && choice(checkbox({ onchange }), "Only differences"),
    ),
    body,
  );
}
