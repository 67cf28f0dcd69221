import { Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import type { Schemas } from "../api/types";
import { BoardView } from "../board/BoardView";
import { motionShapes } from "../board/shapes";
import { worth } from "../inspector/reading";
import { useOpened } from "../shell/context";
import { percent } from "../text/words";

const MOST_OPENINGS = 12;

function Chances({ openings, lookaheads }: Pick<Schemas["Overview"], "openings" | "lookaheads">) {
  return (
    <details>
      <summary>How likely each is to lead the opponent astray</summary>
      <p>
        That depends on how many moves ahead the opponent can see a loss coming. It picks evenly among the rest, and a
        mistake counts for 10% less with each turn that it is delayed.
      </p>
      <table>
        <thead>
          <tr>
            <th>Move</th>
            {lookaheads.map((lookahead) => (
              <th key={lookahead}>Seeing {lookahead} ahead</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {openings.map(({ action, chances }) => (
            <tr key={action.move}>
              <th scope="row">{action.move}</th>
              {chances.map((chance, i) => (
                <td key={i}>{percent(chance)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

export function Openings({ overview }: { overview: Schemas["Overview"] }) {
  const { address, game, folding } = useOpened();
  const openings = overview.openings.slice(0, MOST_OPENINGS);
  const drawing = openings.filter(({ chances }) => chances.length);
  return (
    <div className="phase">
      <h3>The first move</h3>
      <p>
        {openings.length < overview.openings.length
          ? `The best ${openings.length} of the ${overview.openings.length} kinds of first move.`
          : "One first move of each kind, the best first."}
        {drawing.length > 1 && " Among those that draw, the best gives the opponent the most chance to go wrong."}
      </p>
      <ol className="plates">
        {openings.map(({ action }) => (
          <li key={action.move}>
            <Link to={showPosition(address, folding, action.board.notation, 0)}>
              <BoardView
                drawing={game.drawing}
                board={action.target < 0 ? action.board : overview.start}
                overlay={motionShapes(game.drawing, action, "accent")}
                outline={1.4}
                decorative
              />
              <b>{action.move}</b>: {worth(action).toLowerCase()}
              {action.plies !== null && (action.plies > 1 ? " plies" : " ply")}
            </Link>
          </li>
        ))}
      </ol>
      {drawing.length > 0 && <Chances openings={drawing} lookaheads={overview.lookaheads} />}
    </div>
  );
}
