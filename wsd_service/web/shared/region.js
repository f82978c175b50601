// A part of the page that is empty, waiting, failed or filled.

import { Problem, hasKey, useKey } from "./api.js";
import { fill, h } from "./dom.js";

const HEADINGS = {
  0: "No answer",
  404: "Not found",
  409: "Something is not installed on the server",
  413: "That is too much at once",
  503: "The server is busy",
};
const worthRetrying = (status) => status === 0 || status === 409 || status >= 500;

export class Region {
  #request = new AbortController();

  constructor(attributes = {}) {
    this.element = h("div", attributes);
  }

  /** Show `content` now; the answer to any earlier request is dropped. */
  show(...content) {
    this.#request.abort();
    this.element.ariaBusy = null;
    fill(this.element, content);
  }

  /** Show `waiting` until `render(signal)` gives the content, or fails. */
  async load(waiting, render) {
    this.show(h("p", { class: "waiting", role: "status" }, waiting));
    this.element.ariaBusy = "true";
    const { signal } = (this.#request = new AbortController());
    let content;
    try {
      content = await render(signal);
    } catch (error) {
      if (!(error instanceof Problem) && !signal.aborted) reportError(error);
      content = failure(error, () => this.load(waiting, render));
    }
    if (signal.aborted) return;
    // The signal stays live, for the further pages that the content may ask for.
    this.element.ariaBusy = null;
    fill(this.element, content);
  }
}

/** An element that fills itself once. */
export function loading(waiting, render) {
  const region = new Region();
  region.load(waiting, render);
  return region.element;
}

export const empty = (heading, ...advice) =>
  h("div", { class: "empty" }, h("h2", {}, heading), h("p", {}, advice));

export function failure(error, retry) {
  if (error.status === 401) return keyForm(retry);
  // The server's messages put commands and field names between backticks.
  const message = error.message.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
  return h(
    "div",
    { class: "failure", role: "alert" },
    h("strong", {}, HEADINGS[error.status] ?? "That did not work"),
    h("p", {}, message),
    worthRetrying(error.status) && h("button", { type: "button", onclick: retry }, "Try again"),
  );
}

function keyForm(retry) {
  const key = h("input", { type: "password", required: true, autocomplete: "off", autofocus: true });
  const onsubmit = (event) => {
    event.preventDefault();
    useKey(key.value);
    retry();
  };
  return h(
    "form",
    { class: "card key-form", onsubmit },
    h("h1", {}, "This server needs its API key"),
    h(
      "p",
      { role: "alert" },
      hasKey() ? "The server refused that key." : "The page forgets it when you leave.",
    ),
    h("label", { class: "field" }, "API key", key),
    h("button", { class: "primary" }, "Continue"),
  );
}
