// Presuppositions: what a text takes for granted, and what cancels that.

import { go } from "../shared/address.js";
import { post } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { spaced } from "../shared/format.js";
import { lengthProblem } from "../shared/limits.js";
import { Region, empty } from "../shared/region.js";
import { curlPost, pythonCall, snippets } from "../shared/snippets.js";
import { marked } from "../shared/spans.js";
import { composer, exampleLinks, intro, note, textBox } from "../shared/widgets.js";

const EXAMPLES = {
  "Under negation": {
    text: "Maria didn't manage to sell her car, and she regrets that she painted it again.",
  },
  "Cancelled by the sentence": { text: "The composer died before he finished the symphony." },
  "Cancelled by a fact": {
    text: "Tom won't regret that he bought a boat.",
    context: "Tom did not buy a boat.",
  },
  "A question": { text: "When did the museum stop lending both paintings?" },
};

export function presuppositionsView(info) {
  const input = textBox();
  const facts = h("textarea", { rows: 1, placeholder: "Optional, one a line" });
  const output = new Region();

  function submit() {
    const problem = lengthProblem(input.value + facts.value, info.limits);
    if (problem) output.show(problem);
    else go("presuppositions", { text: input.value, context: facts.value });
  }

  function show(parameters) {
    const text = (input.value = parameters.get("text") ?? "");
    facts.value = parameters.get("context") ?? "";
    if (!text.trim()) {
      return output.show(
        empty(
          "Nothing to read yet",
          "“She stopped smoking” and “She didn’t stop smoking” both assume that she smoked.",
        ),
      );
    }
    const context = facts.value.split("\n").filter((line) => line.trim());
    const options = context.length ? { context } : {};
    output.load("Parsing… The first text after a start takes a few seconds.", async (signal) => {
      const { presuppositions } = await post("presuppositions", { text, ...options }, signal);
      const curl = curlPost("presuppositions", { text, ...options });
      return [
        result(text, presuppositions),
        snippets([{ curl, python: pythonCall("presuppositions", text, options) }]),
      ];
    });
  }

  const element = h(
    "div",
    {},
    intro(
      "What does it take for granted?",
      "The assumptions behind a text, the words that carry them, and what cancels them.",
    ),
    composer(
      { input, action: "Find", submit },
      h("label", { class: "inline facts" }, "Background facts", facts),
    ),
    exampleLinks("presuppositions", EXAMPLES),
    output.element,
  );
  return { element, show };
}

function result(text, presuppositions) {
  if (!presuppositions.length)
    return empty("No presupposition found", "None of this text’s words is a known trigger.");
  const spans = presuppositions.map(({ trigger, status }) => ({ ...trigger, status }));
  const wrap = ({ status }, content) => h("mark", { class: status }, content);
  return h(
    "section",
    { class: "card assumed" },
    h("p", { class: "passage" }, marked(text, spans, wrap)),
    h("ol", {}, presuppositions.map(item)),
  );
}

function item({ type, trigger, statement, status, reason, entails }) {
  return h(
    "li",
    { class: status },
    h("div", {}, h("mark", { class: status }, trigger.text), note(spaced(type))),
    h(
      "div",
      {},
      h("p", { class: "statement" }, statement),
      status === "cancelled" && note(reason),
      entails && note("Also entails: ", h("span", { class: "entails" }, entails)),
    ),
    h("span", { class: "badge", title: reason }, status),
  );
}
