/** A space as its map has it: numbered points, and the links between them. */
import { item, type Schemas } from "../api/types";
import type { Point } from "../drawing/shapes";

function runningSums(differences: number[]): Int32Array {
  let sum = 0;
  return new Int32Array(differences).map((difference) => (sum += difference));
}

export class MapGraph {
  readonly x: Int32Array;
  readonly y: Int32Array;
  readonly sources: Int32Array;
  readonly targets: Int32Array;
  /** The first so many links can be followed both ways. */
  readonly twoWay: number;
  /** The start, and then best play from it. */
  readonly line: number[];
  readonly solves: boolean;
  readonly boardsInAPage: number;
  readonly colourings: Schemas["Colouring"][];

  constructor(reply: Schemas["MapReply"]) {
    this.x = runningSums(reply.x);
    this.y = runningSums(reply.y);
    this.sources = runningSums(reply.sources);
    this.targets = runningSums(reply.targets);
    this.twoWay = reply.two_way;
    this.line = reply.line;
    this.solves = reply.solves;
    this.boardsInAPage = reply.boards_in_a_page;
    this.colourings = reply.colourings;
  }

  get size(): number {
    return this.x.length;
  }

  place(point: number): Point {
    return { x: item(this.x, point), y: item(this.y, point) };
  }

  centreOf(points: number[]): Point {
    const mean = (values: Int32Array) => points.reduce((sum, point) => sum + item(values, point), 0) / points.length;
    return { x: mean(this.x), y: mean(this.y) };
  }

  forEachLink(visit: (source: number, target: number, link: number) => void): void {
    const { sources, targets } = this;
    for (let link = 0; link < sources.length; link++) visit(sources[link] ?? 0, targets[link] ?? 0, link);
  }

  /** The points that are a move away, in either direction. */
  neighbours(point: number): number[] {
    const found: number[] = [];
    this.forEachLink((source, target) => {
      if (source === point) found.push(target);
      else if (target === point) found.push(source);
    });
    return found;
  }

  /** The nearest of the points that are `allowed`, if one is within `reach`. */
  nearest(to: Point, reach: number, allowed: (point: number) => boolean): number | undefined {
    const { x, y } = this;
    let best: number | undefined;
    let least = reach * reach;
    for (let point = 0; point < x.length; point++) {
      const square = ((x[point] ?? 0) - to.x) ** 2 + ((y[point] ?? 0) - to.y) ** 2;
      if (square < least && allowed(point)) {
        least = square;
        best = point;
      }
    }
    return best;
  }
}
