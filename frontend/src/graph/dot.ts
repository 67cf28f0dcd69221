/** Small pictures: Graphviz's `dot`, held to our layers. */
import type { Viz } from "@viz-js/viz";
import { item } from "../api/types";
import type { Box, Point } from "../drawing/shapes";
import { ASPECT, boundsOf, type Layout, layersOf, NODE, rowsOf, type Skeleton } from "./layout";

const POINTS_PER_INCH = 72;
const NODE_GAP = 18;

interface Output {
  objects?: { name: string; pos?: string; bb?: string }[];
  edges?: { id: string; pos?: string }[];
}

function source(skeleton: Skeleton, layers: number[]): string {
  const rows = rowsOf(layers);
  const width = Math.max(...rows.map((row) => row.length)) * (NODE + NODE_GAP) * 1.15;
  const gap = Math.min(Math.max(width / ASPECT / Math.max(rows.length - 1, 1) - NODE, rows.length > 9 ? 30 : 50), 150);
  const inches = (length: number) => (length / POINTS_PER_INCH).toFixed(3);

  function members(cluster: number): string {
    const nodes = skeleton.clusterOf.flatMap((within, node) => (within === cluster ? [`n${node};`] : []));
    // The label only reserves the room where ours is drawn.
    const inner = skeleton.clusterParents.flatMap((parent, index) =>
      parent === cluster ? [`subgraph cluster${index} {label="."; fontsize=6; margin=20; ${members(index)}}`] : [],
    );
    return [...nodes, ...inner].join(" ");
  }
  const edges = skeleton.edges.map(([from, to], id) => {
    const drop = item(layers, to) - item(layers, from);
    return `${drop < 0 ? `n${to} -> n${from}` : `n${from} -> n${to}`} [id=${id} minlen=${Math.abs(drop)}];`;
  });
  return `digraph {
    newrank=true; mclimit=2; nodesep=${inches(NODE_GAP)}; ranksep=${inches(gap)};
    node [shape=box fixedsize=true label="" width=${inches(NODE)} height=${inches(NODE)}]; edge [dir=none];
    ${members(-1)}
    ${edges.join("\n")}
    ${skeleton.clusterParents.length ? "" : rows.map((row) => `{rank=same; ${row.map((node) => `n${node}`).join(" ")}}`).join("\n")}
  }`;
}

/** Whether the layers read against the order of their moves. A layout and its mirror image are equally
 * good to dot, and always choosing the same one keeps nodes on their side from step to step. */
function readsBackwards(layers: number[], xs: number[]): boolean {
  const lean = (row: number[]) => row.reduce((sum, node, i) => sum + (i - (row.length - 1) / 2) * item(xs, node), 0);
  return rowsOf(layers).reduce((sum, row) => sum + lean(row) / row.length, 0) < 0;
}

export function dot(viz: Viz, skeleton: Skeleton): Layout {
  const layers = layersOf(skeleton);
  const output = JSON.parse(viz.renderString(source(skeleton, layers), { format: "json0" })) as Output;
  const objects = new Map(output.objects?.map((object) => [object.name, object]));
  const numbers = (text = "") => text.split(",").map(Number);
  const raw = layers.map((_, node) => numbers(objects.get(`n${node}`)?.pos));
  const side = readsBackwards(
    layers,
    raw.map((pair) => item(pair, 0)),
  )
    ? -1
    : 1;
  const top = item(raw, 0);
  const point = (pair: number[]): Point => ({
    x: side * (item(pair, 0) - item(top, 0)),
    y: item(top, 1) - item(pair, 1),
  });

  const places = raw.map(point);
  const routes: Layout["routes"] = {};
  for (const { id, pos } of output.edges ?? []) {
    const [from, to] = item(skeleton.edges, Number(id));
    const drop = item(layers, to) - item(layers, from);
    const route = pos?.split(" ").map((pair) => point(numbers(pair)));
    if (route && drop !== 1) routes[Number(id)] = drop < 0 ? route.reverse() : route;
  }
  const clusters = skeleton.clusterParents.map((_, index): Box | undefined => {
    const corners = numbers(objects.get(`cluster${index}`)?.bb);
    if (corners.length < 4) return undefined;
    const [a, b] = [point(corners.slice(0, 2)), point(corners.slice(2))];
    return { x: Math.min(a.x, b.x), y: b.y, width: Math.abs(a.x - b.x), height: a.y - b.y };
  });
  const bends = Object.values(routes).flatMap((route) => route.map((bend) => ({ ...bend, width: 0, height: 0 })));
  return { kind: "dot", places, layers, routes, clusters, bounds: boundsOf(places, [...clusters, ...bends]) };
}
