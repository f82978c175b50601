// Shows the view that the address names.

import { evaluateView } from "./evaluate/view.js";
import { exploreView } from "./explore/view.js";
import { presuppositionsView } from "./presuppositions/view.js";
import { readView } from "./read/view.js";
import { currentAddress } from "./shared/address.js";
import { get } from "./shared/api.js";
import { h } from "./shared/dom.js";
import { Region } from "./shared/region.js";

// Each takes /v1/info and returns {element, show(parameters)}.
const VIEWS = new Map([
  ["read", readView],
  ["explore", exploreView],
  ["evaluate", evaluateView],
  ["presuppositions", presuppositionsView],
]);

const tabOf = (view) => document.querySelector(`nav [data-view="${view}"]`);

function start(info) {
  const stage = h("div");
  const built = new Map();
  let current;

  function route(event) {
    const { view, parameters } = currentAddress();
    const name = VIEWS.has(view) ? view : "read";
    const tab = tabOf(name);
    // A view that was left keeps its draft and its result, and its tab leads back to them.
    const resumed = name !== current && built.has(name) && tab.hash === location.hash;
    if (!built.has(name)) built.set(name, VIEWS.get(name)(info));
    if (name !== current) {
      if (current) {
        tabOf(current).ariaCurrent = null;
        tabOf(current).hash = new URL(event.oldURL).hash || "/read";
      }
      current = name;
      tab.ariaCurrent = "page";
      tab.hash = `/${name}`;
      document.title = `${tab.textContent} · wsd-service`;
      stage.replaceChildren(built.get(name).element);
      scrollTo(0, 0);
    }
    if (!resumed) built.get(name).show(parameters);
  }

  addEventListener("hashchange", route);
  route();
  document.querySelector("footer").textContent =
    `wsd-service ${info.version} · Senses and definitions from WordNet ${info.wordnet}, Princeton University`;
  return stage;
}

const page = new Region();
document.querySelector("main").append(page.element);
page.load("Connecting…", async (signal) => start(await get("info", {}, signal)));
