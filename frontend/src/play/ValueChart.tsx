/** The game's value after each move. A bar is taller the nearer its win is. */
import { playerName } from "../board/BoardView";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { capital } from "../text/words";
import type { Match } from "./queries";

export function ValueChart({
  positions,
  ply,
  onPly,
}: {
  positions: Match["positions"];
  ply: number;
  onPly(ply: number): void;
}) {
  const { drawing } = useOpened().game;
  const alone = drawing.players === 1;
  const sides = alone ? ["Solvable", "Dead end"] : [0, 1].map((side) => `${capital(playerName(drawing, side))} wins`);
  useOffers({
    title: "This game's moves",
    name: "game",
    rows: () => [
      ["Move", "Position", "Value", "Mistake"],
      ...positions.map((each) => [each.played?.move, each.board.notation, each.text, each.mistake ? "yes" : ""]),
    ],
  });
  if (!drawing.players) return null;
  return (
    <section className="value-chart" aria-label="The value, move by move">
      <div className="muted" aria-hidden>
        <span>{sides[0]}</span>
        <span>{alone ? "Unsolvable" : "Draw"}</span>
        <span>{sides[1]}</span>
      </div>
      <ol>
        {positions.map((each, i) => {
          const { played, mistake, winner, plies: left } = each;
          const words = `${played ? `${i}. ${played.move}` : "Start"}${mistake ? ", a mistake" : ""}: ${each.text}`;
          return (
            <li
              key={i}
              ref={(element) => void (i === ply && element?.parentElement?.scrollTo(element.offsetLeft - 200, 0))}
            >
              <button
                aria-label={words}
                title={words}
                aria-current={i === ply ? "step" : undefined}
                onClick={() => onPly(i)}
              >
                <span className="track">
                  <i
                    className={winner === null ? "draw" : winner ? "second" : "first"}
                    style={winner === null ? {} : { height: `${12 + 38 / (1 + (left ?? 0) / 6)}%` }}
                  />
                </span>
                <span className={mistake ? "opposed" : undefined}>
                  {played ? played.move.slice(0, 9) + (mistake ? "?" : "") : "start"}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
