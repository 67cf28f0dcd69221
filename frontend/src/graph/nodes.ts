/** The shapes that draw a node, about its centre. */
import { item } from "../api/types";
import { boardShapes, SIDE } from "../board/shapes";
import { type Box, rectangle, type Shape, textWidth } from "../drawing/shapes";
import { capital, clipped, number, percent } from "../text/words";
import { diagramCard } from "./diagram";
import type { Figure } from "./figure";
import { NODE } from "./layout";

const HALF = NODE / 2;
/** As a picture shrinks, a caption grows to stay `pixels` high, as far as the room between two boards allows. */
const CAPTION = { least: 8.5, usual: 13, most: 23, pixels: 10, room: NODE * 1.38 };

/** By figure, then by the size that captions would like to be, then by node. */
const cache = new WeakMap<Figure, Shape[][][]>();

/** The button that shows the children which were left out: under a board, or at the foot of a diagram's card. */
export function stubOf(figure: Figure, index: number): Box {
  const { height } = figure.size(index);
  const stack = figure.label(index).collapse ? 5 : 0;
  return { x: -25, y: height / 2 + (figure.layout.diagram ? -22 - stack : 12), width: 50, height: 17 };
}

function stubShapes(figure: Figure, index: number): Shape[] {
  const stub = stubOf(figure, index);
  const text = `${number(figure.node(index).more)} more`;
  return [
    ...(figure.layout.diagram ? [] : [{ d: `M0 ${HALF}V${stub.y}`, stroke: "edge", width: 1.2 } as const]),
    { d: rectangle(stub, 8.5), fill: "surface", stroke: "line" },
    { text, x: 0, y: stub.y + 12, size: 10, fill: "muted", anchor: "middle" },
  ];
}

/** Under a board: its chance of an offence if that is shown, or else its label's caption. */
function captionShapes(figure: Figure, index: number, wanted: number): Shape[] {
  const label = figure.label(index);
  const lead = figure.lead(index);
  const words = lead
    ? `${capital(item(figure.drawing.pieces, lead.player).player)} ${percent(lead.chance)}`
    : !figure.layout.diagram && label.caption;
  if (!words) return [];
  const text = lead ? words : clipped(words, 15);
  const size = Math.max(CAPTION.least, Math.min(wanted, CAPTION.room / textWidth(text, 1)));
  const top = figure.size(index).height / 2 + (label.collapse ? 8 : 4);
  const fill = lead?.colour ?? label.outcome ?? "muted";
  const caption: Shape = { text, x: 1, y: top + 2 + size * 0.74, size, fill, anchor: "middle", bold: true };
  if (!lead && figure.node(index).cluster >= 0) return [caption];
  const width = textWidth(text, size) * 0.95;
  return [
    { d: rectangle({ x: 1 - width / 2, y: top, width, height: 4 + size * 0.74 }, 5), fill: "paper", opacity: 0.85 },
    caption,
  ];
}

function drawNode(figure: Figure, index: number, captionSize: number): Shape[] {
  const { board, marks, more } = figure.node(index);
  const below = more ? stubShapes(figure, index) : captionShapes(figure, index, captionSize);
  if (figure.layout.diagram) return [...diagramCard(figure, index), ...below];
  const look = { label: figure.label(index), marks, tint: figure.lead(index) };
  const shapes: Shape[] = [
    { x: -HALF, y: -HALF, scale: NODE / SIDE, shapes: boardShapes(figure.drawing, board, look) },
    ...below,
  ];
  // Where edges run both ways, nothing else shows which end play starts from.
  if (index === 0 && figure.arrows && figure.layout.kind === "dot") {
    shapes.push({ text: "from here", x: 0, y: -HALF - 9, size: 13, fill: "accent", anchor: "middle", bold: true });
  }
  return shapes;
}

/** A node's board, and then its caption or stub, to be drawn at a scale. A figure makes them once for a few scales. */
export function nodeShapes(figure: Figure, index: number, scale = 1): Shape[] {
  if (figure.style) return figure.style.nodeShapes(index);
  const steps = Math.ceil((Math.min(CAPTION.pixels / scale, CAPTION.most) - CAPTION.usual) / 5);
  const captionSize = CAPTION.usual + 5 * Math.max(steps, 0);
  const bySize = cache.get(figure) ?? [];
  cache.set(figure, bySize);
  const drawn = (bySize[captionSize] ??= []);
  drawn[index] ??= drawNode(figure, index, captionSize);
  return drawn[index];
}

export function selectionRing(figure: Figure, index: number): Shape {
  const { width, height } = figure.size(index);
  // A board's stack lies outside its box.
  const extra = 9 + (figure.label(index).collapse && !figure.layout.diagram ? 5.5 : 0);
  return {
    d: rectangle({ x: -width / 2 - 4.5, y: -height / 2 - 4.5, width: width + extra, height: height + extra }, 11),
    stroke: "accent",
    width: 2.4,
  };
}
