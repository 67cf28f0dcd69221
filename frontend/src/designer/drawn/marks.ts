/** How the cells of the board and of pictures look, and what they are called. */
import { TONES } from "../../board/pieces";
import {
  type Box,
  circle,
  type Colour,
  cross,
  type Point,
  polyline,
  rectangle,
  segment,
  type Shape,
} from "../../drawing/shapes";
import { type Cell, isSixSided } from "./board";
import { ANYTHING, type DrawnDesign, EMPTY, GAP, gridOf, MINE, type Piece, RUN, THEIRS, WALL } from "./design";
import { offeredPieces, pieceName } from "./pieces";

/** The distance between neighbouring cells, as drawn. */
export const STEP = 40;

export const centreOf = ({ x, y }: Point): Point => ({ x: x * STEP, y: y * STEP });

export function boxOf(cells: Point[]): Box {
  const xs = cells.map(({ x }) => x * STEP);
  const ys = cells.map(({ y }) => y * STEP);
  const margin = STEP * 0.62;
  const x = Math.min(...xs) - margin;
  const y = Math.min(...ys) - margin;
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

export function markName(design: DrawnDesign, mark: string): string {
  const names: Record<string, string> = {
    [EMPTY]: "empty",
    [WALL]: "wall",
    [GAP]: "off the board",
    [ANYTHING]: "anything",
    [MINE]: "my piece",
    [THEIRS]: "their piece",
    [RUN]: "run of any length",
  };
  const piece = offeredPieces(design).find(({ letter }) => letter === mark);
  return piece ? pieceName(design, piece) : (names[mark] ?? mark);
}

const square = ({ x, y }: Point, side: number, corner: number): string =>
  rectangle({ x: x - side / 2, y: y - side / 2, width: side, height: side }, corner);

/** A cell's outline, as a part of its full size. */
export function tile(design: DrawnDesign, centre: Point, part = 1): string {
  const grid = gridOf(design);
  if (grid === "drawn") return circle(centre, STEP * 0.46 * part);
  if (!isSixSided(grid)) return square(centre, STEP * part, 2);
  const radius = (STEP * part) / Math.sqrt(3);
  const corners = [0, 1, 2, 3, 4, 5].map((sixths) => ({
    x: centre.x + radius * Math.sin((sixths * Math.PI) / 3),
    y: centre.y + radius * Math.cos((sixths * Math.PI) / 3),
  }));
  return `${polyline(corners)}z`;
}

const lettered = (text: string, { x, y }: Point, fill: Colour, size = 14): Shape => ({
  text,
  x,
  y: y + size * 0.36,
  size,
  fill,
  anchor: "middle",
  bold: true,
});

export const toneOf = ({ tone, owner }: Piece) => tone ?? (owner === "first" ? "dark" : owner ? "light" : "tinted");

/** Plainer than in play, to leave room for the letter that pictures know it by. */
function pieceShapes(piece: Piece, centre: Point): Shape[] {
  const [fill, stroke, ink] = TONES[toneOf(piece)];
  const shape = piece.covers || piece.shape === "box" || piece.shape === "car" ? "square" : piece.shape;
  if (shape === "cross") return [{ d: cross(centre, 10), stroke, width: 4 }];
  if (shape === "ring") return [{ d: circle(centre, 12), stroke, width: 4 }];
  const d = shape === "square" ? square(centre, 27, 4) : circle(centre, 14);
  return [{ d, fill, stroke, width: 1.5 }, lettered(piece.letter, centre, ink)];
}

function markShapes(pieces: Piece[], mark: string, centre: Point): Shape[] {
  const piece = pieces.find(({ letter }) => letter === mark);
  if (piece) return pieceShapes(piece, centre);
  if (mark === MINE) return [{ d: circle(centre, 14), fill: "accent" }, lettered(mark, centre, "surface")];
  if (mark === THEIRS)
    return [
      { d: circle(centre, 13), fill: "second-fill", stroke: "second", width: 2 },
      lettered(mark, centre, "second"),
    ];
  return [EMPTY, WALL, GAP].includes(mark) ? [] : [lettered(mark, centre, "muted", 20)];
}

/** A run has a double rim, and three dots. */
function runShapes(design: DrawnDesign, centre: Point): Shape[] {
  const dots = [-7, 0, 7].map((shift) => circle({ x: centre.x + shift, y: centre.y + 12 }, 2.6));
  return [
    { d: tile(design, centre, 0.88), stroke: "accent", width: 2, dash: [4, 4] },
    { d: dots.join(""), fill: "accent", stroke: "surface", width: 1 },
  ];
}

/** `between` goes over the cells and under the pieces. */
export function cellShapes(design: DrawnDesign, cells: Cell[], between: Shape[] = []): Shape[] {
  const pieces = offeredPieces(design);
  const tiles = cells.map((cell): Shape => {
    const d = tile(design, centreOf(cell));
    if (cell.mark === GAP || cell.mark === ANYTHING) return { d, stroke: "edge", width: 0.8, dash: [1.5, 4] };
    return { d, fill: cell.mark === WALL ? "edge" : "surface", stroke: "edge", width: 0.8 };
  });
  return [
    ...tiles,
    ...between,
    ...cells.flatMap((cell) => markShapes(pieces, cell.mark, centreOf(cell))),
    ...cells.flatMap((cell) => (cell.run ? runShapes(design, centreOf(cell)) : [])),
  ];
}

const AREA_COLOURS: Colour[] = ["key", "second", "first", "bad", "lit-rim", "accent"];

/** The tint of the area numbered `index`, on these cells. */
export function areaShapes(design: DrawnDesign, cells: Point[], index: number): Shape[] {
  const colour = AREA_COLOURS[index % AREA_COLOURS.length];
  const d = cells.map((cell) => tile(design, centreOf(cell), 0.9 - 0.08 * (index % 3))).join("");
  return [
    { d, fill: colour, opacity: 0.2 },
    { d, stroke: colour, width: 1.4 },
  ];
}

export const linkShape = (from: Point, to: Point): Shape => ({
  d: segment(centreOf(from), centreOf(to)),
  stroke: "edge",
  width: 2,
});
