/** The boards that a strategy's player must know by sight, a page at a time. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { BoardView } from "../board/BoardView";
import { Fault } from "../editor/fields";
import { useOpened } from "../shell/context";
import { count, number } from "../text/words";
import { BOARDS_AT_ONCE, type Source, strategyQuery } from "./queries";

/** `onDrop` is given a board's index in the strategy. */
export function LearntBoards({
  source,
  total,
  onDrop,
}: {
  source: Source;
  total: number;
  onDrop?(index: number): void;
}) {
  const { space, game } = useOpened();
  const [wanted, setPage] = useState(0);
  const lastPage = Math.max(Math.ceil(total / BOARDS_AT_ONCE) - 1, 0);
  const page = Math.min(wanted, lastPage);
  const offset = page * BOARDS_AT_ONCE;
  const { data, error, isPlaceholderData } = useQuery({
    ...strategyQuery(space, source, offset),
    placeholderData: keepPreviousData,
  });
  if (!total) return null;
  return (
    <section className="learnt" aria-label="Boards to learn by sight" aria-busy={isPlaceholderData}>
      <h3>{count(total, "board")} to learn by sight</h3>
      <p className="muted">
        On {total > 1 ? "these boards" : "this board"}, and on any that differs only by a symmetry of the game, skip the
        steps and play the move shown.
      </p>
      {error && page > 0 && <Fault error={error} />}
      <ul>
        {data?.strategies[0]?.boards.map(({ board, move }, i) => (
          <li key={offset + i}>
            <BoardView drawing={game.drawing} board={board} marks={[{ ...move, role: "key" }]} outline={1.2} />
            <span>{move.move}</span>
            {onDrop && (
              <button
                className="quiet"
                aria-label={`Drop board ${offset + i + 1}`}
                disabled={isPlaceholderData}
                onClick={() => onDrop(offset + i)}
              >
                Drop
              </button>
            )}
          </li>
        ))}
      </ul>
      {lastPage > 0 && (
        <div className="row">
          <button disabled={!page} onClick={() => setPage(page - 1)}>
            Earlier boards
          </button>
          <button disabled={page === lastPage} onClick={() => setPage(page + 1)}>
            Later boards
          </button>
          <span className="muted">
            {number(offset + 1)} to {number(Math.min(offset + BOARDS_AT_ONCE, total))}
          </span>
        </div>
      )}
    </section>
  );
}
