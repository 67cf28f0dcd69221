/** A gallery of the positions in which a policy gives up the value. */
import { useState } from "react";
import { openPage } from "../../address/address";
import { Link } from "../../address/navigation";
import type { Schemas } from "../../api/types";
import { BoardView, playerName } from "../../board/BoardView";
import { handsCaption } from "../../gallery/sheet";
import { useOpened } from "../../shell/context";
import { capital, number } from "../../text/words";
import type { Audit } from "./queries";

const AT_FIRST = 24;
const MORE = 96;
const RESULTS = { loss: "loses", draw: "only draws", stall: "never finishes" };

function Tile({ blunder }: { blunder: Schemas["Blunder"] }) {
  const { address, game } = useOpened();
  const { drawing } = game;
  const { board, marks, strokes, move, result, best_moves } = blunder;
  const isPuzzle = drawing.players < 2;
  return (
    <Link to={{ ...openPage(address, "play"), at: board.notation }} title={`${blunder.label}\n${blunder.position}`}>
      <BoardView drawing={drawing} board={board} marks={marks} strokes={strokes} outline={1.2} />
      <span>
        {isPuzzle ? "It" : capital(playerName(drawing, board.mover))} plays {move}, and{" "}
        {isPuzzle && result !== "stall" ? "is stuck" : RESULTS[result]}.
      </span>
      <span className="muted">
        {[`Best: ${best_moves.slice(0, 3).join(", ")}`, ...handsCaption(board)].join(" · ")}
      </span>
    </Link>
  );
}

export function Blunders({ audit: { blunders, everywhere } }: { audit: Audit }) {
  const [shown, show] = useState(AT_FIRST);
  return (
    <section>
      <h3>Its blunders</h3>
      <p className="muted">
        Those of its own play come first. Choose one to play on from there.
        {everywhere.blunders > blunders.length &&
          ` These are the first ${number(blunders.length)} of ${number(everywhere.blunders)}.`}
      </p>
      <ol className="audit-blunders">
        {blunders.slice(0, shown).map((blunder) => (
          <li key={blunder.position}>
            <Tile blunder={blunder} />
          </li>
        ))}
      </ol>
      {shown < blunders.length && (
        <div className="row">
          <button onClick={() => show(shown + MORE)}>Show more</button>
        </div>
      )}
    </section>
  );
}
