// Small pieces that several views share.

import { address } from "./address.js";
import { h } from "./dom.js";
import { number } from "./format.js";

export const intro = (heading, text) => h("div", { class: "intro" }, h("h1", {}, heading), h("p", {}, text));
export const section = (heading, ...content) =>
  h("section", { class: "block" }, h("h3", {}, heading), content);
export const note = (...text) => h("p", { class: "note" }, text);
export const option = (value, label = value) => h("option", { value }, label);
export const checkbox = (attributes) => h("input", { type: "checkbox", ...attributes });
export const choice = (input, label) => h("label", { class: "choice" }, input, label);

export function synsetLink(synset, label = synset.lemmas.join(", ")) {
  return h("a", { href: address("explore", { synset: synset.id }) }, label);
}

export function exampleLinks(view, examples, kept = {}) {
  const links = Object.entries(examples).map(([label, fields]) =>
    h("a", { href: address(view, { ...fields, ...kept }) }, label),
  );
  return h("p", { class: "examples" }, h("span", {}, "Try"), links);
}

/** A picture of a number that stands beside it as text. */
export function bar(fraction) {
  const filled = h("span");
  filled.style.width = `${fraction * 100}%`;
  return h("span", { class: "bar", "aria-hidden": "true" }, filled);
}

export function table(label, headings, rows, kind = "") {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": label },
    h("table", { class: kind }, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

/** A button that calls `add(shown)` for the next items until all `total` are shown. `add` returns their number. */
export function moreButton(shown, total, add) {
  const label = () => `Show more (${number(total - shown)} left)`;
  const button = h("button", { type: "button", class: "more", hidden: shown >= total }, label());
  let busy = false;
  button.addEventListener("click", async () => {
    if (busy) return;
    busy = true;
    try {
      shown += await add(shown);
      button.textContent = label();
      button.hidden = shown >= total;
    } catch (error) {
      button.textContent = `${error.message} Try again`;
    }
    busy = false;
  });
  return button;
}

export function save(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A form that runs `submit` on its button, and on Ctrl+Enter or ⌘+Enter in a text area. */
export function form(attributes, submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  };
  return h("form", { ...attributes, onsubmit, onkeydown }, content);
}

export const textBox = () =>
  h("textarea", { rows: 2, "aria-label": "Text", placeholder: "Type or paste English text" });

/** A form of a text box, if it has one, above a row of `controls` and the button `action`. */
export function composer({ input, action, submit }, ...controls) {
  const button = h("button", { class: "primary", title: "Ctrl+Enter" }, action);
  return form({ class: "composer" }, submit, input, h("div", { class: "toolbar" }, controls, button));
}
