/** A picture with its layout, and the shapes that draw it. */
import { type Drawing, item, type Label, type Picture } from "../api/types";
import { boardShapes, SIDE, type Tint } from "../board/shapes";
import {
  arrowhead,
  between,
  type Box,
  circle,
  type Group,
  type Point,
  rectangle,
  segment,
  type Shape,
  textWidth,
  withoutBlanks,
  xy,
} from "../drawing/shapes";
import { capital, clipped, number, percent } from "../text/words";
import { drawHulls, type Hulls } from "./hulls";
import { type Layout, neighbours, NODE, skeletonOf, transposed } from "./layout";

const HALF = NODE / 2;
/** An edge leaves straight down for this far, to clear its neighbours' captions. */
const CLEARANCE = 20;

export const STUB: Box = { x: -25, y: HALF + 12, width: 50, height: 17 };

export class Figure {
  readonly children: number[][];
  readonly parents: number[][];
  readonly indexOf: Map<string, number>;
  /** Whether some edge points up or sideways, so that all need arrowheads. */
  readonly arrows: boolean;
  readonly hulls: Hulls;
  private readonly drawn = new Map<number, Shape[]>();

  constructor(
    readonly picture: Picture,
    readonly layout: Layout,
    readonly drawing: Drawing,
    readonly labels: Label[],
  ) {
    ({ children: this.children, parents: this.parents } = neighbours(skeletonOf(picture)));
    this.indexOf = new Map(picture.nodes.map(({ id }, index) => [id, index]));
    this.hulls = drawHulls(this);
    this.arrows = picture.edges.some(([from, to]) => item(layout.layers, to) <= item(layout.layers, from));
  }

  node = (index: number) => item(this.picture.nodes, index);
  place = (index: number): Point => item(this.layout.places, index);
  label = (index: number): Label => item(this.labels, this.node(index).label);

  /** While offence is shown: the player likelier to profit by a mistake, and by how much. */
  lead(index: number): (Tint & { player: number; chance: number }) | undefined {
    const [first = 0, second = 0] = this.picture.chances[index] ?? [];
    const [player, chance] = [Number(second > first), Math.max(first, second)];
    const opacity = 0.06 + 0.34 * Math.abs(first - second);
    return chance ? { player, chance, opacity, colour: player ? "second" : "first" } : undefined;
  }

  /** A node's board alone, about its centre. */
  boardShapes = (index: number): Shape[] => this.nodeShapes(index).slice(0, 1);

  /** A node's board, caption and stub, about its centre. */
  nodeShapes(index: number): Shape[] {
    const known = this.drawn.get(index);
    if (known) return known;
    const { board, marks, more } = this.node(index);
    const label = this.label(index);
    const lead = this.lead(index);
    const shapes: Shape[] = [
      {
        x: -HALF,
        y: -HALF,
        scale: NODE / SIDE,
        shapes: boardShapes(this.drawing, board, { label, marks, tint: lead }),
      },
    ];
    if (more) {
      shapes.push(
        { d: `M0 ${HALF}V${STUB.y}`, stroke: "edge", width: 1.2 },
        { d: rectangle(STUB, 8.5), fill: "surface", stroke: "line" },
        { text: `${number(more)} more`, x: 0, y: STUB.y + 12, size: 10, fill: "muted", anchor: "middle" },
      );
    } else if (lead) {
      const text = `${capital(item(this.drawing.pieces, lead.player).player)} ${percent(lead.chance)}`;
      const [y, width] = [HALF + (label.collapse ? 12 : 7), textWidth(text, 10.5)];
      shapes.push(
        { d: rectangle({ x: -width / 2, y, width, height: 12 }, 5), fill: "paper", opacity: 0.85 },
        { text, x: 0, y: y + 10, size: 10.5, fill: lead.colour, anchor: "middle", bold: true },
      );
    } else if (label.caption) {
      const size = Math.max(8.5, Math.min(13, (NODE * 1.2) / textWidth(label.caption, 1)));
      const fill = label.outcome ?? "muted";
      const width = textWidth(clipped(label.caption, 15), size) * 0.95;
      const backing = { x: 1 - width / 2, y: HALF + (label.collapse ? 12 : 7), width, height: 12 };
      if (this.node(index).cluster < 0) shapes.push({ d: rectangle(backing, 5), fill: "paper", opacity: 0.85 });
      shapes.push({
        text: clipped(label.caption, 15),
        x: 1,
        y: HALF + (label.collapse ? 22 : 17),
        size,
        fill,
        anchor: "middle",
        bold: true,
      });
    }
    // Where edges run both ways, nothing else shows which end play starts from.
    if (index === 0 && this.arrows && this.layout.kind === "dot") {
      shapes.push({ text: "from here", x: 0, y: -HALF - 9, size: 13, fill: "accent", anchor: "middle", bold: true });
    }
    this.drawn.set(index, shapes);
    return shapes;
  }

  /** An edge's course as Bézier control points. `places` may be on their way somewhere. */
  private course(edge: number, places: Point[]): Point[] {
    const [from, to] = item(this.picture.edges, edge);
    const route = places === this.layout.places ? this.layout.routes[edge] : undefined;
    if (route) return route;
    const turn = (point: Point) => (this.layout.sideways ? transposed(point) : point);
    const [a, b] = [turn(item(places, from)), turn(item(places, to))];
    const down = b.y >= a.y ? 1 : -1;
    const [start, end] = [
      { x: a.x, y: a.y + down * HALF },
      { x: b.x, y: b.y - down * HALF },
    ];
    // While nodes travel, there may be less room than the straight runs take.
    const room = Math.abs(end.y - start.y) / 2;
    const run = (length = 0) => down * (places === this.layout.places ? length : Math.min(length, room * 0.8));
    const leave = { x: a.x, y: start.y + run(this.layout.runs?.[from]?.below) };
    const arrive = { x: b.x, y: end.y - run(this.layout.runs?.[to]?.above) };
    const reach = Math.abs(arrive.y - leave.y);
    const lead = down * Math.min(reach * 0.55 + CLEARANCE / 2, reach * 0.8);
    const straight = (p: Point, q: Point) => (p.y === q.y ? [] : [p, q, q]);
    const curve = [{ x: a.x, y: leave.y + lead }, { x: b.x, y: arrive.y - down * reach * 0.5 }, arrive];
    return [start, ...straight(start, leave), ...curve, ...straight(arrive, end)].map(turn);
  }

  /** Some edges: solid or dotted by who moves, with a ring on any that turns the board. */
  edgeShapes(edges: number[], places: Point[], stroke: "edge" | "accent" | "ink", width: number): Shape[] {
    const [solid, dotted, heads, rings] = [[], [], [], []] as [string[], string[], string[], string[]];
    for (const edge of edges) {
      const [from, , turned] = item(this.picture.edges, edge);
      const course = this.course(edge, places);
      const d = course.map(({ x, y }, i) => `${i === 0 ? "M" : i === 1 ? "C" : " "}${xy(x, y)}`).join("");
      (this.node(from).board.mover === 1 ? dotted : solid).push(d);
      const [before, bend, near, tip] = course.slice(-4) as [Point, Point, Point, Point];
      const along = (t: number) => {
        const [p, q, r] = [between(before, bend, t), between(bend, near, t), between(near, tip, t)];
        return between(between(p, q, t), between(q, r, t), t);
      };
      // A routed edge may end behind a stack or a caption, so its head stands short of the end.
      const head = this.layout.routes[edge] ? 0.55 : 1;
      if (this.arrows) heads.push(arrowhead(along(head - 0.12), along(head), 6 + width * 2));
      if (turned) rings.push(circle(along(0.62), 1.6 + width));
    }
    return withoutBlanks([
      { d: solid.join(""), stroke, width },
      { d: dotted.join(""), stroke, width, dash: [width * 1.2, width * 2.8] },
      { d: heads.join(""), fill: stroke },
      { d: rings.join(""), fill: "paper", stroke, width },
    ]);
  }

  /** Every edge, as a straight line. */
  hairlines(): string[] {
    return this.picture.edges.map(([from, to]) => segment(this.place(from), this.place(to)));
  }

  /** The more edges, the fainter each. */
  get hairlineOpacity(): number {
    return Math.min(0.45, Math.max(0.04, 12 / Math.sqrt(this.picture.edges.length + 1)));
  }

  /** The edges along a line of nodes. */
  edgesAlong(line: number[]): number[] {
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

  placed = (index: number, shapes: Shape[]): Group => ({ ...this.place(index), shapes });
}

export function selectionRing(label: Label): Shape {
  const side = NODE + 9 + (label.collapse ? 5.5 : 0);
  return {
    d: rectangle({ x: -HALF - 4.5, y: -HALF - 4.5, width: side, height: side }, 11),
    stroke: "accent",
    width: 2.4,
  };
}
