// The hypernym DAG as a picture whose nodes are links.

import { address } from "../shared/address.js";
import { h, svg } from "../shared/dom.js";
import { layOut } from "./layout.js";

const WIDTH = 144;
const HEIGHT = 26;
const LANE = WIDTH + 16;
const ROW = HEIGHT + 18;
const MARGIN = 4;
const LONGEST_LABEL = 20;

const left = ({ lane }) => MARGIN + lane * LANE;
const top = ({ row }) => MARGIN + row * ROW;

export function graph(paths) {
  const { cells, edges } = layOut(paths);
  const width = Math.max(...cells.map(left)) + WIDTH + MARGIN;
  const height = Math.max(...cells.map(top)) + HEIGHT + MARGIN;
  const current = paths[0].at(-1).id;
  const nodes = cells.filter(({ synset }) => synset).toSorted((a, b) => a.row - b.row);
  const picture = svg(
    "svg",
    {
      class: "graph",
      width,
      viewBox: `0 0 ${width} ${height}`,
      role: "group",
      "aria-label": "Hypernyms, most general first",
    },
    edges.map(edge),
    nodes.map((cell) => node(cell, cell.synset.id === current)),
  );
  // On a narrow screen it shrinks as far as it stays legible, then scrolls.
  picture.style.minWidth = `${width * 0.8}px`;
  return h("div", { class: "scroller" }, picture);
}

function edge([from, to]) {
  const [x1, x2] = [from, to].map((cell) => left(cell) + WIDTH / 2);
  const y1 = top(from) + HEIGHT;
  const y2 = top(to);
  const middle = (y1 + y2) / 2;
  const through = to.synset ? "" : `v${HEIGHT}`;
  return svg("path", { d: `M${x1} ${y1}C${x1} ${middle + 5} ${x2} ${middle - 5} ${x2} ${y2}${through}` });
}

function node(cell, current) {
  const { id, lemmas, definition } = cell.synset;
  const label = lemmas[0].length > LONGEST_LABEL ? `${lemmas[0].slice(0, LONGEST_LABEL - 1)}…` : lemmas[0];
  return svg(
    "a",
    { href: address("explore", { synset: id }), "aria-current": current && "true" },
    svg("title", {}, `${lemmas.join(", ")}: ${definition}`),
    svg("rect", { x: left(cell), y: top(cell), width: WIDTH, height: HEIGHT, rx: HEIGHT / 2 }),
    svg("text", { x: left(cell) + WIDTH / 2, y: top(cell) + HEIGHT / 2 }, label),
  );
}
