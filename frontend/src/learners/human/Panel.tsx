import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { amendPage, Link } from "../../address/navigation";
import { type Drawing, item, type Schemas } from "../../api/types";
import { BoardView, placeOnBoard } from "../../board/BoardView";
import { coordinates, geometry, motionShapes, paintedBoard } from "../../board/shapes";
import { PlayBoard } from "../../play/PlayBoard";
import { matchQuery, replyQuery } from "../../play/queries";
import { Reasoning } from "../../play/Reasoning";
import { useOpened } from "../../shell/context";
import { Waiting } from "../../shell/notices";
import { type PanelProps, playerOf } from "../training";
import { BRUSHES, KnownList, Teaching } from "./teaching";

function PatternView({ drawing, cells }: { drawing: Drawing; cells: string }) {
  const move = motionShapes(drawing, { source: -1, target: cells.indexOf("*"), taken: -1 }, "key");
  return (
    <BoardView drawing={drawing} board={paintedBoard(drawing, cells, 0)} overlay={move} outline={1.2} decorative />
  );
}

function Watch() {
  const { address, space, game } = useOpened("learners");
  const match = useQuery({ ...matchQuery(space, address.at, []), placeholderData: keepPreviousData });
  const board = match.data?.positions.at(-1)?.board;
  const reply = useQuery({
    ...replyQuery(space, { at: board?.notation, moves: [] }, playerOf(address), address),
    enabled: !!board && !match.data?.over,
  });
  const error = match.error ?? reply.error;
  return (
    <section>
      <h3>Watch it think</h3>
      <p className="muted">Make moves for both sides. It shows how it would choose the next one.</p>
      <div className="watching">
        <div>
          {board && match.data && (
            <PlayBoard
              drawing={game.drawing}
              board={board}
              options={match.data.options}
              onMove={(move) => amendPage("learners", { at: move.board.notation })}
            />
          )}
          <button disabled={!address.at} onClick={() => amendPage("learners", { at: undefined })}>
            Start again
          </button>
        </div>
        {error ? (
          <p role="alert">{error.message}</p>
        ) : match.data?.over ? (
          <p>{match.data.ending}.</p>
        ) : board && reply.data ? (
          <Reasoning drawing={game.drawing} board={board} decision={reply.data} />
        ) : (
          <Waiting>Thinking…</Waiting>
        )}
      </div>
    </section>
  );
}

function Lookbacks({ lookbacks }: { lookbacks: Schemas["Lookback"][] }) {
  const { drawing } = useOpened().game;
  return (
    <section>
      <h3>Looking back</h3>
      <p className="muted">The contests that changed its mind, each with the board that it went back to.</p>
      <ol className="known">
        {lookbacks.map(({ contest, thoughts }) => {
          const shown = thoughts.findLast(({ cells }) => cells);
          const board = { ...paintedBoard(drawing, "", 0), cells: shown?.cells ?? "" };
          return (
            <li key={contest}>
              <BoardView
                drawing={drawing}
                board={board}
                strokes={shown?.strokes}
                overlay={coordinates(drawing, 7)}
                outline={1.2}
                decorative
              />
              <div>
                <strong>Contest {contest}</strong>
                <p className="muted">{thoughts.map(({ text }) => text).join(" ")}</p>
              </div>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

export default function Panel({ training, ...taught }: PanelProps) {
  const { drawing, designed } = useOpened().game;
  const { points, radius } = geometry(drawing);
  const report = training?.human;
  return (
    <>
      <p>
        It also plays a game far too large to fold: <Link to="/gomoku">play it at Gomoku</Link>.
      </p>
      {designed && (
        <>
          <section>
            <h3>What it knows</h3>
            <KnownList
              {...taught}
              known={report?.known}
              picture={({ cells }) => <PatternView drawing={drawing} cells={cells.replaceAll("/", "")} />}
            />
          </section>
          <section>
            <h3>Teach it a pattern</h3>
            <p className="muted">
              Its own pieces are drawn as {drawing.pieces[0]?.player}, whichever side it plays. Teaching it starts its
              training afresh.
            </p>
            <Teaching
              {...taught}
              points={points.length}
              board={(cells, paint) => (
                <div className="live-board">
                  <PatternView drawing={drawing} cells={cells} />
                  {drawing.points.map(({ name }, i) => (
                    <button
                      type="button"
                      key={i}
                      style={placeOnBoard(item(points, i), radius * 3)}
                      aria-label={`${name}: ${BRUSHES[cells.charAt(i)]?.toLowerCase() ?? "anything"}`}
                      onClick={() => paint(i)}
                    />
                  ))}
                </div>
              )}
            />
          </section>
        </>
      )}
      {training && <Watch />}
      {!!report?.lookbacks.length && <Lookbacks lookbacks={report.lookbacks} />}
    </>
  );
}
