import type { Drawing, Schemas } from "../api/types";
import { BoardView, playerName } from "../board/BoardView";
import { GameReplay, moveNumbers } from "../board/GameReplay";
import { coordinates } from "../board/shapes";
import { useOpened } from "../shell/context";
import { capital } from "../text/words";
import { playerOf, type Tutorial } from "./HowToPlay";

/** For the second player's game to be worth showing too. */
const FEWEST_MOVES = 3;

/** To step through on the screen, and as a list for paper and for a file without scripts. */
export function Game({ game: { start, moves, ending } }: { game: Schemas["WholeGame"] }) {
  const { drawing } = useOpened().game;
  const numbers = moveNumbers(start, moves);
  const moverOf = (index: number) => capital(playerName(drawing, (moves[index - 1]?.board ?? start).mover));
  return (
    <>
      <div className="on-screen">
        <GameReplay key={moves.map(({ move }) => move).join()} {...{ drawing, start, moves, ending }} />
      </div>
      <div className="on-paper">
        <BoardView drawing={drawing} board={start} outline={0.7} overlay={coordinates(drawing)} />
        <ol>
          {moves.map(({ move, reason }, index) => (
            <li key={index} value={numbers[index]}>
              <b>{drawing.players === 2 ? `${moverOf(index)} plays ${move}` : move}.</b> {reason}
              {index === moves.length - 1 && ` ${ending}`}
            </li>
          ))}
        </ol>
      </div>
    </>
  );
}

function introduction(drawing: Drawing, tutorial: Tutorial, manyStarts: boolean): string {
  if (drawing.players === 1) return "Each move follows the strategy.";
  const follows = `${capital(playerOf(drawing, tutorial))} follows the strategy`;
  if (tutorial.report.aim === "draw")
    return `${follows}. The opponent never errs, and picks the moves that give most chance to go wrong.`;
  return `${follows}${manyStarts ? ", from one of the longest wins" : ""}. The opponent holds out as long as it can.`;
}

interface Props {
  tutorials: Tutorial[];
  /** Shown if no strategy has a game. */
  bestGame: Schemas["WholeGame"] | null;
}

export function WholeGame({ tutorials, bestGame }: Props) {
  const { drawing, many_starts } = useOpened().game;
  const played = tutorials
    .flatMap((tutorial) => (tutorial.game ? [{ tutorial, game: tutorial.game }] : []))
    .filter(({ game }, i) => !i || game.moves.length >= FEWEST_MOVES);
  if (!played.length && !bestGame) return null;
  return (
    <section>
      <h2>{drawing.players === 1 ? "A whole solution" : "A whole game"}</h2>
      {played.map(({ tutorial, game }) => (
        <div className="phase" key={tutorial.report.player}>
          {played.length > 1 && <h3>As {playerOf(drawing, tutorial)}</h3>}
          <p>{introduction(drawing, tutorial, many_starts)}</p>
          <Game game={game} />
        </div>
      ))}
      {!played.length && bestGame && (
        <>
          <p>{drawing.players === 1 ? "This is one of the shortest." : "Both sides play their best."}</p>
          <Game game={bestGame} />
        </>
      )}
    </section>
  );
}
