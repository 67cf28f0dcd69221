import { useEffect, useState } from "react";
import { type Board, type Drawing, item } from "../api/types";
import { BoardView } from "../board/BoardView";
import { motionShapes } from "../board/shapes";
import { prefersStillness } from "../shell/theme";

const FRAME_MS = 850;

/** A line of play, over and over, with an arrow for the move to come. */
export function AnimatedLine({ drawing, boards }: { drawing: Drawing; boards: Board[] }) {
  const [playing, setPlaying] = useState(() => !prefersStillness());
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = playing ? setInterval(() => setTick((old) => old + 1), FRAME_MS) : undefined;
    return () => clearInterval(timer);
  }, [playing]);
  const frames = boards.length - Number(boards[0]?.notation === boards.at(-1)?.notation);
  const board = item(boards, tick % frames);
  const next = boards[(tick % frames) + 1];
  const own = item(drawing.pieces, board.mover).letter;
  const point = (from: Board, to: Board) => [...from.cells].findIndex((cell, i) => cell === own && to.cells[i] !== own);
  const move = next && { source: point(board, next), target: point(next, board), taken: -1 };
  return (
    <>
      <div className="live-board inspected animated">
        <BoardView
          drawing={drawing}
          board={board}
          outline={0.9}
          overlay={move && move.target >= 0 ? motionShapes(drawing, move, "accent") : []}
        />
      </div>
      <div className="actions">
        <button onClick={() => setPlaying(!playing)}>{playing ? "Pause the moves" : "Play the moves"}</button>
        {!playing && <button onClick={() => setTick(tick + 1)}>Next move</button>}
      </div>
    </>
  );
}
