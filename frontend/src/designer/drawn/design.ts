/** A game file whose moves are drawn, as the designer holds it. An edit keeps the fields that it does not touch. */
import type { TONES } from "../../board/pieces";
import type { Side } from "../design";
import type { Editing } from "../useEdits";

export type Grid = "square" | "hexagonal" | "triangular" | "drawn";
export type Direction = "right" | "down-right" | "down" | "down-left" | "left" | "up-left" | "up" | "up-right";
/** A list of rows, or one text with a slash or a new line between them. */
export type Rows = string[] | string;

export const SHAPES = ["disc", "square", "cross", "ring", "peg", "box", "keeper", "car"] as const;

export interface Piece {
  letter: string;
  name: string;
  owner?: Side;
  covers?: Rows;
  shape?: (typeof SHAPES)[number];
  tone?: keyof typeof TONES;
}

export interface DrawnBoard {
  grid?: Grid;
  rows: Rows;
  areas?: Record<string, string[]>;
  chequered?: boolean;
  points?: [name: string, x: number, y: number][];
  lines?: string[][];
}

/** The ways in which a picture applies. */
export interface Turns {
  directions?: Direction[];
  mirrored?: boolean;
}

export interface Move extends Turns {
  name?: string;
  by?: Side;
  before: Rows;
  after: Rows;
  kinds?: string[];
  from?: string;
  to?: string;
  clears?: Direction[];
  compulsory?: boolean;
  again?: boolean;
}

export interface Ending extends Turns {
  when: "no-move" | "pattern" | "count" | "chain";
  result?: "win" | "loss" | "draw";
  player?: Side;
  kind?: string;
  picture?: Rows;
  pieces?: string[];
  within?: string;
  outside?: string;
  at_least?: number;
  at_most?: number;
  joins?: [string, string];
}

export interface DrawnDesign {
  format: number;
  name: string;
  title: string;
  players?: [string, string];
  pieces?: Piece[];
  board: DrawnBoard;
  moves: Move[];
  endings?: Ending[];
}

export type DrawnEditing = Editing<DrawnDesign>;

export const EMPTY = ".";
export const WALL = "#";
export const GAP = "-";
export const ANYTHING = "?";
export const MINE = "m";
export const THEIRS = "t";
export const RUN = "*";

export const MOST = { side: 26, kinds: 16, moves: 40, endings: 8, areas: 12, pictureSide: 12 };
export const SIDES_OF_A_GRID = ["top", "bottom", "left", "right"];
export const PLAYERS: [string, string] = ["Black", "White"];

export const BLANK_GRID: DrawnDesign = {
  format: 1,
  name: "my-game",
  title: "My game",
  players: PLAYERS,
  board: { rows: ["....", "....", "....", "...."] },
  moves: [],
};

export const isDrawn = (document: object): document is DrawnDesign => "moves" in document;

/** Whether it has the outline of a game file with drawn moves. The server checks the rest. */
export function isDrawnDesign(document: object | undefined): document is DrawnDesign {
  const { name, title, board, moves } = (document ?? {}) as Partial<DrawnDesign>;
  return typeof name === "string" && !!title && !!board?.rows && Array.isArray(moves);
}

export const gridOf = ({ board }: DrawnDesign): Grid => board.grid ?? "square";

export function rowsOf(rows: Rows = []): string[] {
  const list = typeof rows === "string" ? rows.replaceAll("…", "...").trim().split(/[/\n]/) : rows;
  return list.map((row) => row.replace(/\s/g, ""));
}

/** The areas that a move or an ending names. */
export const namedAreas = ({ moves, endings = [] }: DrawnDesign): string[] =>
  [
    ...moves.flatMap(({ from, to }) => [from, to]),
    ...endings.flatMap(({ within, outside, joins = [] }) => [within, outside, ...joins]),
  ].filter((name) => name !== undefined);

const sidesOf = (design: DrawnDesign): string[] => (gridOf(design) === "drawn" ? [] : SIDES_OF_A_GRID);

/** The areas that can be painted: those in use, and a new goal. */
export function paintableAreas(design: DrawnDesign): string[] {
  const painted = Object.keys(design.board.areas ?? {});
  const wanted = namedAreas(design).filter((name) => !sidesOf(design).includes(name));
  const names = [...new Set([...painted, ...wanted])];
  const goals = Array.from({ length: MOST.areas }, (_, i) => (i ? `goal ${i + 1}` : "goal"));
  const next = names.length < MOST.areas ? goals.filter((name) => !painted.includes(name)).slice(0, 1) : [];
  return [...new Set([...names, ...next])];
}

export const allAreas = (design: DrawnDesign): string[] => [
  ...new Set([...paintableAreas(design), ...sidesOf(design)]),
];

/** The first steps from a blank board. */
export function nextDrawnStep(design: DrawnDesign): string | undefined {
  const { board, moves, players, pieces, endings } = design;
  if (!moves.length) return "Add a move. Paint the board too, if it starts with pieces or walls.";
  const unpainted = moves.findIndex(({ before, after }) => String(rowsOf(before)) === String(rowsOf(after)));
  if (unpainted >= 0) return `Move ${unpainted + 1} changes nothing yet. Paint its two pictures so that they differ.`;
  if (!pieces?.length) return "Paint a piece, on the board or in a move.";
  const known = [...Object.keys(board.areas ?? {}), ...sidesOf(design)];
  const missing = namedAreas(design).find((name) => !known.includes(name));
  if (missing) return `Paint the area “${missing}” on the board.`;
  return players || endings?.some(({ result = "win" }) => result === "win")
    ? undefined
    : "Add an ending, to say when the puzzle is solved.";
}

/** The server's fault, with its place named as the designer names it: `moves.0.after` is move 1. */
export const faultInWords = (message: string): string =>
  message
    .replace(/^(move|ending|piece)s\.(\d+)[\w.]*:/, (_, noun: string, index: string) => `${noun} ${Number(index) + 1}:`)
    .replace(/^board\.rows[\d.]*:/, "the board:");

/** For one player, who takes over the second's moves and endings. The second's pieces become nobody's. */
export const asPuzzle = (design: DrawnDesign): DrawnDesign => ({
  ...design,
  players: undefined,
  pieces: design.pieces?.map((piece) => (piece.owner === "second" ? { ...piece, owner: undefined } : piece)),
  moves: design.moves.map((move) => ({ ...move, by: undefined, again: undefined })),
  endings: design.endings?.map((ending) => ({ ...ending, player: undefined })),
});
