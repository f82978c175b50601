// Evaluate: score methods on a known data set or an uploaded one.

import { go, remember } from "../shared/address.js";
import { get, post } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { sizeProblem } from "../shared/limits.js";
import { Region, empty } from "../shared/region.js";
import { curlForm, curlPost, pythonCall, snippets } from "../shared/snippets.js";
import { checkbox, choice, composer, intro, note, option } from "../shared/widgets.js";
import { report } from "./report.js";

const UPLOAD = "";

export function evaluateView(info) {
  const dataset = h("select", { onchange: describe }, option("sample"));
  const data = h("input", { type: "file", required: true });
  const gold = h("input", { type: "file" });
  const upload = h(
    "fieldset",
    { class: "upload", "aria-label": "Your files" },
    h(
      "label",
      { class: "field" },
      "Data",
      data,
      note("JSON Lines or CSV with text, word and gold; or Senseval-style XML."),
    ),
    h("label", { class: "field" }, "Gold keys", gold, note("Only with XML.")),
  );
  const methods = info.methods.filter((name) => name !== "mfs").map((value) => checkbox({ value }));
  const raw = checkbox({ role: "switch" });
  const description = note();
  const about = new Region({ class: "about" });
  const output = new Region();
  let wanted;

  function describe() {
    upload.hidden = upload.disabled = dataset.value !== UPLOAD;
    description.textContent = dataset.selectedOptions[0].title;
  }

  function offer(datasets) {
    const entry = ({ name, description }) => h("option", { title: description }, name);
    const group = (label, ready) =>
      h("optgroup", { label }, datasets.filter((each) => each.ready === ready).map(entry));
    const own = h(
      "option",
      { value: UPLOAD, title: "Your files are scored, and not kept" },
      "Upload your own…",
    );
    fill(dataset, group("On this server", true), group("Not fetched yet", false), own);
    selectWanted();
    return description;
  }

  function selectWanted() {
    dataset.value = wanted;
    if (dataset.selectedIndex < 0) dataset.value = "sample";
    describe();
  }

  function submit() {
    const chosen = methods.filter((box) => box.checked).map((box) => box.value);
    const options = { methods: chosen.length ? chosen : ["mfs"], raw: raw.checked };
    if (dataset.value === UPLOAD) scoreFiles(data.files[0], gold.files[0], options);
    else go("evaluate", { dataset: dataset.value, ...options });
  }

  function scoreFiles(dataFile, goldFile, options) {
    remember("evaluate", {});
    const problem = sizeProblem([dataFile, goldFile].filter(Boolean), info.limits, "wsd evaluate");
    if (problem) return output.show(problem);
    const body = new FormData();
    for (const [name, value] of Object.entries({ data: dataFile, gold: goldFile, ...options })) {
      if (value) body.append(name, value);
    }
    const python = pythonCall("evaluate", `./${dataFile.name}`, {
      ...(goldFile && { gold: goldFile.name }),
      ...options,
    });
    score(body, { curl: curlForm("evaluate", body), python });
  }

  function score(body, request) {
    output.load("Scoring… A large data set can take a few minutes.", async (signal) => [
      report(await post("evaluate", body, signal)),
      snippets([request]),
    ]);
  }

  function show(parameters) {
    const name = parameters.get("dataset");
    const options = {
      methods: parameters.get("methods")?.split(",") ?? [info.default_method],
      raw: parameters.get("raw") === "true",
    };
    wanted = name ?? "sample";
    selectWanted();
    for (const box of methods) box.checked = options.methods.includes(box.value);
    raw.checked = options.raw;
    if (!name)
      return output.show(empty("No report yet", "Choose a data set and some methods, then press Evaluate."));
    const body = { dataset: name, ...options };
    score(body, { curl: curlPost("evaluate", body), python: pythonCall("evaluate", name, options) });
  }

  about.load("Listing the data sets…", async (signal) => offer((await get("datasets", {}, signal)).datasets));

  const element = h(
    "div",
    {},
    intro(
      "How often is it right?",
      "Score methods on labelled text, against always taking the most frequent sense (MFS).",
    ),
    composer(
      { action: "Evaluate", submit },
      h("label", { class: "inline" }, "Data set", dataset),
      h(
        "div",
        { class: "inline", role: "group", "aria-label": "Methods" },
        "Methods",
        methods.map((box) => choice(box, box.value)),
      ),
      choice(raw, "From raw text"),
      upload,
    ),
    about.element,
    output.element,
  );
  return { element, show };
}
