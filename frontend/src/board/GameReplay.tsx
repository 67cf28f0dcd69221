/** A game to step through. */
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { type Board, type Drawing } from "../api/types";
import { capital, count } from "../text/words";
import { BoardView, playerName } from "./BoardView";
import { coordinates, type Look, madeMoveShapes, type Motion } from "./shapes";
import "./replay.css";

export interface ReplayedMove extends Motion {
  move: string;
  /** Where it leads. */
  board: Board;
  reason?: ReactNode;
  /** Lit on the board that the move leads to. */
  illustration?: Pick<Look, "shaded" | "strokes"> | null;
}

interface Props {
  drawing: Drawing;
  start: Board;
  moves: ReplayedMove[];
  /** The index of the move to mark as a mistake. The replay opens at it. */
  mistake?: number | null;
  /** Said after the last move. */
  ending?: ReactNode;
}

/** Each move's number. As in "mate in 3", only the moves of whoever begins are counted, and a reply shares the number. */
export function moveNumbers(start: Board, moves: Pick<ReplayedMove, "board">[]): number[] {
  let made = 0;
  return moves.map((_, index) => ((moves[index - 1]?.board ?? start).mover === start.mover ? ++made : made));
}

/** The board is the one after the chosen move. Give it a new `key` to go back to where it opens. */
export function GameReplay({ drawing, start, moves, mistake, ending }: Props) {
  const [chosen, choose] = useState(mistake == null ? 0 : mistake + 1);
  const made = Math.min(chosen, moves.length);
  const last = moves[made - 1];
  const numbers = moveNumbers(start, moves);
  const isMistake = made - 1 === mistake;
  const goTo = (wanted: number) => choose(Math.min(Math.max(wanted, 0), moves.length));
  const moverOf = (index: number) => capital(playerName(drawing, (moves[index - 1]?.board ?? start).mover));

  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    // Only the list scrolls, never the page.
    list.current?.scrollTo({ top: current ? current.offsetTop - list.current.clientHeight / 2 : 0 });
  }, [made]);

  function press(event: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    goTo(made + step);
  }

  return (
    <div className="replay" onKeyDown={press}>
      <div className="replay-board">
        <BoardView
          drawing={drawing}
          board={last?.board ?? start}
          outline={0.7}
          shaded={last?.illustration?.shaded}
          strokes={last?.illustration?.strokes}
          overlay={[
            ...coordinates(drawing),
            ...(last ? madeMoveShapes(drawing, last, isMistake ? "bad" : "accent") : []),
          ]}
        />
      </div>
      <div className="replay-moves">
        <div className="row">
          <button aria-disabled={!made} onClick={() => goTo(made - 1)}>
            Previous move
          </button>
          <button aria-disabled={made === moves.length} onClick={() => goTo(made + 1)}>
            Next move
          </button>
          <span className="muted">
            {numbers[made - 1] ?? 0} of {count(numbers.at(-1) ?? 0, "move")}
            {drawing.players === 2 && ` by ${playerName(drawing, start.mover)}`}
          </span>
        </div>
        <p className="replay-caption" aria-live="polite">
          <b>
            {last
              ? `${moverOf(made - 1)} plays ${last.move}.`
              : drawing.players === 2
                ? `${moverOf(0)} is to move.`
                : "The start."}
          </b>{" "}
          {isMistake && <b className="replay-mistake">This is the mistake. </b>}
          {last?.reason} {made === moves.length && ending}
        </p>
        <ol ref={list} aria-label="Moves">
          {moves.map(({ move }, index) => (
            <li key={index}>
              <button
                aria-current={index === made - 1 ? "step" : undefined}
                className={index === mistake ? "replay-mistake" : undefined}
                onClick={() => goTo(index + 1)}
              >
                <span className="muted">
                  {numbers[index]}
                  {numbers[index] === numbers[index - 1] ? "…" : "."}
                </span>
                <span className="unseen">{moverOf(index)}</span> {move}
                {index === mistake && " (mistake)"}
              </button>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
