/** A live board, on which the design is played as it stands. */
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type Game, item, type Schemas } from "../api/types";
import { BoardView, playerName } from "../board/BoardView";
import { coordinates, geometry, motionShapes } from "../board/shapes";
import { circle, type Shape } from "../drawing/shapes";
import { Fault } from "../editor/fields";
import { useChoosing } from "../play/useChoosing";
import { Waiting } from "../shell/notices";
import { capital, count } from "../text/words";
import { turnQuery } from "./queries";

type Move = Schemas["DesignMove"];
type Turn = Schemas["DesignTurn"];

/** Whose turn it is, or how the game has ended. */
function standingOf({ drawing }: Game, { board, ended, winner, moves }: Turn): string {
  if (drawing.players < 2) return winner === 0 ? "Solved." : moves.length ? "Your move." : "Stuck, and not solved.";
  if (ended) return winner === null ? "A draw." : `${capital(playerName(drawing, winner))} wins.`;
  const hand = board.hands[board.mover];
  return `${capital(playerName(drawing, board.mover))} to move${hand ? `, with ${hand} in hand` : ""}.`;
}

interface Props {
  game: Game;
  turn: Turn;
  /** True while `turn` is an earlier one. */
  stale: boolean;
  onMove(move: Move): void;
  /** Buttons, under the board. */
  children: ReactNode;
}

function LiveTurn({ game, turn, stale, onMove, children }: Props) {
  const { drawing } = game;
  const { board } = turn;
  const [pointed, setPointed] = useState<Move>();
  const [arrived, setArrived] = useState(-1);
  function play(move: Move) {
    if (stale) return;
    setArrived(move.target);
    onMove(move);
  }
  const { moves, buttons, shapes, lit, preview, prompt } = useChoosing(drawing, board, turn.moves, arrived, play);

  const { points, radius } = geometry(drawing);
  const origins = moves.map(({ source, target }) => (source < 0 ? target : source)).filter((point) => point >= 0);
  // A drawn move may cover several points, and a ring on just one of them would mislead.
  const ringed = game.designed && !lit.length && !preview;
  const rings = [...new Set(ringed ? origins : [])].map((point) => circle(item(points, point), radius + 1));
  const overlay: Shape[] = [
    ...coordinates(drawing, 3),
    { d: rings.join(""), stroke: "accent", width: 0.6, dash: [1, 1.8] },
    ...shapes,
    ...(pointed && moves.includes(pointed) ? motionShapes(drawing, pointed, "accent") : []),
  ];
  const strokes = lit.map((point) => [point]);
  return (
    <>
      <p className="turn" role="status">
        {turn.ended ? <b>{standingOf(game, turn)}</b> : `${standingOf(game, turn)} ${prompt ?? ""}`}
      </p>
      <div className="live-board played" aria-busy={stale}>
        <BoardView drawing={drawing} board={preview ?? board} outline={0.5} strokes={strokes} overlay={overlay} />
        {buttons}
      </div>
      <div className="row extras">
        {children}
        <code>{board.notation}</code>
      </div>
      <div
        className="row legal-moves"
        role="group"
        aria-label="Legal moves"
        onPointerLeave={() => setPointed(undefined)}
      >
        {moves.map((move, i) => (
          <button
            key={i}
            className="quiet"
            onPointerEnter={() => setPointed(move)}
            onFocus={() => setPointed(move)}
            onClick={() => play(move)}
          >
            {move.move}
          </button>
        ))}
        {turn.more > 0 && <span className="muted">and {count(turn.more, "more move")}</span>}
      </div>
    </>
  );
}

export function TestPlay({ game, line, onLine }: { game: Game; line: string[]; onLine(line: string[]): void }) {
  const { data: turn, error, isPlaceholderData: stale } = useQuery(turnQuery(game.id, line.at(-1)));
  const restart = (
    <button disabled={!line.length} onClick={() => onLine([])}>
      Start again
    </button>
  );
  if (error) return <Fault error={error}>{restart}</Fault>;
  if (turn?.board.cells.length !== game.start.cells.length) return <Waiting>Setting up…</Waiting>;
  return (
    <LiveTurn key={game.id} {...{ game, turn, stale }} onMove={({ board }) => onLine([...line, board.notation])}>
      <button disabled={!line.length} onClick={() => onLine(line.slice(0, -1))}>
        Take back
      </button>
      {restart}
    </LiveTurn>
  );
}
