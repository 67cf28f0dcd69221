import { Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import type { Schemas } from "../api/types";
import { BoardView, playerName } from "../board/BoardView";
import { coordinates } from "../board/shapes";
import { useOpened } from "../shell/context";
import { count } from "../text/words";

export function Traps({ overview }: { overview: Schemas["Overview"] }) {
  const { address, game, folding } = useOpened();
  if (!overview.traps.length) return null;
  return (
    <section>
      <h2>Traps</h2>
      <p>Safe moves after which a natural reply loses. Green marks the safe replies, and dashes those that lose.</p>
      <ol className="plates">
        {overview.traps.map(({ setter, lookahead, way, setting, marks }, i) => (
          <li key={i}>
            <Link to={{ ...showPosition(address, folding, setting.board.notation, 0), lookahead }}>
              <BoardView
                drawing={game.drawing}
                board={setting.board}
                marks={marks}
                outline={1}
                overlay={coordinates(game.drawing)}
              />
              Set by {playerName(game.drawing, setter)}
            </Link>
            <p>After {way.join(", ")}.</p>
            <p className="muted">
              Of the {setting.replies} replies that look safe{" "}
              {lookahead ? `${count(lookahead, "move")} ahead` : "at a glance"}, {setting.losing}{" "}
              {setting.losing > 1 ? "lose" : "loses"}.
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
