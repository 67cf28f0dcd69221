/** Large pictures: each layer is ordered by barycentre sweeps, and wrapped into rows. */
import { item } from "../api/types";
import type { Point } from "../drawing/shapes";
import { ASPECT, boundsOf, type Layout, layersOf, neighbours, NODE, rowsOf, type Skeleton } from "./layout";

const PITCH = NODE * 1.35;
const ROW = NODE * 1.55;
const SWEEPS = 3;

function order(skeleton: Skeleton, rows: number[][]): void {
  const { children, parents } = neighbours(skeleton);
  const across = new Float64Array(skeleton.size);
  const spread = (row: number[]) => row.forEach((node, i) => (across[node] = (i + 0.5) / row.length));
  function settle(row: number[], pulls: number[][]): void {
    const pull = (node: number) =>
      item(pulls, node).reduce((sum, other) => sum + item(across, other), item(across, node) / 100);
    const wanted = new Map(row.map((node) => [node, pull(node) / (item(pulls, node).length + 0.01)]));
    spread(row.sort((a, b) => (wanted.get(a) ?? 0) - (wanted.get(b) ?? 0)));
  }
  rows.forEach(spread);
  // The top layers keep the order of their moves, which anchors the rest from one step to the next.
  const free = rows.slice(2);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    if (sweep) for (const row of free.toReversed()) settle(row, children);
    for (const row of free) settle(row, parents);
  }
}

export function bands(skeleton: Skeleton): Layout {
  const layers = layersOf(skeleton);
  const rows = rowsOf(layers);
  order(skeleton, rows);

  const gapFor = (columns: number) => Math.max(NODE, (columns * PITCH * 0.42) / ASPECT / rows.length);
  const heightFor = (columns: number) =>
    rows.reduce((sum, row) => sum + Math.ceil(row.length / columns) * ROW + gapFor(columns), -gapFor(columns));
  let columns = 8;
  while (columns * PITCH < ASPECT * heightFor(columns)) columns++;

  const places = new Array<Point>(skeleton.size);
  const room = new Array<number>(skeleton.size);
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
