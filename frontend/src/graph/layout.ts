/** What a layout is given and returns. It depends on the picture alone, so a link draws the same anywhere. */
import { item, type Picture } from "../api/types";
import type { Box, Point } from "../drawing/shapes";
import type { Size } from "./viewport";

/** The side of a board, in the picture's units. */
export const NODE = 56;
/** The shape of screen that layouts aim to fill. */
export const ASPECT = 1.75;

/** What a state diagram's layout must make room for. */
export interface DiagramInput {
  cards: Size[];
  /** By edge. One with no label has no width. */
  labels: Size[];
  /** For an edge that shares the line and label of one that runs the other way, that edge. Otherwise -1. */
  opposites: number[];
  /** The nodes that the graph's file keeps together, and the width of their title. */
  boxes: { nodes: number[]; titleWidth: number }[];
}

/** A picture's nodes, edges and open groups, without its boards. */
export interface LayoutInput {
  size: number;
  edges: [number, number][];
  clusterOf: number[];
  clusters: { root: number; parent: number }[];
  /** The picture before its groups were opened: where each node lay along its layer, if it was there. */
  before?: { across: (number | null)[]; sideways: boolean };
  diagram?: DiagramInput;
}

/** What an open group covers in each layer, as if the layers ran downward. */
export type Hull = (Box & { layer: number })[];

export interface Layout {
  kind: "dot" | "bands";
  /** Whether the layers run from left to right. */
  sideways: boolean;
  places: Point[];
  layers: number[];
  /** Bézier control points, by edge, for those that cannot simply drop to the next layer. */
  routes: Record<number, Point[]>;
  /** The distance to a node's nearest neighbour, where the layout knows it. */
  room?: number[];
  /** In a layer of two staggered rows, how far a node's edges run straight to pass the other row. */
  runs?: { above: number; below: number }[];
  hulls: Hull[];
  /** For a state diagram: each node's size, the centre of each edge's label, each open group's frame, and each box. */
  diagram?: { cards: Size[]; labels: (Point | undefined)[]; frames: Box[]; boxes: Box[] };
  bounds: Box;
}

export const layoutInputOf = (picture: Picture): LayoutInput => ({
  size: picture.nodes.length,
  edges: picture.edges.map(([from, to]) => [from, to]),
  clusterOf: picture.nodes.map(({ cluster }) => cluster),
  clusters: picture.clusters.map(({ root, parent }) => ({ root, parent })),
});

export function transposed<T extends Point>(shape: T): T {
  const size = "width" in shape && "height" in shape ? { width: shape.height, height: shape.width } : {};
  return { ...shape, ...size, x: shape.y, y: shape.x };
}

export function neighbours({ size, edges }: LayoutInput): {
  children: number[][];
  parents: number[][];
} {
  const children = Array.from({ length: size }, (): number[] => []);
  const parents = Array.from({ length: size }, (): number[] => []);
  for (const [from, to] of edges) {
    item(children, from).push(to);
    item(parents, to).push(from);
  }
  return { children, parents };
}

/** Each node's layer. Without cycles every edge points down; with them, a layer is a distance from the top. */
export function layersOf(graph: LayoutInput): number[] {
  const { children, parents } = neighbours(graph);
  const tops = parents.flatMap((list, node) => (node === 0 || !list.length ? [node] : []));
  function descend(needed: number[], { restarts }: { restarts: boolean }): number[] {
    const layers = new Array<number>(graph.size).fill(-1);
    for (let queue = tops; queue[0] !== -1; queue = [restarts ? layers.indexOf(-1) : -1]) {
      const waiting = [...queue];
      waiting.forEach((node) => (layers[node] = 0));
      for (const node of waiting) {
        for (const child of item(children, node)) {
          needed[child] = item(needed, child) - 1;
          if (layers[child] !== -1 || needed[child] !== 0) continue;
          layers[child] = item(layers, node) + 1;
          waiting.push(child);
        }
      }
    }
    return layers;
  }
  const afterEveryParent = descend(
    parents.map((list) => list.length),
    { restarts: false },
  );
  return afterEveryParent.includes(-1)
    ? descend(
        parents.map(() => 1),
        { restarts: true },
      )
    : afterEveryParent;
}

export function rowsOf(layers: number[], order: number[] = layers.map((_, node) => node)): number[][] {
  const rows: number[][] = [];
  for (const node of order) (rows[item(layers, node)] ??= []).push(node);
  return rows;
}

/** Room for every node with its caption, and every cluster. */
export function boundsOf(places: Point[], boxes: Box[] = []): Box {
  return enclosing([
    ...places.map(({ x, y }) => ({ x: x - NODE * 0.75, y: y - NODE * 0.7, width: NODE * 1.5, height: NODE * 1.8 })),
    ...boxes,
  ]);
}

export function enclosing(all: Box[]): Box {
  const x = Math.min(...all.map((box) => box.x));
  const y = Math.min(...all.map((box) => box.y));
  const right = Math.max(...all.map((box) => box.x + box.width));
  const bottom = Math.max(...all.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
