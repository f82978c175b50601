// Read: paste a text and see it tagged.

import { go, remember } from "../shared/address.js";
import { post } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { lengthProblem } from "../shared/limits.js";
import { Region, empty } from "../shared/region.js";
import { curlPost, pythonCall, snippets } from "../shared/snippets.js";
import { checkbox, choice, composer, exampleLinks, intro, option, textBox } from "../shared/widgets.js";
import { EXAMPLES } from "./examples.js";
import { result } from "./result.js";

const ALTERNATIVES = 4;

/** A first visit shows an example, with a word open where its details would not cover the text. */
function welcome() {
  const [{ text }] = Object.values(EXAMPLES);
  const roomy = matchMedia("(width > 58rem)").matches;
  return new URLSearchParams(roomy ? { text, at: text.indexOf("bank") } : { text });
}

export function readView(info) {
  const input = textBox();
  const method = h(
    "select",
    { onchange: submit },
    info.methods.map((name) => option(name)),
  );
  const rivals = info.methods.map((value) => checkbox({ value, onchange: submit }));
  const examples = h("div");
  const output = new Region();

  function submit() {
    const problem = lengthProblem(input.value, info.limits, "wsd tag");
    if (problem) return output.show(problem);
    const compare = rivals.filter((box) => box.checked && box.value !== method.value).map((box) => box.value);
    go("read", { text: input.value, method: method.value, compare: compare.join(",") });
  }

  async function show(given) {
    const parameters = given.size ? given : welcome();
    const text = parameters.get("text") ?? "";
    const main = parameters.get("method") ?? info.default_method;
    const compare = parameters.get("compare") ?? "";
    const methods = [...new Set([main, ...compare.split(",").filter(Boolean)])];
    input.value = text;
    method.value = info.methods.includes(main) ? main : info.default_method;
    for (const box of rivals) {
      box.checked = methods.slice(1).includes(box.value);
      box.parentElement.hidden = box.value === main;
    }
    fill(examples, exampleLinks("read", EXAMPLES, { method: main, compare }));
    if (!text.trim())
      return output.show(empty("Nothing to read yet", "Type or paste some text, or try an example."));

    const options = methods.map((name) => ({ method: name, top_k: ALTERNATIVES, explain: true }));
    const at = Number.parseInt(parameters.get("at"));
    const onchoose = (start) => remember("read", { text, method: main, compare, at: start });
    await output.load("Reading…", async (signal) => {
      const documents = await Promise.all(
        options.map((each) => post("disambiguate", { text, ...each }, signal)),
      );
      const requests = options.map((each) => ({
        curl: curlPost("disambiguate", { text, ...each }),
        python: pythonCall("disambiguate", text, each),
      }));
      return [result(text, documents, at, onchoose), snippets(requests)];
    });
    output.element.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }

  const element = h(
    "div",
    {},
    intro(
      "What does each word mean here?",
      "Every noun, verb, adjective and adverb gets the WordNet sense that fits.",
    ),
    composer(
      { input, action: "Read", submit },
      h("label", { class: "inline" }, "Method", method),
      h(
        "div",
        { class: "inline", role: "group", "aria-label": "Compare with" },
        "Compare with",
        rivals.map((box) => choice(box, box.value)),
      ),
    ),
    examples,
    output.element,
  );
  return { element, show };
}
