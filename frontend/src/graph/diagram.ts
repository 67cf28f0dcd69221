/** An imported graph, drawn as a state diagram: cards as large as their text, and labels on the edges. */
import { item, type Label, type Picture } from "../api/types";
import { type CardRow, cardRows, rowShapes, rowsOfText, sizeOfRows } from "../board/cards";
import { type Box, type Point, rectangle, type Shape, textWidth, xy } from "../drawing/shapes";
import { clipped } from "../text/words";
import type { Figure } from "./figure";
import type { DiagramInput } from "./layout";
import type { Size } from "./viewport";

const PADDING = { x: 8, y: 6 };
const LEAST_WIDTH = 32;
/** The room that a group's stack, a start's mark and an "N more" stub take within a card's box. */
const STACK = 5;
const MARK = 9;
const STUB_ROOM = 20;
const LABEL_SIZE = 14;
const MOST_LABEL_ROWS = 3;
const TITLE_SIZE = 13;

function rowsOfCard(picture: Picture, labels: Label[], index: number): CardRow[] {
  const node = item(picture.nodes, index);
  const { caption, outcome } = item(labels, node.label);
  const heading: CardRow = { text: clipped(caption, 22), size: 12, fill: outcome ?? "accent", bold: true };
  return [...cardRows(node.board.lines), ...(caption ? [heading] : [])];
}

function sizeOfCard(picture: Picture, labels: Label[], index: number): Size {
  const { label, more } = item(picture.nodes, index);
  const text = sizeOfRows(rowsOfCard(picture, labels, index));
  const stack = item(labels, label).collapse ? STACK : 0;
  const mark = picture.diagram?.starts.includes(index) ? MARK : 0;
  return {
    width: Math.max(text.width + 2 * PADDING.x, more ? 62 : LEAST_WIDTH) + stack + mark,
    height: Math.max(text.height, 16) + 2 * PADDING.y + stack + (more ? STUB_ROOM : 0),
  };
}

/** Parallel moves have a row each. */
export const rowsOfLabel = (picture: Picture, edge: number): CardRow[] =>
  (picture.diagram?.labels[edge] ?? [])
    .flatMap((label) => rowsOfText(label, MOST_LABEL_ROWS))
    .map((text) => ({ text, size: LABEL_SIZE, fill: "ink" }));

/** What the layout must make room for. */
export function diagramInputOf(picture: Picture, labels: Label[]): DiagramInput {
  const key = (edge: number, from: number, to: number) => JSON.stringify([from, to, picture.diagram?.labels[edge]]);
  const numbers = new Map(picture.edges.map(([from, to], edge) => [key(edge, from, to), edge]));
  return {
    cards: picture.nodes.map((_, index) => sizeOfCard(picture, labels, index)),
    labels: picture.edges.map((_, edge) => sizeOfRows(rowsOfLabel(picture, edge))),
    opposites: picture.edges.map(([from, to], edge) => (from > to ? (numbers.get(key(edge, to, from)) ?? -1) : -1)),
    boxes: (picture.diagram?.boxes ?? []).map(({ nodes, title }) => ({
      nodes,
      titleWidth: Math.ceil(textWidth(title, TITLE_SIZE)) + 1,
    })),
  };
}

/** The boxes round the nodes that the graph's file keeps together, each with its title. */
export function boxShapes({ picture, layout }: Pick<Figure, "picture" | "layout">): Shape[] {
  return (layout.diagram?.boxes ?? []).flatMap((box, index): Shape[] => {
    const d = rectangle(box, 10);
    const text = picture.diagram?.boxes[index]?.title ?? "";
    return [
      { d, fill: "muted", opacity: 0.07 },
      { d, stroke: "line" },
      { text, x: box.x + 8, y: box.y + 16, size: TITLE_SIZE, fill: "muted", bold: true },
    ];
  });
}

/** The triangle that marks a start, with its base centred on a point. */
export const startMark = ({ x, y }: Point): Shape => ({ d: `M${xy(x, y - 6)}l9 6-9 6z`, fill: "accent" });

/** A card about its centre, in the look of a board's frame. */
export function diagramCard(figure: Figure, index: number): Shape[] {
  const { picture, labels } = figure;
  const { board, more } = figure.node(index);
  const { collapse, outcome } = figure.label(index);
  const { width, height } = figure.size(index);
  const stack = collapse ? STACK : 0;
  const face: Box = { x: -width / 2, y: -height / 2, width: width - stack, height: height - stack };
  const frame = (shift = 0) => rectangle({ ...face, x: face.x + shift, y: face.y + shift }, 7);
  const sheets = collapse ? [STACK, STACK / 2] : [];
  const lead = figure.lead(index);
  const isStart = picture.diagram?.starts.includes(index);
  const centre = { x: ((isStart ? MARK : 0) - stack) / 2, y: -(stack + (more ? STUB_ROOM : 0)) / 2 };
  return [
    ...sheets.map((shift): Shape => ({ d: frame(shift), fill: "surface", stroke: "edge" })),
    {
      d: frame(),
      fill: outcome ? `${outcome}-fill` : "surface",
      stroke: outcome ?? (board.mover > 1 ? "edge" : "ink"),
      width: 1.3,
      dash: board.mover === 1 ? [0.8, 2.8] : undefined,
    },
    ...(lead ? [{ d: frame(), fill: lead.colour, opacity: lead.opacity }] : []),
    ...(isStart ? [startMark({ x: face.x + 4, y: centre.y })] : []),
    ...rowShapes(rowsOfCard(picture, labels, index), centre),
  ];
}
