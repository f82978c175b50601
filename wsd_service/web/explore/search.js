// A search box that completes words.

import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { form } from "../shared/widgets.js";

const COMPLETIONS = 8;

export function searchBox(search) {
  const list = h("ul", { id: "completions", role: "listbox", "aria-label": "Completions", hidden: true });
  const input = h("input", {
    role: "combobox",
    "aria-label": "Word or synset id",
    "aria-controls": list.id,
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    placeholder: "A word or a synset id",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    oninput: complete,
    onblur: close,
    onkeydown,
  });
  let request = new AbortController();
  let active = -1;

  async function complete() {
    request.abort();
    const { signal } = (request = new AbortController());
    if (!input.value.trim()) return close();
    // Completion is a courtesy: the search itself reports what is wrong.
    const answer = await get("search", { prefix: input.value, limit: COMPLETIONS }, signal).catch(() => null);
    if (!signal.aborted) offer(answer?.words ?? []);
  }

  function offer(words) {
    fill(
      list,
      words.map((word, index) =>
        h("li", { id: `completion-${index}`, role: "option", onclick: () => submit(word) }, word),
      ),
    );
    list.hidden = !words.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function activate(index) {
    active = index;
    for (const [place, item] of [...list.children].entries()) item.ariaSelected = String(place === index);
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function close() {
    request.abort();
    offer([]);
  }

  function onkeydown(event) {
    const size = list.children.length;
    if (event.key === "Escape") close();
    else if (event.key === "ArrowDown" && size) activate((active + 1) % size);
    else if (event.key === "ArrowUp" && size) activate(active > 0 ? active - 1 : size - 1);
    else return;
    event.preventDefault();
  }

  function submit(word = list.children[active]?.textContent ?? input.value) {
    close();
    search(word.trim());
  }

  // Otherwise the box would lose the focus, and close the list, before the click lands.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  const element = form(
    { class: "search", role: "search" },
    submit,
    input,
    h("button", { class: "primary" }, "Look up"),
    list,
  );
  return { element, input };
}
