/** The vote behind Hoyle's move from a position that a person clicks to, or types. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { amendPage } from "../../address/navigation";
import { playerName } from "../../board/BoardView";
import { motionShapes } from "../../board/shapes";
import { LateInput } from "../../editor/fields";
import { PlayBoard } from "../../play/PlayBoard";
import { matchQuery, replyQuery } from "../../play/queries";
import { Reasoning } from "../../play/Reasoning";
import { useOpened } from "../../shell/context";
import { playerOf } from "../training";

export function Voting() {
  const { address, space, game } = useOpened("learners");
  const { at } = address;
  const asked = useQuery({ ...matchQuery(space, at, []), placeholderData: keepPreviousData });
  const start = useQuery({ ...matchQuery(space, undefined, []), enabled: asked.isError });
  const match = asked.data ?? start.data;
  const board = match?.positions[0]?.board;
  const reply = useQuery({
    ...replyQuery(space, { at: board?.notation, moves: [] }, playerOf(address), address),
    enabled: match?.over === false,
    placeholderData: keepPreviousData,
  });
  const decision = match?.over ? undefined : reply.data;
  const next = decision?.board.notation === board?.notation ? decision?.played : undefined;
  const error = asked.error ?? reply.error;
  return (
    <section>
      <h3>The vote behind any move</h3>
      <p className="muted">Click the board to move for either side, or type a position.</p>
      <div className="row">
        <label>
          Position{" "}
          <LateInput
            value={at ?? board?.notation ?? ""}
            onChange={(text) => amendPage("learners", { at: text || undefined })}
          />
        </label>
        <button disabled={!next} onClick={() => amendPage("learners", { at: next?.board.notation })}>
          Play its move
        </button>
        <button disabled={!at} onClick={() => amendPage("learners", { at: undefined })}>
          Back to the start
        </button>
      </div>
      {error && (
        <p role="alert" className="fault">
          {error.message}
        </p>
      )}
      <div className="hoyle-voting">
        {match && board && (
          <PlayBoard
            drawing={game.drawing}
            board={board}
            options={match.options}
            overlay={next && motionShapes(game.drawing, next, "accent")}
            onMove={(move) => amendPage("learners", { at: move.board.notation })}
          />
        )}
        <div>
          {match?.over && <p>{match.ending}.</p>}
          {decision && (
            <>
              <h4 aria-live="polite">
                As {playerName(game.drawing, decision.board.mover)}, Hoyle plays {decision.played.move}
              </h4>
              <Reasoning drawing={game.drawing} board={decision.board} decision={decision} />
            </>
          )}
        </div>
      </div>
    </section>
  );
}
