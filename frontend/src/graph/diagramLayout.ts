/** Laying out a state diagram with Graphviz's `dot`. It is tried upright and on its side, and with its chains folded
 * into rows, and the layout with the largest text and fewest crossings is kept.
 * Graphviz is given only sizes, never text. */
import type { Viz } from "@viz-js/viz";
import { item } from "../api/types";
import { type Box, boxAround, type Point } from "../drawing/shapes";
import { countCrossings } from "./crossings";
import { type DiagramInput, enclosing, type Layout, type LayoutInput, neighbours, transposed } from "./layout";
import type { Size } from "./viewport";

const POINTS_PER_INCH = 72;
/** The panes to fill, a laptop's and a phone's, each with its weight and the scale past which nothing is gained. */
const PANES = [
  { width: 1000, height: 470, weight: 0.8, enough: 1 },
  { width: 370, height: 280, weight: 0.2, enough: 0.8 },
];
/** Folding makes the flow harder to follow, so it must gain this much. */
const FOLDING_GAIN = 1.1;
/** With more edges than these, folding is not tried, and then neither is the other way round. */
const MOST_EDGES = { folded: 150, turned: 250 };
const MARGIN = 8;

type Graph = LayoutInput & { diagram: DiagramInput };

interface Plan {
  sideways: boolean;
  /** The edges that stay within a layer: 1 for those that run along it, and -1 for those that run back. */
  flat: Map<number, number>;
}

interface Output {
  objects?: { name: string; pos?: string; bb?: string }[];
  edges?: { id?: string; pos?: string; lp?: string }[];
}

/** The edges that dot is to route: all but those that only run back along another. */
const ownEdges = ({ edges, diagram }: Graph): number[] =>
  [...edges.keys()].filter((edge) => item(diagram.opposites, edge) < 0);

/** Which edges may be folded, of those that are the only way into their targets: those after which no way leads back,
 * those that are also the only way out of their sources, or all. */
const LINKS = ["onward", "only", "any"] as const;

function reaches(children: number[][], from: number, to: number): boolean {
  const reached = new Set([from]);
  for (const node of reached) for (const child of item(children, node)) reached.add(child);
  return reached.has(to);
}

const areTogether = ({ clusterOf, diagram }: Graph, one: number, other: number): boolean =>
  clusterOf[one] === clusterOf[other] &&
  diagram.boxes.every(({ nodes }) => nodes.includes(one) === nodes.includes(other));

/** Paths of such edges. */
function chainsOf(graph: Graph, kind: (typeof LINKS)[number]): number[][] {
  const links = ownEdges(graph).filter((edge) => new Set(graph.edges[edge]).size === 2);
  const { children, parents } = neighbours({ ...graph, edges: links.map((edge) => item(graph.edges, edge)) });
  const onward = new Map<number, number>();
  for (const edge of links) {
    const [from, to] = item(graph.edges, edge);
    const fits = kind === "onward" ? !reaches(children, to, from) : kind === "any" || item(children, from).length === 1;
    const alone = fits && item(parents, to).length === 1;
    if (alone && to !== 0 && areTogether(graph, from, to)) onward.set(from, edge);
  }
  const targetOf = (edge: number) => item(graph.edges, edge)[1];
  const entered = new Set([...onward.values()].map(targetOf));
  return [...onward.keys()]
    .filter((node) => !entered.has(node))
    .map((first) => {
      const chain = [];
      for (let edge = onward.get(first); edge !== undefined; edge = onward.get(targetOf(edge))) chain.push(edge);
      return chain;
    });
}

/** Each chain in rows of `length` nodes, which run to and fro. */
function folded(chains: number[][], length: number): Plan["flat"] {
  const flat = new Map<number, number>();
  for (const chain of chains)
    chain.forEach((edge, i) => (i + 1) % length && flat.set(edge, Math.floor(i / length) % 2 ? -1 : 1));
  return flat;
}

function plansFor(graph: Graph): Plan[] {
  const count = ownEdges(graph).length;
  const ways = graph.before ? [graph.before.sideways] : count > MOST_EDGES.turned ? [false] : [true, false];
  const foldings = LINKS.flatMap((kind) => {
    const chains = count > MOST_EDGES.folded ? [] : chainsOf(graph, kind);
    const side = Math.ceil(Math.sqrt(Math.max(0, ...chains.map((chain) => chain.length + 1))));
    return [2, 3, Math.max(side + 1, 5)].map((length) => folded(chains, length));
  });
  const different = new Map([new Map<number, number>(), ...foldings].map((flat) => [String([...flat]), flat]));
  return [...different.values()].flatMap((flat) => ways.map((sideways) => ({ sideways, flat })));
}

const inches = (length: number): string => (length / POINTS_PER_INCH).toFixed(3);

const blank = ({ width, height }: Size): string =>
  `<<table border="0" fixedsize="true" width="${width}" height="${height}"><tr><td></td></tr></table>>`;

function writeDotSource(graph: Graph, { sideways, flat }: Plan): string {
  const { cards, labels } = graph.diagram;
  function contents(cluster: number): string {
    const own = graph.clusterOf.flatMap((each, node) => (each === cluster ? [`n${node};`] : []));
    const inner = graph.clusters.map(({ parent }, i) =>
      parent === cluster
        ? `subgraph cluster${i} { margin=10; label=${blank({ width: 96, height: 12 })}; ${contents(i)} }`
        : "",
    );
    return [...own, ...inner].join(" ");
  }
  const boxes = graph.diagram.boxes.map(({ nodes, titleWidth }, i) => {
    const title = blank({ width: titleWidth, height: 12 });
    return `subgraph cluster_box${i} { labeljust=l; label=${title}; ${nodes.map((node) => `n${node};`).join(" ")} }`;
  });
  const edges = ownEdges(graph).map((edge) => {
    const [from, to] = item(graph.edges, edge);
    const { width, height } = item(labels, edge);
    const label = width ? `label=${blank({ width: width + 8, height })}` : "";
    const ends = flat.get(edge) === -1 ? `n${to} -> n${from}` : `n${from} -> n${to}`;
    return `${ends} [id=${edge} ${label} ${flat.has(edge) ? "minlen=0 weight=4" : ""}];`;
  });
  return `digraph {
    rankdir=${sideways ? "LR" : "TB"}; nodesep=${inches(22)}; ranksep=${inches(sideways ? 26 : 22)}; nslimit=20;
    node [shape=box fixedsize=true label=""]; edge [dir=none];
    ${cards.map(({ width, height }, node) => `n${node} [width=${inches(width)} height=${inches(height)}];`).join("\n")}
    ${contents(-1)}
    ${boxes.join("\n")}
    ${edges.join("\n")}
  }`;
}

function point(text = ""): Point {
  const pair = text.split(",").map(Number);
  return { x: item(pair, 0), y: -item(pair, 1) };
}

function box(text = ""): Box {
  const [left = 0, bottom = 0, right = 0, top = 0] = text.split(",").map(Number);
  return { x: left, y: -top, width: right - left, height: top - bottom };
}

/** Undefined if dot has failed to route an edge. */
function layOut(viz: Viz, graph: Graph, plan: Plan): Layout | undefined {
  const { cards, labels, opposites } = graph.diagram;
  const { sideways } = plan;
  const result = viz.render(writeDotSource(graph, plan), { format: "json0" });
  if (result.status !== "success") return undefined;
  const output = JSON.parse(result.output) as Output;
  const objects = new Map(output.objects?.map((object) => [object.name, object]));
  const routed = new Map(output.edges?.map((edge) => [Number(edge.id), edge]));
  if (ownEdges(graph).some((edge) => !routed.get(edge)?.pos)) return undefined;

  function routeOf(edge: number): Point[] {
    if (item(opposites, edge) >= 0) return routeOf(item(opposites, edge)).reverse();
    const route = (routed.get(edge)?.pos ?? "").split(" ").map((pair) => point(pair));
    return plan.flat.get(edge) === -1 ? route.reverse() : route;
  }
  const places = cards.map((_, node) => point(objects.get(`n${node}`)?.pos));
  const routes = graph.edges.map((_, edge) => routeOf(edge));
  const centres = graph.edges.map((_, edge) => routed.get(edge)?.lp).map((lp) => (lp ? point(lp) : undefined));
  const frames = graph.clusters.map((_, cluster) => box(objects.get(`cluster${cluster}`)?.bb));
  const boxes = graph.diagram.boxes.map((_, i) => box(objects.get(`cluster_box${i}`)?.bb));
  const depths = places.map(({ x, y }) => Math.round(sideways ? x : y));
  const levels = [...new Set(depths)].sort((a, b) => a - b);
  const { x, y, width, height } = enclosing([
    ...places.map((place, node) => boxAround(place, item(cards, node))),
    ...centres.flatMap((centre, edge) => (centre ? [boxAround(centre, item(labels, edge))] : [])),
    ...routes.flat().map((bend) => ({ ...bend, width: 0, height: 0 })),
    ...frames,
    ...boxes,
  ]);
  return {
    kind: "dot",
    sideways,
    places,
    layers: depths.map((depth) => levels.indexOf(depth)),
    routes: Object.fromEntries(routes.entries()),
    hulls: frames.map((frame) => [{ ...(sideways ? transposed(frame) : frame), layer: 0 }]),
    diagram: { cards, labels: centres, frames, boxes },
    bounds: { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN },
  };
}

/** The geometric mean of the scales at which a layout fits the panes. */
function legibility({ bounds }: Layout): number {
  const scales = PANES.map(
    ({ width, height, weight, enough }) => Math.min(width / bounds.width, height / bounds.height, enough) ** weight,
  );
  return scales.reduce((product, scale) => product * scale);
}

/** 1 for a layout with no crossings, and a half for one with as many as it has edges. A label counts as its diagonal. */
function tidiness(graph: Graph, { routes, diagram }: Layout): number {
  const own = ownEdges(graph).map((edge) => routes[edge] ?? []);
  const diagonals = (diagram?.labels ?? []).flatMap((centre, edge) => {
    if (!centre) return [];
    const { x, y, width, height } = boxAround(centre, item(graph.diagram.labels, edge));
    const corners = [
      { x, y: y + height / 5 },
      { x: x + width, y: y + (height * 4) / 5 },
    ];
    return [corners.flatMap((corner) => [corner, corner])];
  });
  return 1 / (1 + countCrossings([...own, ...diagonals]) / Math.max(own.length, 1));
}

export function layOutDiagram(viz: Viz, graph: Graph): Layout | undefined {
  let best: Layout | undefined;
  let bestScore = 0;
  for (const plan of plansFor(graph)) {
    const layout = layOut(viz, graph, plan);
    const score = layout ? (legibility(layout) * tidiness(graph, layout)) / (plan.flat.size ? FOLDING_GAIN : 1) : 0;
    if (score > bestScore) {
      best = layout;
      bestScore = score;
    }
  }
  return best;
}
