/** The guide's layout. */
import type { ReactNode } from "react";
import { Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import type { Game, Schemas } from "../api/types";
import { BoardView, playerName } from "../board/BoardView";
import { coordinates, pointNames } from "../board/shapes";
import { useOpened } from "../shell/context";
import { capital, count, plies } from "../text/words";
import { Concepts } from "./Concepts";
import { DeadlockList } from "./DeadlockList";
import type { Tutorial } from "./HowToPlay";
import { Bottlenecks, FatalMoves, Headlines, Solution } from "./Puzzle";
import { Tactics } from "./Tactics";
import { Traps } from "./Traps";
import { WholeGame } from "./WholeGame";
import { WhoWins } from "./WhoWins";
import "./guide.css";

type Overview = Schemas["Overview"];

function titleOf(game: Game): string {
  const isName = !game.family || game.drawing.players === 1 || /^.\S*\s+[A-Z]/.test(game.title);
  return `A guide to ${isName ? game.title : game.title.charAt(0).toLowerCase() + game.title.slice(1)}`;
}

function outcomeOf({ drawing, many_starts }: Game, overview: Overview): string {
  const { start, value, verdict, plies: distance, deadlocks } = overview;
  if (!drawing.players)
    return deadlocks?.total ? `It has ${count(deadlocks.total, "deadlock")}.` : "It has no deadlock.";
  const from = many_starts ? "From the position shown, w" : "W";
  if (drawing.players === 1)
    return value === "win" ? `${from}ith best play it takes ${count(distance ?? 0, "move")}.` : "It cannot be solved.";
  const opening = `${capital(playerName(drawing, start.mover))} moves first.`;
  if (verdict) return `${many_starts ? "From the position shown." : opening} ${verdict.replace(/\.?$/, ".")}`;
  const winner = playerName(drawing, value === "win" ? start.mover : 1 - start.mover);
  const result = distance === null ? "the game is a draw" : `${winner} wins in ${plies(distance)}`;
  return `${opening} ${from}ith best play, ${result}.`;
}

interface Props {
  overview: Overview;
  /** None while they are being sought. */
  tutorials: Tutorial[];
  /** The strategies, or the wait for them. */
  howToPlay: ReactNode;
  /** Under the introduction. */
  controls?: ReactNode;
}

export function GuideArticle({ overview, tutorials, howToPlay, controls }: Props) {
  const { address, game, folding } = useOpened();
  const { start, puzzle, deadlocks } = overview;
  const isPlain = !game.drawing.players;
  return (
    <article className="guide">
      <header>
        <div>
          <h2 className="title">{titleOf(game)}</h2>
          <p className="outcome">{outcomeOf(game, overview)}</p>
          <p>{game.rules}</p>
          <p className="muted">
            Statefold worked out everything below from the {["graph", "puzzle", "game"][game.drawing.players]}'s{" "}
            {count(puzzle?.counts.positions ?? folding.steps[0]?.positions ?? 0, isPlain ? "node" : "position")}
            {folding.symmetry !== "off" &&
              game.drawing.players === 2 &&
              !game.traits.includes("graph") &&
              ", counting once those that are turns, flips or other symmetries of each other"}
            .{" "}
            {overview.estimated &&
              "They do not fit in memory, so the values are exact, but what tells them apart was found on a sample, and every score is an estimate."}
          </p>
          {game.drawing.players === 2 && (
            <p className="muted">
              A board has a solid border when {playerName(game.drawing, 0)} is to move, and a dotted one when{" "}
              {playerName(game.drawing, 1)} is.
            </p>
          )}
          {controls}
        </div>
        <Link to={showPosition(address, folding, start.notation, 0)} title="Explore from the start">
          <BoardView
            drawing={game.drawing}
            board={game.designed ? { ...start, cells: ".".repeat(start.cells.length) } : start}
            outline={1}
            overlay={game.designed ? pointNames(game.drawing) : coordinates(game.drawing)}
          />
        </Link>
      </header>
      {puzzle && <Headlines puzzle={puzzle} />}
      {deadlocks && (deadlocks.total > 0 || isPlain) && (
        <section>
          <h2>Deadlocks</h2>
          <DeadlockList deadlocks={deadlocks} addressOf={(at) => showPosition(address, folding, at, 0)} />
        </section>
      )}
      {puzzle && (
        <>
          <Solution puzzle={puzzle} />
          <FatalMoves puzzle={puzzle} />
          <Bottlenecks puzzle={puzzle} />
        </>
      )}
      <WhoWins overview={overview} />
      {!isPlain && !(puzzle && overview.why_no_strategy) && (
        <section>
          <h2>{game.drawing.players === 1 ? "Rules that solve it" : "How to play"}</h2>
          {overview.why_no_strategy ? <p>{overview.why_no_strategy}</p> : howToPlay}
        </section>
      )}
      {!puzzle && <WholeGame tutorials={tutorials} bestGame={overview.best_game} />}
      <Traps overview={overview} />
      <Tactics overview={overview} />
      {!puzzle && <Concepts overview={overview} />}
    </article>
  );
}
