import { showPosition } from "../address/transitions";
import type { Schemas } from "../api/types";
import { playerName } from "../board/BoardView";
import { Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { count } from "../text/words";

const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

function Strategy({ strategy, wins }: { strategy: Schemas["WholeStrategy"]; wins: boolean }) {
  const { address, game, folding } = useOpened();
  const { player, openings, preferences, exceptions, positions } = strategy;
  return (
    <div className="strategy">
      <h3>
        To {wins ? "win" : "hold the draw"} as {playerName(game.drawing, player)}
      </h3>
      {openings.length > 0 && <p>Open with {either.format(openings)}.</p>}
      <ol>
        {preferences.map(({ wanted, text }) => (
          <li key={text}>
            <b>{wanted ? "Prefer" : "Avoid"}</b> a move that {text}.
          </li>
        ))}
      </ol>
      {exceptions.length > 0 && (
        <>
          <p>
            {preferences.length ? "But on" : "On"} {exceptions.length > 1 ? "these boards" : "this board"}, however
            turned or flipped, play the green move.
          </p>
          <Thumbs
            thumbs={exceptions.map(({ board, move, marks }) => ({
              board,
              marks,
              caption: move,
              to: showPosition(address, folding, board.notation, 0),
            }))}
          />
        </>
      )}
      <p className="muted">Checked against every reply, in the {count(positions, "position")} that can arise.</p>
    </div>
  );
}

export function Strategies({ guide }: { guide: Schemas["Guide"] }) {
  return (
    <section>
      <h2>How to play</h2>
      <p>
        Go down the list. Each line narrows the moves that are left, unless it would leave none. Any move that is left
        at the end will do.
      </p>
      <div className="strategies">
        {guide.strategies.map((strategy) => (
          <Strategy key={strategy.player} strategy={strategy} wins={guide.value !== "draw"} />
        ))}
      </div>
    </section>
  );
}
