/** Large pictures: each layer is ordered by barycentre sweeps, and wrapped into rows. */
import { item } from "../api/types";
import type { Point } from "../drawing/shapes";
import { ASPECT, boundsOf, type Layout, layersOf, neighbours, NODE, rowsOf, type LayoutInput } from "./layout";

const PITCH = NODE * 1.35;
const ROW = NODE * 1.55;
const SWEEPS = 3;

function orderByBarycentre(graph: LayoutInput, rows: number[][]): void {
  const { children, parents } = neighbours(graph);
  const across = new Float64Array(graph.size);
  const spread = (row: number[]) => row.forEach((node, i) => (across[node] = (i + 0.5) / row.length));
  function sortRow(row: number[], adjacent: number[][]): void {
    const total = (node: number) =>
      item(adjacent, node).reduce((sum, other) => sum + item(across, other), item(across, node) / 100);
    const barycentres = new Map(row.map((node) => [node, total(node) / (item(adjacent, node).length + 0.01)]));
    spread(row.sort((a, b) => (barycentres.get(a) ?? 0) - (barycentres.get(b) ?? 0)));
  }
  rows.forEach(spread);
  // The top layers keep the order of their moves, which anchors the rest from one step to the next.
  const free = rows.slice(2);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    if (sweep) for (const row of free.toReversed()) sortRow(row, children);
    for (const row of free) sortRow(row, parents);
  }
}

export function layOutInBands(graph: LayoutInput): Layout {
  const layers = layersOf(graph);
  const rows = rowsOf(layers);
  orderByBarycentre(graph, rows);

  const gapFor = (columns: number) => Math.max(NODE, (columns * PITCH * 0.42) / ASPECT / rows.length);
  const heightFor = (columns: number) =>
    rows.reduce((sum, row) => sum + Math.ceil(row.length / columns) * ROW + gapFor(columns), -gapFor(columns));
  let columns = 8;
  while (columns * PITCH < ASPECT * heightFor(columns)) columns++;

  const places = new Array<Point>(graph.size);
  const room = new Array<number>(graph.size);
  let top = 0;
  for (const row of rows) {
    const depth = Math.ceil(row.length / columns);
    const used = Math.ceil(row.length / depth);
    const pitch = Math.min((columns * PITCH) / used, Math.max(PITCH * 2, (columns * PITCH) / 14));
    row.forEach((node, i) => {
      room[node] = Math.min(pitch, depth > 1 ? ROW : ROW + gapFor(columns));
      places[node] = { x: (Math.floor(i / depth) - (used - 1) / 2) * pitch, y: top + (i % depth) * ROW };
    });
    top += depth * ROW + gapFor(columns);
  }
  return { kind: "bands", places, layers, room, routes: {}, hulls: [], sideways: false, bounds: boundsOf(places) };
}
