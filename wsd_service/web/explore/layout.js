// Places the hypernym DAG on a grid: a row for each depth, and a lane for each line of descent.

/** From paths (root first) to `cells` {row, lane, synset} and `edges` between them. A bend has no synset. */
export function layOut(paths) {
  const rows = new Map();
  for (const path of paths) {
    for (const [depth, { id }] of path.entries()) rows.set(id, Math.max(depth, rows.get(id) ?? 0));
  }
  const cells = new Map();
  const edges = new Map();
  const taken = new Set();

  function place(run) {
    let lane = 0;
    while (run.some(({ row }) => taken.has(`${row} ${lane}`))) lane++;
    for (const cell of run) {
      cells.set(cell.key, { ...cell, lane });
      taken.add(`${cell.row} ${lane}`);
    }
  }

  // The longest path goes first, and so runs straight down the first lane.
  for (const path of paths.toSorted((a, b) => b.length - a.length)) {
    const steps = withBends(path, rows);
    let run = [];
    for (const step of steps) {
      if (cells.has(step.key)) {
        place(run);
        run = [];
      } else run.push(step);
    }
    place(run);
    for (const [index, { key }] of steps.slice(1).entries()) {
      edges.set(`${steps[index].key} ${key}`, [cells.get(steps[index].key), cells.get(key)]);
    }
  }
  return { cells: [...cells.values()], edges: [...edges.values()] };
}

/** A link that skips rows takes a cell in each, so that it never runs through a node. */
function withBends(path, rows) {
  return path.flatMap((synset, index) => {
    const row = rows.get(synset.id);
    const parent = path[index - 1];
    const skipped = parent ? row - rows.get(parent.id) - 1 : 0;
    const bend = (_, offset) => ({ key: `${parent.id}>${synset.id}@${offset}`, row: row - skipped + offset });
    return [...Array.from({ length: skipped }, bend), { key: synset.id, row, synset }];
  });
}
