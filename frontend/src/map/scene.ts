/** All that a map shows, wherever the camera is: a view of a space, in one colouring. */
import { type Drawing, item, type Label, type Schemas } from "../api/types";
import type { Box, Colour, Point } from "../drawing/shapes";
import { fitBounds, type Size, type Viewport } from "../graph/viewport";
import type { MapGraph } from "./graph";

/** In place of a point's disc. */
const SHOWN = -1;
const OUTSIDE = -3;
/** How many of each `colours.css` has. */
const CATEGORIES = 12;
const SHADES = 24;
const MOST_DOORS = 4000;

/** What can be pointed at or selected. */
export interface MapTarget {
  kind: "point" | "disc";
  index: number;
}

export const sameTarget = (a?: MapTarget, b?: MapTarget): boolean => a?.kind === b?.kind && a?.index === b?.index;

/** A group of the view. */
export interface Disc {
  group: Schemas["MapDisc"];
  label: Label;
  /** Its root, or for a merged node, the centre of its positions. */
  centre: Point;
  positions: number;
  colour: Colour;
}

/** The links between a merged node and another node of the view. */
export interface Doors {
  ends: [MapTarget, MapTarget];
  count: number;
  onLine: boolean;
  /** Whether every move leads from the first end to the second. */
  oneWay: boolean;
}

export type MapColours = Schemas["MapColours"] & Schemas["Colouring"];

export function colourOf({ kind, values }: MapColours, code: number): Colour {
  if (code < 0) return "line";
  if (kind === "winners") return code ? "second" : "first";
  if (kind === "categories") return `category-${code % CATEGORIES}`;
  return `shade-${Math.round((code * (SHADES - 1)) / Math.max(values.length - 1, 1))}`;
}

/** The points that have each code below `count`. */
function pointsOf(codes: number[], count: number): number[][] {
  const found = Array.from({ length: count }, (): number[] => []);
  if (count) codes.forEach((code, point) => code >= 0 && found[code]?.push(point));
  return found;
}

export class MapScene {
  /** Of the group zoomed into, or else of the whole map. */
  readonly bounds: Box;
  readonly positions: number;
  readonly discs: Disc[];
  readonly doors: Doors[];
  /** The words for each colour that has a part of the map to itself. */
  readonly captions: { text: string; centre: Point }[];
  /** The points that the view shows as themselves. */
  private readonly shown: Uint8Array;

  constructor(
    readonly of: { drawing: Drawing; labels: Label[] },
    readonly graph: MapGraph,
    readonly view: Schemas["MapView"],
    readonly colours: MapColours,
    readonly showsLine: boolean,
  ) {
    const x = graph.x.filter((_, point) => this.contains(point)).sort();
    const y = graph.y.filter((_, point) => this.contains(point)).sort();
    const span = (sorted: Int32Array) => Math.max(item(sorted, sorted.length - 1) - item(sorted, 0), 1);
    this.bounds = { x: item(x, 0), y: item(y, 0), width: span(x), height: span(y) };
    this.positions = x.length;
    this.shown = new Uint8Array(graph.size).map((_, point) => Number(view.holders[point] === SHOWN));
    for (const { point } of view.discs) if (point !== null) this.shown[point] = 1;
    this.discs = this.measureDiscs();
    this.doors = view.discs.some(({ point }) => point === null) ? this.countDoors() : [];
    const captions = colours.captions ?? [];
    this.captions = pointsOf(colours.codes, captions.length)
      .map((points, code) => ({ text: item(captions, code), points }))
      .filter(({ text }) => text)
      .sort((a, b) => b.points.length - a.points.length)
      .map(({ text, points }) => ({ text, centre: graph.centreOf(points) }));
  }

  contains(point: number): boolean {
    return this.view.holders[point] !== OUTSIDE;
  }

  shows(point: number): boolean {
    return this.shown[point] === 1;
  }

  /** Whether a merged node holds the point. */
  isMerged(point: number): boolean {
    const disc = this.view.holders[point] ?? SHOWN;
    return disc >= 0 && this.view.discs[disc]?.point === null;
  }

  colour(point: number): Colour {
    return colourOf(this.colours, this.colours.codes[point] ?? -1);
  }

  /** A point, or the disc that it is the root of. */
  targetOf(point: number): MapTarget {
    const disc = item(this.view.holders, point);
    return this.view.discs[disc]?.point === point ? { kind: "disc", index: disc } : { kind: "point", index: point };
  }

  /** The whole of it, with room at the edges for a board or a caption. */
  fit({ width, height }: Size): Viewport {
    const margin = Math.min(width, height) * (this.positions <= 100 || this.discs.length ? 0.08 : 0.04);
    const view = fitBounds(this.bounds, { width: width - 2 * margin, height: height - 2 * margin });
    return { ...view, x: view.x + margin, y: view.y + margin };
  }

  /** What stands for a point from afar: the merged node that holds it, or else its own target. */
  holderOf(point: number): MapTarget {
    return this.isMerged(point) ? { kind: "disc", index: item(this.view.holders, point) } : this.targetOf(point);
  }

  private measureDiscs(): Disc[] {
    const members = pointsOf(this.view.holders, this.view.discs.length);
    return this.view.discs.map((group, index) => {
      const points = item(members, index);
      const codes = Int32Array.from(points, (point) => item(this.colours.codes, point)).sort();
      const code = group.point === null ? item(codes, codes.length >> 1) : item(this.colours.codes, group.point);
      return {
        group,
        label: item(this.of.labels, group.label),
        centre: group.point === null ? this.graph.centreOf(points) : this.graph.place(group.point),
        positions: points.length,
        colour: code < 0 ? "edge" : colourOf(this.colours, code),
      };
    });
  }

  private countDoors(): Doors[] {
    const { graph, discs, view } = this;
    // The view's nodes are numbered with the discs first.
    const nodeOf = (point: number) => {
      const disc = view.holders[point] ?? OUTSIDE;
      return disc === SHOWN ? discs.length + point : disc;
    };
    const targetOf = (node: number): MapTarget =>
      node < discs.length ? { kind: "disc", index: node } : { kind: "point", index: node - discs.length };
    const pairOf = (a: number, b: number) => Math.min(a, b) * (discs.length + graph.size) + Math.max(a, b);
    const found = new Map<number, Doors>();
    graph.forEachLink((source, target, link) => {
      const one = nodeOf(source);
      const other = nodeOf(target);
      if (one === other || one < 0 || other < 0 || !(this.isMerged(source) || this.isMerged(target))) return;
      const doors = found.get(pairOf(one, other)) ?? {
        ends: [targetOf(one), targetOf(other)],
        count: 0,
        onLine: false,
        oneWay: true,
      };
      doors.count++;
      doors.oneWay &&= link >= graph.twoWay && sameTarget(doors.ends[0], targetOf(one));
      found.set(pairOf(one, other), doors);
    });
    if (this.showsLine) {
      graph.line.slice(1).forEach((point, ply) => {
        const doors = found.get(pairOf(nodeOf(item(graph.line, ply)), nodeOf(point)));
        if (doors) doors.onLine = true;
      });
    }
    return [...found.values()].sort((a, b) => b.count - a.count).slice(0, MOST_DOORS);
  }
}
