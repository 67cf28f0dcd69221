/** Pieces that have a look of their own, and may cover several squares. */
import { type Drawing, item } from "../api/types";
import { type Point, rectangle, type Shape, withoutBlanks } from "../drawing/shapes";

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

const BESIDE = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** The other squares with the same letter that hang together with this one. */
function joinedTo(drawing: Drawing, cells: string, first: number): number[] {
  const found = new Set([first]);
  for (const point of found) {
    const { x, y } = item(drawing.points, point);
    const beside = BESIDE.flatMap(([across, down]) => pointAt(drawing, x + across, y + down) ?? []);
    for (const other of beside) if (cells[other] === cells[first]) found.add(other);
  }
  return [...found].slice(1);
}

/** Overlapping rectangles that cover just these squares: one for each square, each pair and each block of four. */
function joinedPath(drawing: Drawing, points: number[]): string {
  const squares = points.map((point) => item(drawing.points, point));
  const first = item(squares, 0);
  const has = (x: number, y: number) => points.includes(pointAt(drawing, x, y) ?? -1);
  const parts = squares.flatMap(({ x, y }) =>
    [0, 1].flatMap((across) =>
      [0, 1]
        .filter((down) => has(x + across, y) && has(x, y + down) && has(x + across, y + down))
        .map((down) => ({
          x: 100 * (x - first.x) - 42,
          y: 100 * (y - first.y) - 42,
          width: 84 + 100 * across,
          height: 84 + 100 * down,
        })),
    ),
  );
  return parts.map((part) => rectangle(part, 12)).join("");
}

/** In reading order, the first square with a block's letter that no block has yet is the first of another. */
export function piecesOn(drawing: Drawing, cells: string): PlacedPiece[] {
  const covered = new Set<number>();
  const pieces = drawing.points.flatMap(({ x, y }, first) => {
    const kind = drawing.kinds.find(({ letter }) => letter === cells[first]);
    if (!kind || covered.has(first)) return [];
    const others = kind.joins
      ? joinedTo(drawing, cells, first)
      : kind.covers.flatMap(([across, down]) => pointAt(drawing, x + across, y + down) ?? []);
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
  const body = isHome(drawing, piece) ? "key" : fill;
  const joined = piece.kind.joins ? joinedPath(drawing, piece.points) : "";
  // Filling joined squares over their rims hides the rims between them.
  const shapes = withoutBlanks([
    joined ? { d: joined, stroke, width: 2 * width } : { d: path, fill: body, stroke, width },
    { d: joined, fill: body },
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
