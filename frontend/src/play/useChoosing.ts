import type { Board, Drawing } from "../api/types";
import { type BoardMove, type Choosing, footprints } from "./gestures";
import { useCovering } from "./useCovering";
import { useMoving } from "./useMoving";
import "./choosing.css";

/** Lets a person choose one of the `options` on the board, in whichever way suits them.
 * `arrived` is the point where the last move ended, or -1. */
export function useChoosing<M extends BoardMove>(
  drawing: Drawing,
  board: Board,
  options: M[],
  arrived: number,
  onMove: (move: M) => void,
): Choosing<M> {
  const prints = footprints(drawing, board, options);
  const moving = useMoving(drawing, board, prints ? [] : options, arrived, onMove);
  const covering = useCovering(drawing, board, prints ?? new Map<M, number[]>(), onMove);
  return prints ? covering : moving;
}
