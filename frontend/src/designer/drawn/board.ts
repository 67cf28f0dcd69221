/** The start, as cells to paint, and the edits that change the board's shape. */
import { item } from "../../api/types";
import type { Point } from "../../drawing/shapes";
import { type Direction, type DrawnBoard, type DrawnDesign, EMPTY, GAP, type Grid, rowsOf, WALL } from "./design";

/** A cell of the board or of a picture. Neighbours are 1 apart. */
export interface Cell extends Point {
  row: number;
  column: number;
  mark: string;
  /** In a picture: whether it stands for a run of any length. */
  run?: boolean;
}

export interface BoardCell extends Cell {
  name: string;
}

export const isSixSided = (grid: Grid): boolean => grid === "hexagonal" || grid === "triangular";

export function placeOf(grid: Grid, row: number, column: number): Point {
  if (!isSixSided(grid)) return { x: column, y: row };
  return { x: column + (grid === "hexagonal" ? row : -row) / 2, y: (row * Math.sqrt(3)) / 2 };
}

const nameOf = (rows: string[], row: number, column: number): string =>
  `${String.fromCharCode(97 + column)}${rows.length - row}`;

export function boardCells({ grid = "square", points = [], ...board }: DrawnBoard): BoardCell[] {
  const rows = rowsOf(board.rows);
  const cells = rows.flatMap((marks, row) =>
    [...marks].map((mark, column) => ({
      row,
      column,
      mark,
      name: nameOf(rows, row, column),
      ...placeOf(grid, row, column),
    })),
  );
  if (grid !== "drawn") return cells;
  const gaps = points.flatMap(([, x, y], i) =>
    points.slice(0, i).map((other) => Math.hypot(x - other[1], y - other[2])),
  );
  const least = gaps.reduce((a, b) => Math.min(a, b || a), Infinity);
  return cells.slice(0, points.length).map((cell, i) => {
    const [name, x, y] = item(points, i);
    return { ...cell, name, x: x / least, y: y / least };
  });
}

/** With other rows. Points are named from the bottom, so areas are renamed to stay on their cells. */
function withRows(board: DrawnBoard, rows: string[]): DrawnBoard {
  const old = boardCells(board);
  const points = boardCells({ ...board, rows }).filter(({ mark }) => mark !== WALL && mark !== GAP);
  function renamed(name: string): string[] {
    const cell = old.find((each) => each.name === name);
    return points.filter(({ row, column }) => row === cell?.row && column === cell.column).map((each) => each.name);
  }
  const areas = Object.entries(board.areas ?? {}).map(([area, names]) => [area, names.flatMap(renamed)] as const);
  return { ...board, rows, areas: Object.fromEntries(areas) };
}

/** Paints the cells, or empties them if they all have that mark already. */
export function paintBoard(board: DrawnBoard, cells: Cell[], mark: string): DrawnBoard {
  const paint = cells.every((cell) => cell.mark === mark) ? EMPTY : mark;
  const isPainted = (row: number, column: number) => cells.some((cell) => cell.row === row && cell.column === column);
  const rows = rowsOf(board.rows).map((marks, row) =>
    [...marks].map((old, column) => (isPainted(row, column) ? paint : old)).join(""),
  );
  return withRows(board, rows);
}

/** Adds the cells to an area, or takes them out if they are all in it already. */
export function paintArea(board: DrawnBoard, cells: BoardCell[], area: string): DrawnBoard {
  const old = new Map(Object.entries(board.areas ?? {})).get(area) ?? [];
  const names = cells.filter(({ mark }) => mark !== WALL && mark !== GAP).map(({ name }) => name);
  const erases = names.every((name) => old.includes(name));
  const now = erases ? old.filter((name) => !names.includes(name)) : [...new Set([...old, ...names])];
  return { ...board, areas: { ...board.areas, [area]: now } };
}

export function sizeOf(board: DrawnBoard): { width: number; height: number } {
  const rows = rowsOf(board.rows);
  return { width: Math.max(...rows.map((row) => row.length)), height: rows.length };
}

/** It grows and shrinks at the right and the bottom. A triangle's width follows from its height. */
export function resizeBoard(board: DrawnBoard, width: number, height: number): DrawnBoard {
  const old = rowsOf(board.rows);
  const keepsWidth = width === sizeOf(board).width;
  const rows = Array.from({ length: height }, (_, row) => {
    const length = board.grid === "triangular" ? row + 1 : keepsWidth ? (old[row]?.length ?? width) : width;
    return (old[row] ?? "").padEnd(length, EMPTY).slice(0, length);
  });
  return withRows(board, rows);
}

const SLANTED: Partial<Record<Direction, Direction>> = { up: "up-left", down: "down-right" };

/** On another grid. A six-sided one has no up or down, so those directions slant. */
export function withGrid(design: DrawnDesign, grid: Grid): DrawnDesign {
  const { width, height } = sizeOf(design.board);
  let board: DrawnBoard = { ...design.board, grid: grid === "square" ? undefined : grid, chequered: undefined };
  if (grid === "triangular") board = resizeBoard(board, width, height);
  else if (design.board.grid === "triangular")
    board = withRows(
      board,
      rowsOf(board.rows).map((row) => row.padEnd(width, EMPTY)),
    );
  const fitted = (directions?: Direction[]) =>
    directions && isSixSided(grid) ? [...new Set(directions.map((each) => SLANTED[each] ?? each))] : directions;
  return {
    ...design,
    board,
    moves: design.moves.map((move) => ({ ...move, directions: fitted(move.directions), clears: fitted(move.clears) })),
    endings: design.endings?.map((ending) => ({ ...ending, directions: fitted(ending.directions) })),
  };
}
