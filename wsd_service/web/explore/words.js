// Every word below a synset, with the most-frequent-sense switch and a download.

import { address } from "../shared/address.js";
import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { Region } from "../shared/region.js";
import { checkbox, choice, moreButton, note, save } from "../shared/widgets.js";

const PAGE = 60;
// More than WordNet has words.
export const EVERY_WORD = 200_000;

/** `options` are {mfs_only, instances}; `onchange` hears of new ones. */
export function wordList(synset, options, onchange) {
  const mfsOnly = checkbox({ role: "switch", checked: options.mfs_only, onchange: change });
  const instances = checkbox({ role: "switch", checked: options.instances, onchange: change });
  const output = new Region();

  function change() {
    const chosen = { mfs_only: mfsOnly.checked, instances: instances.checked };
    onchange(chosen);
    load(chosen);
  }

  function load(chosen) {
    output.load("Collecting words…", async (signal) => {
      const { words } = await get(`synsets/${synset.id}/words`, { ...chosen, limit: EVERY_WORD }, signal);
      return words.length ? listing(words, synset.name) : note("No word lies below this synset.");
    });
  }

  load(options);
  const switches = [choice(mfsOnly, "Most frequent sense only"), choice(instances, "Include instances")];
  return h(
    "section",
    { class: "card word-list" },
    h("header", {}, h("h2", {}, "Words below"), h("div", { class: "inline" }, switches)),
    output.element,
  );
}

function listing(words, name) {
  const list = h("ul", { class: "chips" });
  const chip = (word) => h("li", {}, h("a", { href: address("explore", { word }) }, word));
  function add(offset, size = 10 * PAGE) {
    const page = words.slice(offset, offset + size).map(chip);
    list.append(...page);
    return page.length;
  }
  const download = () => save(`${name}.txt`, "text/plain", `${words.join("\n")}\n`);
  const more = moreButton(add(0, PAGE), words.length, add);
  const button = h(
    "button",
    { type: "button", onclick: download },
    `Download ${counted(words.length, "word")}`,
  );
  return [list, h("div", { class: "actions" }, button, more)];
}
