/** Small pictures: Graphviz's `dot`, held to our layers. */
import type { Viz } from "@viz-js/viz";
import { item } from "../api/types";
import type { Point } from "../drawing/shapes";
import { keepOrder, hullsOf, sideRoom } from "./clusters";
import { ASPECT, boundsOf, type Layout, layersOf, NODE, rowsOf, type LayoutInput, transposed } from "./layout";

const POINTS_PER_INCH = 72;
const NODE_GAP = 20;
/** A longer layer is staggered over two rows, so that the picture is narrower and its boards larger. */
const LONGEST_ROW = 18;
const STAGGER = NODE + 30;
/** What dot is told of a staggered node's width: with the gap, an edge just passes between two others. */
const STAGGERED_WIDTH = 24;
/** A narrow picture with more layers than this would be a thin strip, and is laid on its side. */
const MOST_UPRIGHT_LAYERS = 11;

interface Output {
  objects?: { name: string; pos?: string }[];
  edges?: { id?: string; pos?: string }[];
}

interface Plan {
  layers: number[];
  rows: number[][];
  /** The rows whose order dot must keep. */
  fixedRows: number[][];
  staggered: boolean[];
  sideways: boolean;
}

function planFor(graph: LayoutInput): Plan {
  const { before, clusters, edges } = graph;
  const layers = layersOf(graph);
  const rows = before ? keepOrder(graph, layers, before.across) : rowsOf(layers);
  const narrow = rows.length > MOST_UPRIGHT_LAYERS && rows.every((row) => row.length < rows.length * 0.7);
  // Dot's routes and the hulls would not follow staggered nodes.
  const plain = !clusters.length && edges.every(([from, to]) => item(layers, to) === item(layers, from) + 1);
  return {
    layers,
    rows,
    // The first moves keep their order, which anchors the rest from one step to the next.
    fixedRows: before ? rows : rows.slice(1, 2),
    staggered: rows.map((row) => plain && row.length > Math.min(LONGEST_ROW, Math.max(9, rows.length * 3))),
    sideways: before ? before.sideways : narrow,
  };
}

function writeDotSource(graph: LayoutInput, { layers, rows, fixedRows, staggered, sideways }: Plan): string {
  const room = sideRoom(graph, rows);
  const widths = layers.map((layer, node) => (staggered[layer] ? STAGGERED_WIDTH : NODE + 2 * item(room, node)));
  const width = 1.1 * Math.max(...rows.map((row) => row.reduce((sum, node) => sum + item(widths, node) + NODE_GAP, 0)));
  const height = width / ASPECT - staggered.filter(Boolean).length * STAGGER - NODE * 1.8;
  // Hulls need room, and so do edges that run back up between a few nodes.
  const hasBackEdges =
    !sideways && rows.length < 7 && graph.edges.some(([from, to]) => item(layers, to) <= item(layers, from));
  const least = graph.clusters.length || hasBackEdges ? 70 : sideways ? 30 : 46;
  const gap = sideways
    ? Math.min(Math.max((width * 1.6 * ASPECT) / rows.length - NODE, least), 70)
    : Math.min(Math.max(height / Math.max(rows.length - 1, 1) - NODE, least), 150);
  const inches = (length: number) => (length / POINTS_PER_INCH).toFixed(3);
  const edges = graph.edges.map(([from, to], id) => {
    const drop = item(layers, to) - item(layers, from);
    return `${drop < 0 ? `n${to} -> n${from}` : `n${from} -> n${to}`} [id=${id} minlen=${Math.abs(drop)}];`;
  });
  // An invisible edge within a layer holds its two ends in order.
  const order = fixedRows.flatMap((row) =>
    row.slice(1).map((node, i) => `n${row[i]} -> n${node} [style=invis minlen=0];`),
  );
  return `digraph {
    mclimit=2; nodesep=${inches(sideways ? 34 : hasBackEdges && rows.every((row) => row.length < 9) ? 90 : NODE_GAP)}; ranksep=${inches(gap)};
    node [shape=box fixedsize=true label="" height=${inches(NODE)}]; edge [dir=none];
    ${rows.map((row) => `{rank=same; ${row.map((node) => `n${node} [width=${inches(item(widths, node))}];`).join(" ")}}`).join("\n")}
    ${[...edges, ...order].join("\n")}
  }`;
}

/** Drop each node that would touch its neighbour to a second row, and make room for that row. */
function stagger(places: Point[], { rows, staggered }: Plan): Layout["runs"] {
  const runs = places.map(() => ({ above: 0, below: 0 }));
  let shift = 0;
  rows.forEach((row, layer) => {
    let lastAbove = -Infinity;
    for (const node of row.toSorted((a, b) => item(places, a).x - item(places, b).x)) {
      const place = item(places, node);
      const drops = staggered[layer] && place.x - lastAbove < NODE + NODE_GAP - 2;
      if (!drops) lastAbove = place.x;
      place.y += shift + (drops ? STAGGER : 0);
      if (staggered[layer]) item(runs, node)[drops ? "above" : "below"] = STAGGER;
    }
    if (staggered[layer]) shift += STAGGER;
  });
  return runs;
}

export function layOutWithDot(viz: Viz, graph: LayoutInput): Layout {
  const plan = planFor(graph);
  const { layers, sideways } = plan;
  const output = JSON.parse(viz.renderString(writeDotSource(graph, plan), { format: "json0" })) as Output;
  const positions = new Map(output.objects?.map(({ name, pos }) => [name, pos]));
  const numbers = (text = "") => text.split(",").map(Number);
  const top = numbers(positions.get("n0"));
  function point(text?: string): Point {
    const pair = numbers(text);
    return { x: item(pair, 0) - item(top, 0), y: item(top, 1) - item(pair, 1) };
  }
  const orient = <T extends Point>(shape: T): T => (sideways ? transposed(shape) : shape);

  const upright = layers.map((_, node) => point(positions.get(`n${node}`)));
  const runs = stagger(upright, plan);
  const routes: Layout["routes"] = {};
  for (const { id, pos } of output.edges ?? []) {
    if (id === undefined || !pos) continue;
    const [from, to] = item(graph.edges, Number(id));
    const drop = item(layers, to) - item(layers, from);
    const route = pos.split(" ").map((pair) => orient(point(pair)));
    if (drop !== 1) routes[Number(id)] = drop < 0 ? route.reverse() : route;
  }
  const places = upright.map(orient);
  const hulls = hullsOf(graph, layers, upright);
  const bends = Object.values(routes).flatMap((route) => route.map((bend) => ({ ...bend, width: 0, height: 0 })));
  const tabbed = hulls
    .flat()
    .map((span) => orient(span))
    .map((box) => ({ ...box, y: box.y - 24, height: box.height + 24 }));
  return {
    kind: "dot",
    sideways,
    places,
    layers,
    routes,
    runs,
    hulls,
    bounds: boundsOf(places, [...tabbed, ...bends]),
  };
}
