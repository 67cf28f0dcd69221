/** A board to move on: click the piece, where it goes, and what it takes, as far as those are open. */
import { useState } from "react";
import { type Board, type Drawing, item } from "../api/types";
import { badgesOf, badgesShapes } from "../board/badges";
import { besideBoard, BoardView, placeOnBoard } from "../board/BoardView";
import { coordinates, geometry, motionShapes } from "../board/shapes";
import { circle, type Shape } from "../drawing/shapes";
import { groupBy } from "../groupBy";
import { worth } from "../inspector/reading";
import { count } from "../text/words";
import type { Move } from "./queries";
import "./play.css";

const PARTS = ["source", "target", "taken", "also_taken"] as const;
const VERBS = { source: "Move from", target: "Play at", taken: "Take", also_taken: "Take" };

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
  const [begun, setBegun] = useState<{ at: string; moves: Move[]; lit: number[] }>();
  const { moves, lit } = begun?.at === board.notation && options.length ? begun : { moves: options, lit: [] };
  const { points, radius, cell } = geometry(drawing);
  const onBoard = moves.filter(({ target }) => target >= 0);
  const isOpen = (part: (typeof PARTS)[number], among: Move[]) => new Set(among.map((move) => move[part])).size > 1;
  const slides = onBoard.every(({ source }) => source >= 0);
  const placed = slides ? 2 : 1;
  const part = lit.length < placed ? PARTS[lit.length + 2 - placed] : PARTS.find((each) => isOpen(each, onBoard));
  const choices = part ? groupBy(onBoard, (move) => move[part]) : new Map<number, Move[]>();
  const spots = [...choices.keys()].filter((point) => point >= 0).sort((a, b) => a - b);
  // The order of the moves would give their values away.
  const listed = moves
    .filter((move) => !part || move.target < 0 || move[part] < 0)
    .toSorted((a, b) => a.move.localeCompare(b.move, "en", { numeric: true }));

  function pick(point: number) {
    const left = choices.get(point) ?? [];
    if (left.length === 1 && part !== "source") {
      setBegun(undefined);
      onMove(item(left, 0));
    } else setBegun({ at: board.notation, moves: left, lit: [...lit, point] });
  }

  const taking = part === "taken" || part === "also_taken";
  const marks = spots.map((point) => circle(item(points, point), taking ? radius * 1.25 : Math.min(2.2, cell * 0.14)));
  const shapes: Shape[] = [
    ...coordinates(drawing),
    ...(last && last.source >= 0 && !lit.length && !hints ? motionShapes(drawing, last, "accent-soft") : []),
    ...(taking ? [{ d: marks.join(""), stroke: "bad", width: 1.2 } as const] : []),
    ...(lit.length && !taking ? [{ d: marks.join(""), fill: "accent" } as const] : []),
    ...(hints && !taking ? badgesShapes(drawing, badgesOf(drawing, moves)) : []),
    ...overlay,
  ];
  const strokes = (lit.length ? lit : last && last.target >= 0 ? [last.target] : []).map((point) => [point]);
  const size = Math.min(cell, radius * 3.4);
  return (
    <div className="play-board">
      <div className="live-board">
        <BoardView drawing={drawing} board={board} strokes={strokes} overlay={shapes} outline={0.8} />
        {part &&
          spots.map((point) => (
            <button
              key={point}
              style={placeOnBoard(item(points, point), size)}
              aria-label={`${VERBS[part]} ${item(drawing.points, point).name}`}
              onClick={() => pick(point)}
            />
          ))}
        {lit[0] !== undefined && (
          <button
            style={placeOnBoard(item(points, lit[0]), size)}
            aria-label="Choose again"
            onClick={() => setBegun(undefined)}
          />
        )}
      </div>
      <p className="muted" aria-live="polite">
        {taking ? "Choose a piece to take." : besideBoard(drawing, board)}
      </p>
      {options.length > 0 && total > options.length && (
        <p className="muted">
          These are the best {options.length} of {count(total, "move")}.
        </p>
      )}
      {listed.length > 0 && (
        <div className="row" role="group" aria-label="Moves">
          {listed.map((move) => (
            <button key={move.id} onClick={() => onMove(move)}>
              {move.move.slice(0, 40)} {hints && <span className="muted">{worth(move, drawing.players)}</span>}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
