/** How the selected line, the node under the pointer and glowing nodes stand out from the rest. */
import { item } from "../api/types";
import { type Point, rectangle, type Shape } from "../drawing/shapes";
import { straightLabels } from "./edgeLabels";
import { edgeShapes } from "./edges";
import type { Figure } from "./figure";
import { NODE } from "./layout";
import { selectionRing } from "./nodes";
import type { Painter } from "./painter";

/** The selected node is never drawn smaller than this. */
const READABLE_SCALE = 0.8;

/** A figure as it stands in one frame of the canvas. */
export interface HighlightedFigure {
  figure: Figure;
  scale: number;
  /** Where each node is, in the picture's units and on the screen. */
  places: Point[];
  centres: Point[];
  hovered?: number;
  glowing: Set<number>;
}

function halos({ figure, places, glowing }: HighlightedFigure): Shape[] {
  const { nodes } = figure.picture;
  function halo(node: number): string {
    const { x, y } = item(places, node);
    const { width, height } = figure.size(node);
    return rectangle({ x: x - width / 2 - 9, y: y - height / 2 - 9, width: width + 21, height: height + 21 }, 14);
  }
  if (glowing.size) {
    return [...glowing].filter((node) => node < nodes.length).map((node) => ({ d: halo(node), fill: "lit" }));
  }
  if (figure.layout.kind !== "bands") return [];
  // Bands have no hulls to show what is in an open group.
  const members = nodes.flatMap(({ cluster }, node) => (cluster < 0 ? [] : [node]));
  if (members.length >= nodes.length / 2) return [];
  return members.map((node) => ({ d: halo(node), fill: "accent-soft", opacity: 0.5 }));
}

/** What goes under the nodes: halos, the edges of the node in hand, and the selected line. */
export function highlightShapes(highlighted: HighlightedFigure): Shape[] {
  const { figure, scale, places, hovered } = highlighted;
  const ends = [hovered, figure.layout.kind === "bands" ? figure.selected : undefined];
  const touching = figure.edgesWhere((from, to) => ends.includes(from) || ends.includes(to));
  const weight = Math.max(1, 0.8 / scale);
  return [
    ...halos(highlighted),
    ...edgeShapes(figure, { edges: touching, places, stroke: "ink", width: 1.3 * weight }),
    ...edgeShapes(figure, { edges: figure.selectedEdges(), places, stroke: "accent", width: 2.4 * weight }),
  ];
}

/** The labels on the edges of the node in hand, large enough to read, where the layout has no room for them all. */
export function labelsInHand({ figure, scale, hovered }: HighlightedFigure): Shape[] {
  const near = hovered ?? figure.selected;
  if (near === undefined || !figure.picture.diagram || figure.layout.diagram) return [];
  const edges = figure.edgesWhere((from, to) => from === near || to === near);
  return straightLabels(figure, edges, { near, sparing: true, scale: Math.max(1, READABLE_SCALE / scale) });
}

/** Paint the selected line and the node under the pointer over the rest, large enough to read. */
export function paintEnlargedNodes(painter: Painter, { figure, scale, centres, hovered }: HighlightedFigure): void {
  const { selected } = figure;
  const { line } = figure.picture;
  const { width, height } = painter.size;
  const inBands = figure.layout.kind === "bands";
  if (inBands && line.length <= 10 && scale < 0.5) {
    for (const node of line.slice(0, -1)) painter.node(figure, node, item(centres, node), Math.min(0.5, height / 1100));
  }
  if (selected !== undefined) {
    const centre = item(centres, selected);
    const enlarged = inBands || scale < 0.4 ? Math.max(scale, READABLE_SCALE) : scale;
    painter.shapes([selectionRing(figure, selected)], { ...centre, scale: enlarged });
    painter.node(figure, selected, centre, enlarged);
  }
  if (hovered !== undefined && hovered !== selected && scale < 0.6) {
    const { x, y } = item(centres, hovered);
    const inside = (at: number, room: number) => Math.min(Math.max(at, NODE * 0.6), room - NODE);
    painter.node(figure, hovered, { x: inside(x, width), y: inside(y, height) }, 1);
  }
}
