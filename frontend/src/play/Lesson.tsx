/** What a move found or missed: its label, its concept on the board, and the line to step through. */
import { Fragment, useState } from "react";
import { Link } from "../address/navigation";
import { lastGallery, showPosition } from "../address/transitions";
import { type Board, item } from "../api/types";
import { BoardView } from "../board/BoardView";
import { coordinates, motionShapes } from "../board/shapes";
import { LabelConcept, useLabelOutline } from "../inspector/LabelConcept";
import { Part } from "../inspector/parts";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import type { Move, Review } from "./queries";
import "./play.css";

function Line({ title, board, line }: { title: string; board: Board; line: Move[] }) {
  const { drawing } = useOpened().game;
  const [ply, setPly] = useState(0);
  const next = line[ply];
  return (
    <Part title={title}>
      <div className="thoughts">
        <BoardView
          drawing={drawing}
          board={line[ply - 1]?.board ?? board}
          overlay={[
            ...coordinates(drawing, 6),
            ...(next ? motionShapes(drawing, next, next.value === "win" ? "key" : "accent") : []),
          ]}
          outline={1.2}
        />
        <div>
          <div className="row">
            <button aria-label="Back one move" disabled={!ply} onClick={() => setPly(ply - 1)}>
              ←
            </button>
            <button aria-label="On one move" disabled={!next} onClick={() => setPly(ply + 1)}>
              →
            </button>
          </div>
          <ol className="line">
            {line.map(({ move }, i) => (
              <li key={i}>
                <button aria-current={i === ply ? "step" : undefined} onClick={() => setPly(i)}>
                  {move}
                </button>
              </li>
            ))}
          </ol>
        </div>
      </div>
    </Part>
  );
}

export function Lesson({ review }: { review: Review }) {
  const { address, game, folding } = useOpened();
  const { board, played, point, best, right } = review;
  const labelled = point ? { ...point, made: true } : undefined;
  const strokes = useLabelOutline(address, labelled);
  const there = point?.board ?? board;
  const before = there.notation === board.notation;
  const marks = [
    ...best.map((each) => ({ ...each, role: "key" as const })),
    ...(right ? [] : [{ ...played, role: "losing" as const }]),
  ];
  const drills = point && lastGallery(address, folding, [`label=${point.label_name}`]);
  return (
    <div className="lesson">
      <div className="thoughts">
        <BoardView
          drawing={game.drawing}
          board={there}
          strokes={strokes}
          marks={before ? marks : []}
          overlay={coordinates(game.drawing, 6)}
          outline={1.2}
        />
        <div>
          <p>{review.text}</p>
          {point && (
            <p>
              {before ? "This was" : "It leaves"}:{" "}
              <Link to={showPosition(address, folding, there.notation, point.made)}>
                {item(folding.labels, point.label).text}
              </Link>
            </p>
          )}
          {drills && address.page === "play" && !published && <Link to={{ ...drills, show: "drill" }}>Drill this</Link>}
        </div>
      </div>
      {labelled && <LabelConcept address={address} found={labelled} />}
      <Fragment key={`${board.notation} ${played.id}`}>
        {review.line.length > 0 && <Line title={review.line_title} board={board} line={review.line} />}
        {review.missed.length > 0 && (
          <Line
            title={game.drawing.players === 1 ? "The solution that was there" : "The win that was there"}
            board={board}
            line={review.missed}
          />
        )}
      </Fragment>
    </div>
  );
}
