/** A picture from the server, with its layout. `nodes.ts`, `edges.ts` and `hulls.ts` give the shapes that draw it. */
import { type Drawing, item, type Label, type Picture } from "../api/types";
import type { Tint } from "../board/shapes";
import type { Point, Shape } from "../drawing/shapes";
import type { EdgeOptions } from "./edges";
import { drawHulls, type Hulls } from "./hulls";
import { type Layout, layoutInputOf, neighbours, NODE } from "./layout";
import type { LegendEntry } from "./legend";
import type { Size } from "./viewport";

const BOARD: Size = { width: NODE, height: NODE };

/** How a figure whose nodes are not positions is drawn, spoken and walked. */
export interface FigureStyle {
  /** What a screen reader is told of the keys. */
  instructions: string;
  /** About the node's centre. */
  nodeShapes(index: number): Shape[];
  edgeShapes(options: EdgeOptions): Shape[];
  legend(): LegendEntry[];
  describe(index: number): string;
  /** The node that an arrow key leads to. */
  neighbour(index: number, key: string): number | undefined;
  /** The node that holds another figure's node, which then comes out of it or folds into it. */
  holder(id: string): number | undefined;
  /** What to draw part of the way from an earlier figure. */
  during(before: Figure, progress: number): Figure;
}

export class Figure {
  readonly style?: FigureStyle;
  readonly children: number[][];
  readonly indexOf: Map<string, number>;
  /** The last node of the picture's line. */
  readonly selected?: number;
  /** Whether edges need arrowheads: in a state diagram, or if some edge points up or sideways. */
  readonly arrows: boolean;
  readonly hulls: Hulls;

  constructor(
    readonly picture: Picture,
    readonly layout: Layout,
    readonly drawing: Drawing,
    readonly labels: Label[],
  ) {
    this.children = neighbours(layoutInputOf(picture)).children;
    this.indexOf = new Map(picture.nodes.map(({ id }, index) => [id, index]));
    this.selected = picture.line.at(-1);
    this.hulls = drawHulls(this);
    this.arrows =
      !!picture.diagram || picture.edges.some(([from, to]) => item(layout.layers, to) <= item(layout.layers, from));
  }

  node = (index: number) => item(this.picture.nodes, index);
  place = (index: number): Point => item(this.layout.places, index);
  label = (index: number): Label => item(this.labels, this.node(index).label);

  /** A node's box, which is centred on its place. */
  size(index: number): Size {
    return this.layout.diagram?.cards[index] ?? BOARD;
  }

  /** While offence is shown: the player likelier to profit by a mistake, and by how much. */
  lead(index: number): (Tint & { player: number; chance: number }) | undefined {
    const [first = 0, second = 0] = this.picture.chances[index] ?? [];
    const player = Number(second > first);
    const chance = Math.max(first, second);
    const opacity = 0.06 + 0.34 * Math.abs(first - second);
    return chance ? { player, chance, opacity, colour: player ? "second" : "first" } : undefined;
  }

  /** The edges along the line that leads to the selected node. */
  selectedEdges(): number[] {
    const { line } = this.picture;
    const next = new Map(line.slice(0, -1).map((node, i) => [node, line[i + 1]]));
    return this.edgesWhere((from, to) => next.get(from) === to);
  }

  edgesWhere(wanted: (from: number, to: number) => boolean): number[] {
    return this.picture.edges.flatMap(([from, to], edge) => (wanted(from, to) ? [edge] : []));
  }

  /** A node and all that it leads to. */
  below(node: number): Set<number> {
    const found = new Set([node]);
    for (const each of found) for (const child of item(this.children, each)) found.add(child);
    return found;
  }
}
