/** Open groups in a layered picture. Graphviz's own clusters reorder the nodes around them, so we fix
 * the order ourselves, and draw each group as a hull around its members in each layer. */
import { item } from "../api/types";
import type { Point } from "../drawing/shapes";
import { type Hull, NODE, rowsOf, type LayoutInput } from "./layout";

const MOST_NESTED_MARGINS = 4;

/** The clusters that a node is in, outermost first. */
function clustersAround({ clusterOf, clusters }: LayoutInput, node: number): number[] {
  const chain: number[] = [];
  for (let cluster = item(clusterOf, node); cluster >= 0; cluster = item(clusters, cluster).parent)
    chain.unshift(cluster);
  return chain;
}

/** Each layer from left to right: as it was before, with a group's members together under its root. */
export function keepOrder(graph: LayoutInput, layers: number[], before: (number | null)[]): number[][] {
  const keys = layers.map((_, node) => {
    const path = [...clustersAround(graph, node).map((cluster) => item(graph.clusters, cluster).root), node];
    return [before[item(path, 0)] ?? 0, ...path];
  });
  function compare(a: number, b: number): number {
    const one = item(keys, a);
    const other = item(keys, b);
    const at = one.findIndex((part, i) => part !== other[i]);
    return (one[at] ?? 0) - (other[at] ?? 0);
  }
  return rowsOf(layers).map((row) => row.sort(compare));
}

/** How far each hull stands out from its nodes: further, the more hulls it must enclose. */
function marginsOf({ clusters }: LayoutInput): number[] {
  const heights = clusters.map(() => 0);
  for (let cluster = clusters.length - 1; cluster >= 0; cluster--) {
    const { parent } = item(clusters, cluster);
    if (parent >= 0) heights[parent] = Math.max(item(heights, parent), item(heights, cluster) + 1);
  }
  return heights.map((height) => 11 + 4 * Math.min(height, MOST_NESTED_MARGINS));
}

/** The room that each node must leave beside it for the hulls that end there. */
export function sideRoom(graph: LayoutInput, rows: number[][]): number[] {
  const margins = marginsOf(graph);
  const room = new Array<number>(graph.size).fill(0);
  for (const row of rows) {
    const chains = row.map((node) => clustersAround(graph, node));
    row.forEach((node, i) => {
      const ending = item(chains, i).find(
        (cluster) => !chains[i - 1]?.includes(cluster) || !chains[i + 1]?.includes(cluster),
      );
      room[node] = ending === undefined ? 0 : item(margins, ending) - 7;
    });
  }
  return room;
}

/** `places` and the hulls have layers running downward. */
export function hullsOf(graph: LayoutInput, layers: number[], places: Point[]): Hull[] {
  const chains = layers.map((_, node) => clustersAround(graph, node));
  return marginsOf(graph).map((margin, cluster) => {
    const members = chains.flatMap((chain, node) => (chain.includes(cluster) ? [node] : []));
    const reach = NODE / 2 + margin;
    return rowsOf(layers, members).flatMap((row, layer) => {
      const xs = row.map((node) => item(places, node).x);
      const x = Math.min(...xs) - reach + 3;
      const y = item(places, item(row, 0)).y - reach + 3;
      return [{ layer, x, y, width: Math.max(...xs) + reach + 1 - x, height: 2 * reach + 11 }];
    });
  });
}
