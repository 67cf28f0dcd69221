/** Which move a drag, an arrow key or a few clicks mean. */
import type { ReactNode } from "react";
import { type Board, type Drawing, item } from "../api/types";
import type { Point, Shape } from "../drawing/shapes";

export interface BoardMove {
  source: number;
  target: number;
  taken: number;
  also_taken: number;
  /** After the move. */
  board: Board;
}

/** What a way of choosing moves puts on and around the board. */
export interface Choosing<M> {
  /** The moves that are still open. */
  moves: M[];
  /** Those of them that no click on the board makes. */
  listed: M[];
  buttons: ReactNode;
  shapes: Shape[];
  /** The points to light up. */
  lit: number[];
  /** The board to show in place of the position, during a drag. */
  preview?: Board;
  prompt?: string;
  taking?: boolean;
}

export const slides = ({ source, target }: BoardMove): boolean => source >= 0 && target >= 0;

function travel(points: Point[], { source, target }: BoardMove): Point {
  const from = item(points, source);
  const to = item(points, target);
  return { x: to.x - from.x, y: to.y - from.y };
}

/** Of one piece's moves, the one that ends nearest to where it is dragged. None if its own place is nearer. */
export function draggedMove<M extends BoardMove>(points: Point[], moves: M[], drag: Point): M | undefined {
  const miss = ({ x, y }: Point) => Math.hypot(x - drag.x, y - drag.y);
  const best = moves.toSorted((a, b) => miss(travel(points, a)) - miss(travel(points, b)))[0];
  return best && miss(travel(points, best)) < miss({ x: 0, y: 0 }) ? best : undefined;
}

/** The moves that go straight in this direction, the shortest first. */
export function movesTowards<M extends BoardMove>(points: Point[], moves: M[], [across, down]: [number, number]): M[] {
  const ahead = (move: M) => travel(points, move).x * across + travel(points, move).y * down;
  const aside = (move: M) => travel(points, move).x * down - travel(points, move).y * across;
  return moves
    .filter((move) => slides(move) && ahead(move) > 0 && Math.abs(aside(move)) < 0.01)
    .sort((a, b) => ahead(a) - ahead(b));
}

/** The points that a move fills, or if there are none, those that it changes. */
function footprint(before: Board, { board: after }: BoardMove): number[] {
  const changed = [...before.cells].flatMap((cell, point) => (cell === after.cells[point] ? [] : [point]));
  const filled = changed.filter((point) => before.cells[point] === ".");
  return filled.length ? filled : changed;
}

/** Each move's footprint, where moves are told apart by that: a domino, a bite, part of a heap. */
export function footprints<M extends BoardMove>(drawing: Drawing, board: Board, moves: M[]) {
  // On a Go board, marks come and go beside the stone that is played.
  if (drawing.scenery || moves.some(slides)) return undefined;
  const found = new Map(moves.map((move) => [move, footprint(board, move)]));
  const isPlain = (points: number[]) => points.length < 2 && points.every((point) => board.cells[point] === ".");
  return [...found.values()].every(isPlain) ? undefined : found;
}

/** The moves that cover all these points, without any that covers more than another of them does. */
export function smallestCovering<M>(prints: Map<M, number[]>, pressed: number[]): M[] {
  const includes = (outer: number[], inner: number[]) => inner.every((point) => outer.includes(point));
  const covering = [...prints].filter(([, points]) => includes(points, pressed));
  const smallest: [M, number[]][] = [];
  for (const [move, points] of covering.sort(([, a], [, b]) => a.length - b.length))
    if (!smallest.some(([, other]) => other.length < points.length && includes(points, other)))
      smallest.push([move, points]);
  return smallest.map(([move]) => move);
}
