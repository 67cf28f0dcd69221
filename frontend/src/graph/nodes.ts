/** The shapes that draw a node, about its centre. */
import { item, type Label } from "../api/types";
import { boardShapes, SIDE } from "../board/shapes";
import { type Box, rectangle, type Shape, textWidth } from "../drawing/shapes";
import { capital, clipped, number, percent } from "../text/words";
import type { Figure } from "./figure";
import { NODE } from "./layout";

const HALF = NODE / 2;

/** The button under a node that shows the children which were left out. */
export const STUB: Box = { x: -25, y: HALF + 12, width: 50, height: 17 };

const cache = new WeakMap<Figure, Shape[][]>();

const stubShapes = (more: number): Shape[] => [
  { d: `M0 ${HALF}V${STUB.y}`, stroke: "edge", width: 1.2 },
  { d: rectangle(STUB, 8.5), fill: "surface", stroke: "line" },
  { text: `${number(more)} more`, x: 0, y: STUB.y + 12, size: 10, fill: "muted", anchor: "middle" },
];

/** Under a board: its chance of an offence if that is shown, or else its label's caption. */
function captionShapes(figure: Figure, index: number): Shape[] {
  const label = figure.label(index);
  const lead = figure.lead(index);
  const top = HALF + (label.collapse ? 12 : 7);
  const style = { y: top + 10, anchor: "middle", bold: true } as const;
  const backing = (middle: number, width: number): Shape => ({
    d: rectangle({ x: middle - width / 2, y: top, width, height: 12 }, 5),
    fill: "paper",
    opacity: 0.85,
  });
  if (lead) {
    const text = `${capital(item(figure.drawing.pieces, lead.player).player)} ${percent(lead.chance)}`;
    return [backing(0, textWidth(text, 10.5)), { text, x: 0, size: 10.5, fill: lead.colour, ...style }];
  }
  if (!label.caption) return [];
  const text = clipped(label.caption, 15);
  const size = Math.max(8.5, Math.min(13, (NODE * 1.2) / textWidth(label.caption, 1)));
  const caption: Shape = { text, x: 1, size, fill: label.outcome ?? "muted", ...style };
  const inHull = figure.node(index).cluster >= 0;
  return inHull ? [caption] : [backing(1, textWidth(text, size) * 0.95), caption];
}

function drawNode(figure: Figure, index: number): Shape[] {
  const { board, marks, more } = figure.node(index);
  const look = { label: figure.label(index), marks, tint: figure.lead(index) };
  const shapes: Shape[] = [
    { x: -HALF, y: -HALF, scale: NODE / SIDE, shapes: boardShapes(figure.drawing, board, look) },
    ...(more ? stubShapes(more) : captionShapes(figure, index)),
  ];
  // Where edges run both ways, nothing else shows which end play starts from.
  if (index === 0 && figure.arrows && figure.layout.kind === "dot") {
    shapes.push({ text: "from here", x: 0, y: -HALF - 9, size: 13, fill: "accent", anchor: "middle", bold: true });
  }
  return shapes;
}

/** A node's board, and then its caption or stub. They are made once for each figure. */
export function nodeShapes(figure: Figure, index: number): Shape[] {
  const drawn = cache.get(figure) ?? [];
  cache.set(figure, drawn);
  drawn[index] ??= drawNode(figure, index);
  return drawn[index];
}

export function selectionRing(label: Label): Shape {
  const side = NODE + 9 + (label.collapse ? 5.5 : 0);
  return {
    d: rectangle({ x: -HALF - 4.5, y: -HALF - 4.5, width: side, height: side }, 11),
    stroke: "accent",
    width: 2.4,
  };
}
