/** Choosing a move by the points that it covers or clears: a domino's two squares, a bite's corner, part of a heap. */
import { useState } from "react";
import { type Board, type Drawing, item } from "../api/types";
import { placeOnBoard } from "../board/BoardView";
import { geometry, patches } from "../board/shapes";
import { type Choosing, smallestCovering } from "./gestures";

/** `prints` has each move's points. A click makes a move as soon as only one is left. */
export function useCovering<M>(
  drawing: Drawing,
  board: Board,
  prints: Map<M, number[]>,
  onMove: (move: M) => void,
): Choosing<M> {
  const { points, cell } = geometry(drawing);
  const [begun, setBegun] = useState<{ at: string; pressed: number[] }>();
  const [pointed, setPointed] = useState<number>();
  const pressed = begun?.at === board.notation ? begun.pressed : [];
  const pointsOf = (moves: M[]) => [...new Set(moves.flatMap((move) => prints.get(move) ?? []))];
  const moves = pressed.length ? smallestCovering(prints, pressed) : [...prints.keys()];
  const next = pressed.length ? pointsOf(moves).filter((point) => !pressed.includes(point)) : [];
  const after = (point: number) => (next.includes(point) ? [...pressed, point] : [point]);

  function click(point: number) {
    const left = pressed.includes(point) ? [] : smallestCovering(prints, after(point));
    setPointed(undefined);
    setBegun(left.length > 1 ? { at: board.notation, pressed: after(point) } : undefined);
    if (left.length === 1) onMove(item(left, 0));
  }

  const spots = pointsOf([...prints.keys()]).sort((a, b) => a - b);
  const firsts = new Map(spots.map((point) => [point, smallestCovering(prints, [point])]));
  const isClickable = (move: M) =>
    pointsOf([move]).some((point) => firsts.get(point)?.includes(move)) &&
    smallestCovering(prints, pointsOf([move])).length === 1;
  const meant = pointed === undefined ? [] : smallestCovering(prints, after(pointed));
  return {
    moves,
    listed: moves.filter((move) => !isClickable(move)),
    buttons: spots.map((point) => (
      <button
        key={point}
        style={placeOnBoard(item(points, point), cell)}
        aria-label={`${board.cells[point] === "." ? "Play at" : "Take"} ${item(drawing.points, point).name}`}
        aria-pressed={pressed.includes(point) || undefined}
        onPointerEnter={({ pointerType }) => pointerType !== "touch" && setPointed(point)}
        onPointerLeave={() => setPointed(undefined)}
        onClick={() => click(point)}
      />
    )),
    shapes: [
      { d: patches(drawing, meant.length === 1 ? pointsOf(meant) : pressed), fill: "accent", opacity: 0.4 },
      { d: patches(drawing, next), stroke: "accent", width: 0.6, dash: [1, 1.8] },
    ],
    lit: pressed,
    prompt: pressed.length ? "Choose another point that it covers." : undefined,
  };
}
