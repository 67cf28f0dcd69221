/** Why a player made its move: its thoughts in order, and its advisors' votes. */
import { useEffect, useState } from "react";
import type { Board, Drawing } from "../api/types";
import { BoardView } from "../board/BoardView";
import { coordinates, motionShapes } from "../board/shapes";
import { prefersStillness } from "../shell/theme";
import type { Reply } from "./queries";
import "./play.css";

const THOUGHT_MS = 700;
const MOST_MOVES = 9;

function Thoughts({ drawing, board, decision: { thoughts, played } }: Props) {
  const still = prefersStillness();
  const [{ shown, running }, setState] = useState({ shown: still ? thoughts.length - 1 : 0, running: !still });
  const last = thoughts.length - 1;
  useEffect(() => {
    const timer = running && shown < last && setTimeout(() => setState({ shown: shown + 1, running }), THOUGHT_MS);
    return () => clearTimeout(timer || undefined);
  }, [shown, running, last]);
  const { strokes, cells } = thoughts[shown] ?? {};
  return (
    <div className="thoughts">
      <BoardView
        drawing={drawing}
        board={cells ? { ...board, cells } : board}
        strokes={strokes}
        overlay={[...coordinates(drawing, 6), ...(shown === last ? motionShapes(drawing, played, "accent") : [])]}
        outline={1.2}
      />
      <ol>
        {thoughts.map(({ text }, i) => (
          <li key={i}>
            <button
              aria-current={i === shown ? "step" : undefined}
              onClick={() => setState({ shown: i, running: false })}
            >
              {text}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}

function Votes({ votes, played }: Reply) {
  const total = (name: string) =>
    votes.reduce((sum, { weight, strengths }) => sum + weight * (strengths[name] ?? 0), 0);
  const named = [...new Set([played.move, ...votes.flatMap(({ strengths }) => Object.keys(strengths))])];
  const moves = [played.move, ...named.slice(1).sort((a, b) => total(b) - total(a))].slice(0, MOST_MOVES);
  const cell = (name: string, exact: number | undefined, value = exact && Number(exact.toFixed(1))) => (
    <td key={name} className={!value ? "muted" : value > 0 ? "for" : "opposed"}>
      {value === undefined ? "" : `${value > 0 ? "+" : value < 0 ? "−" : ""}${Math.abs(value)}`}
    </td>
  );
  return (
    <div className="votes" role="region" aria-label="The vote" tabIndex={0}>
      <table>
        {named.length > moves.length && (
          <caption className="muted">
            The {moves.length} best-voted of {named.length} moves
          </caption>
        )}
        <thead>
          <tr>
            <th>Advisor</th>
            <th>Weight</th>
            {moves.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {votes.map(({ advisor, weight, strengths }, i) => (
            <tr key={i}>
              <th>{advisor}</th>
              <td className="muted">{weight.toFixed(2)}</td>
              {moves.map((name) => cell(name, strengths[name]))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th colSpan={2}>Weighted total</th>
            {moves.map((name) => cell(name, total(name)))}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

interface Props {
  drawing: Drawing;
  board: Board;
  decision: Reply;
}

export function Reasoning(props: Props) {
  const { why, thoughts, votes, played } = props.decision;
  return (
    <div className="reasoning">
      <p>{why}</p>
      {thoughts.length > 0 && <Thoughts key={`${props.board.notation} ${played.id}`} {...props} />}
      {votes.length > 0 && <Votes {...props.decision} />}
    </div>
  );
}
