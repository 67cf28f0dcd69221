/** A board to move on, with a button for each move that the board itself cannot offer. */
import type { Board, Drawing } from "../api/types";
import { badgesOf, badgesShapes } from "../board/badges";
import { besideBoard, BoardView } from "../board/BoardView";
import { coordinates, hasLargePieces, motionShapes } from "../board/shapes";
import type { Shape } from "../drawing/shapes";
import { worth } from "../inspector/reading";
import { count } from "../text/words";
import type { Move } from "./queries";
import { useChoosing } from "./useChoosing";
import "./play.css";

interface Props {
  drawing: Drawing;
  board: Board;
  /** None while it is not a person's turn. */
  options: Move[];
  /** How many moves there are, which may be more than the options. */
  total?: number;
  hints?: boolean;
  /** The move that led here. */
  last?: Move | null;
  overlay?: Shape[];
  onMove(move: Move): void;
}

export function PlayBoard({ drawing, board, options, total = 0, hints, last, overlay = [], onMove }: Props) {
  const choosing = useChoosing(drawing, board, options, last?.target ?? -1, onMove);
  const { moves, listed, buttons, shapes, lit, preview, prompt, taking } = choosing;
  const showsLast = last && !lit.length && !preview;
  const marks: Shape[] = [
    ...coordinates(drawing),
    ...(showsLast && last.source >= 0 && !hints ? motionShapes(drawing, last, "accent-soft") : []),
    ...shapes,
    ...(hints && !taking && !preview ? badgesShapes(drawing, badgesOf(drawing, moves)) : []),
    ...overlay,
  ];
  // Large pieces are outlined when they are chosen, so they are not lit as well.
  const points = hasLargePieces(drawing) ? [] : showsLast && last.target >= 0 ? [last.target] : lit;
  const strokes = points.map((point) => [point]);
  return (
    <div className="play-board">
      <div className="live-board">
        <BoardView drawing={drawing} board={preview ?? board} strokes={strokes} overlay={marks} outline={0.8} />
        {buttons}
      </div>
      <p className="muted" aria-live="polite">
        {(!taking && besideBoard(drawing, board)) || prompt}
      </p>
      {options.length > 0 && total > options.length && (
        <p className="muted">
          These are the best {options.length} of {count(total, "move")}.
        </p>
      )}
      {listed.length > 0 && (
        <div className="row" role="group" aria-label="Moves">
          {/* The order of the moves would give their values away. */}
          {listed
            .toSorted((a, b) => a.move.localeCompare(b.move, "en", { numeric: true }))
            .map((move) => (
              <button key={move.id} onClick={() => onMove(move)}>
                {move.move.slice(0, 40)} {hints && <span className="muted">{worth(move, drawing.players)}</span>}
              </button>
            ))}
        </div>
      )}
    </div>
  );
}
