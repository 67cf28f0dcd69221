/** Pieces that have a look of their own, and may cover several squares. */
import type { Drawing } from "../api/types";
import { type Point, type Shape, withoutBlanks } from "../drawing/shapes";

type Kind = Drawing["kinds"][number];

export interface PlacedPiece {
  kind: Kind;
  /** Those that it covers. It is drawn from the first. */
  points: number[];
}

/** The fill, the rim, and the colour of what is drawn on it. */
export const TONES = {
  dark: ["dark-piece", "piece-rim", "light-piece"],
  light: ["light-piece", "piece-rim", "dark-piece"],
  tinted: ["first-fill", "first", "ink"],
  red: ["red-piece", "dark-piece", "dark-piece"],
  brown: ["brown-piece", "dark-piece", "dark-piece"],
} as const;

const pointNumbers = new WeakMap<Drawing, Map<string, number>>();

function pointAt(drawing: Drawing, x: number, y: number): number | undefined {
  const numbers = pointNumbers.get(drawing) ?? new Map(drawing.points.map((each, i) => [`${each.x} ${each.y}`, i]));
  pointNumbers.set(drawing, numbers);
  return numbers.get(`${x} ${y}`);
}

/** In reading order, the first square with a block's letter that no block has yet is the first of another. */
export function piecesOn(drawing: Drawing, cells: string): PlacedPiece[] {
  const covered = new Set<number>();
  const pieces = drawing.points.flatMap(({ x, y }, first) => {
    const kind = drawing.kinds.find(({ letter }) => letter === cells[first]);
    if (!kind || covered.has(first)) return [];
    const others = kind.covers.flatMap(([across, down]) => pointAt(drawing, x + across, y + down) ?? []);
    for (const point of others) covered.add(point);
    return [{ kind, points: [first, ...others] }];
  });
  // A later kind is drawn over an earlier one.
  return pieces.sort((a, b) => drawing.kinds.indexOf(a.kind) - drawing.kinds.indexOf(b.kind));
}

/** A piece that would hide its own goal in a puzzle shows it by turning green. */
const isHome = ({ goals, players }: Drawing, { kind, points }: PlacedPiece): boolean =>
  players < 2 &&
  kind.tone !== "red" &&
  goals.some((goal) => goal.letters === kind.letter && points.every((point) => goal.points.includes(point)));

export function kindShapes(drawing: Drawing, piece: PlacedPiece, { x, y }: Point, cell: number): Shape {
  const { path, detail, text, tone } = piece.kind;
  const [fill, stroke, ink] = TONES[tone];
  const size = text.length > 2 ? 46 : 54;
  const words: Shape[] = text ? [{ text, x: 0, y: size * 0.36, size, fill: ink, anchor: "middle", bold: true }] : [];
  // The rim is what shows a light piece on a small board, so it does not shrink with the cells.
  const width = Math.min(110 / cell, drawing.style === "squares" ? 5 : 7.5);
  const shapes = withoutBlanks([
    { d: path, fill: isHome(drawing, piece) ? "key" : fill, stroke, width },
    { d: detail, stroke: ink, width: 4, opacity: 0.6 },
    ...words,
  ]);
  return { x, y, scale: cell / 100, shapes };
}

/** The outline of a piece that has been chosen. */
export const selectionShapes = ({ kind }: PlacedPiece, { x, y }: Point, cell: number): Shape => ({
  x,
  y,
  scale: cell / 100,
  shapes: [{ d: kind.path, stroke: "accent", width: 9 }],
});
