/** A game against the human-like player, with what it knows and a way to teach it more. */
import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { go, Link } from "../../address/navigation";
import type { Options } from "../training";
import { addressOf, cropped, type Game, NEW_GAME, PAINTED_SIDE, practise, turnQuery } from "./gomoku";
import { GomokuTable } from "./GomokuTable";
import { StoneBoard, StonePicture } from "./StoneBoard";
import { KnownList, Teaching } from "./teaching";

const SIZES = [9, 13, 15, 19];
const PRACTICE_GAMES = 10;

/** The server's answer to the game as it stands. A move that the model replies with goes into the address. */
function useTurn(game: Game) {
  const client = useQueryClient();
  const { data, error, isPlaceholderData } = useQuery({ ...turnQuery(game), placeholderData: keepPreviousData });
  const turn = isPlaceholderData ? undefined : data;
  const hasReplied = !!turn && turn.moves.length > game.moves.length;
  useEffect(() => {
    if (!hasReplied) return;
    const next = { ...game, moves: turn.moves };
    client.setQueryData(turnQuery(next).queryKey, turn);
    go(addressOf(next), { replace: true });
  }, [client, game, turn, hasReplied]);
  return { turn, hasReplied, known: data?.known, error };
}

/** Has the model play practice games, from `first` on, and gives what it then believes. */
function usePractice(first: Game) {
  const [practised, setPractised] = useState(0);
  const practice = useMutation({
    async mutationFn() {
      let { beliefs } = first;
      for (let done = 0; done < PRACTICE_GAMES; done++) {
        setPractised(done);
        ({ beliefs } = await practise({ ...first, beliefs, seed: first.seed + done, side: done % 2 ? 1 : 0 }));
      }
      return beliefs;
    },
  });
  return { practice, practised };
}

/** The index of the person's last move, or -1. */
const lastOwnMove = ({ moves, side }: Game): number => moves.findLastIndex((_, i) => i % 2 !== side);

interface ControlsProps {
  game: Game;
  /** The game that "New game" would start. */
  next: Game;
  over: boolean;
  onChange(changes: Partial<Game>): void;
  onUndo(): void;
}

const GameControls = ({ game, next, over, onChange, onUndo }: ControlsProps) => (
  <div className="row">
    <button className={over ? "primary" : undefined} onClick={() => onChange(next)}>
      New game
    </button>
    <button disabled={lastOwnMove(game) < 0} onClick={onUndo}>
      Undo
    </button>
    <select
      aria-label="Your colour"
      value={game.side}
      onChange={({ target }) => onChange({ ...next, side: target.value === "1" ? 1 : 0 })}
    >
      <option value={1}>You are black</option>
      <option value={0}>You are white</option>
    </select>
    <select
      aria-label="Board size"
      value={game.size}
      onChange={({ target }) => onChange({ ...next, size: Number(target.value) })}
    >
      {[...new Set([...SIZES, game.size])].map((size) => (
        <option key={size} value={size}>
          {size} × {size}
        </option>
      ))}
    </select>
  </div>
);

export function GomokuGame({ game }: { game: Game }) {
  const { turn, hasReplied, known, error } = useTurn(game);
  /** The moves that it was last asked to answer. */
  const [asked, setAsked] = useState<string>();

  const change = (changes: Partial<Game>) => go(addressOf({ ...game, ...changes }));
  const next: Game = { ...game, moves: [], seed: game.seed + 1, beliefs: turn?.over ? turn.beliefs : game.beliefs };
  const { practice, practised } = usePractice(next);
  const taught = { options: game.options, setOptions: (options: Options) => change({ options }) };
  const stones = (cells: string) => cells.replaceAll("m", game.side ? "W" : "B").replaceAll("t", game.side ? "B" : "W");
  const failure = error ?? practice.error;

  function undo() {
    setAsked(undefined);
    change({ moves: game.moves.slice(0, lastOwnMove(game)) });
  }

  function play(name: string) {
    setAsked([...game.moves, name].join());
    change({ moves: [...game.moves, name] });
  }

  return (
    <>
      {failure && (
        <p className="gomoku-fault" role="alert">
          {failure.message} <Link to="/gomoku">Start afresh</Link>
        </p>
      )}
      <div inert={practice.isPending}>
        <GomokuTable
          game={game}
          turn={hasReplied ? undefined : turn}
          fresh={asked === game.moves.slice(0, -1).join()}
          onMove={play}
        >
          <GameControls game={game} next={next} over={!!turn?.over} onChange={change} onUndo={undo} />
        </GomokuTable>
      </div>
      <section>
        <h2>What it knows</h2>
        <KnownList
          {...taught}
          known={known}
          picture={({ cells, taught: isPainted }) => {
            const rows = (isPainted ? cells : cropped(cells)).split("/");
            return <StonePicture width={rows[0]?.length || 1} cells={stones(rows.join(""))} pattern />;
          }}
        />
        <div className="row">
          <button
            disabled={practice.isPending}
            onClick={() =>
              practice.mutate(undefined, {
                onSuccess: (beliefs) =>
                  change({ beliefs, seed: game.seed + PRACTICE_GAMES, moves: turn?.over ? [] : game.moves }),
              })
            }
          >
            {practice.isPending
              ? `Practising: ${practised} of ${PRACTICE_GAMES}`
              : `Let it practise for ${PRACTICE_GAMES} games`}
          </button>
          <button
            disabled={practice.isPending || !known?.some((each) => !each.taught)}
            onClick={() => change({ beliefs: NEW_GAME.beliefs, moves: turn?.over ? [] : game.moves })}
          >
            Forget what it learned
          </button>
        </div>
      </section>
      <section inert={practice.isPending}>
        <h2>Teach it a pattern</h2>
        <p className="muted">
          Its stones are {game.side ? "white" : "black"}. It knows a pattern anywhere on the board, and a straight one
          along diagonals too.
        </p>
        <Teaching
          {...taught}
          points={PAINTED_SIDE ** 2}
          written={cropped}
          board={(cells, paint) => (
            <StoneBoard label="Pattern" width={PAINTED_SIDE} cells={stones(cells)} pattern onPoint={paint} />
          )}
        />
      </section>
    </>
  );
}
