// The curl and Python that give what a view shows. Users' text is quoted for each language.

import { hasKey, url } from "./api.js";
import { h } from "./dom.js";

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function curl(target, ...options) {
  const key = hasKey() ? ['-H "Authorization: Bearer $WSD_API_KEY"'] : [];
  return [`curl ${quoted(target)}`, ...key, ...options].join(" \\\n  ");
}

export const curlGet = (route, query) => curl(url(route, query));

export function curlPost(route, body) {
  return curl(url(route), "-H 'Content-Type: application/json'", `-d ${quoted(JSON.stringify(body))}`);
}

export function curlForm(route, form) {
  const parts = Array.from(form, ([name, value]) =>
    // Unquoted, curl would take a file name's commas and semicolons for its own syntax.
    value instanceof File
      ? `-F ${quoted(`${name}=@"${value.name.replace(/["\\]/g, "\\$&")}"`)}`
      : `--form-string ${quoted(`${name}=${value}`)}`,
  );
  return curl(url(route), ...parts);
}

// JSON's strings, numbers and lists are Python's too.
const literal = (value) => (typeof value === "boolean" ? (value ? "True" : "False") : JSON.stringify(value));

export function pythonCall(method, first, keywords = {}) {
  const named = Object.entries(keywords).map(([name, value]) => `${name}=${literal(value)}`);
  return `wsd.${method}(${[literal(first), ...named].join(", ")})`;
}

/** `requests` are {curl, python} pairs. */
export function snippets(requests) {
  const server = literal(new URL(".", document.baseURI).href.replace(/\/$/, ""));
  const python = [
    ...(hasKey() ? ["import os", ""] : []),
    "from wsd_service.client import Client",
    "",
    `wsd = Client(${server}${hasKey() ? ', api_key=os.environ["WSD_API_KEY"]' : ""})`,
    ...requests.map((request) => `print(${request.python})`),
  ];
  return h(
    "details",
    { class: "snippets" },
    h("summary", {}, "Get this with curl or Python"),
    h(
      "div",
      {},
      listing(
        "curl",
        requests.map((request) => request.curl),
      ),
      listing("Python", python),
    ),
  );
}

function listing(language, lines) {
  const code = h("pre", { tabindex: 0, "data-language": language }, lines.join("\n"));
  const copy = h("button", { type: "button", "aria-live": "polite" }, "Copy");
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      copy.textContent = "Copied";
    } catch {
      // Plain HTTP to another host has no clipboard.
      getSelection().selectAllChildren(code);
      copy.textContent = "Selected";
    }
  });
  copy.addEventListener("blur", () => (copy.textContent = "Copy"));
  return h("figure", {}, h("figcaption", {}, language, copy), code);
}
