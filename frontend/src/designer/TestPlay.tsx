/** A live board, on which the design is played as it stands. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Game, item, type Schemas } from "../api/types";
import { BoardView, placeOnBoard, playerName } from "../board/BoardView";
import { coordinates, geometry, motionShapes } from "../board/shapes";
import { circle, type Shape } from "../drawing/shapes";
import { Fault } from "../editor/fields";
import { Waiting } from "../shell/notices";
import { capital, count } from "../text/words";
import { turnQuery } from "./queries";

type Move = Schemas["DesignMove"];

/** The points that could be pressed next to make this move. Undefined if those pressed are not its own. */
function nextPoints({ source, target, taken }: Move, pressed: number[]): number[] | undefined {
  const route = source < 0 ? [target] : [source, target];
  const victims = taken.filter((point) => point !== target);
  if (!pressed.every((point, i) => (i < route.length ? point === route[i] : victims.includes(point)))) return undefined;
  if (pressed.length < route.length) return [item(route, pressed.length)];
  return victims.filter((point) => !pressed.includes(point));
}

export function TestPlay({ game, line, onLine }: { game: Game; line: string[]; onLine(line: string[]): void }) {
  const { data: turn, error, isPlaceholderData: stale } = useQuery(turnQuery(game.id, line.at(-1)));
  const [begun, setBegun] = useState<{ turn?: object; pressed: number[] }>({ pressed: [] });
  const [pointed, setPointed] = useState<Move>();
  const restart = (
    <button disabled={!line.length} onClick={() => onLine([])}>
      Start again
    </button>
  );
  if (error) return <Fault error={error}>{restart}</Fault>;
  const { drawing } = game;
  if (turn?.board.cells.length !== drawing.points.length) return <Waiting>Setting up…</Waiting>;

  const { board, moves } = turn;
  const pressed = begun.turn === turn ? begun.pressed : [];
  const openAfter = (some: number[]) => [...new Set(moves.flatMap((move) => nextPoints(move, some) ?? []))];
  const firsts = openAfter([]);
  const open = openAfter(pressed);
  const play = (move: Move) => stale || onLine([...line, move.position]);
  function press(point: number) {
    const next = open.includes(point) ? [...pressed, point] : pressed.includes(point) ? [] : [point];
    const move = moves.find((each) => nextPoints(each, next)?.length === 0);
    if (move) play(move);
    else setBegun({ turn, pressed: next });
  }

  const { points, radius, cell } = geometry(drawing);
  const slides = moves.some(({ source }) => source >= 0);
  const taking = pressed.length > Number(slides);
  const rings = (some: number[]) => some.map((point) => circle(item(points, point), radius + 2)).join("");
  const overlay: Shape[] = [
    ...coordinates(drawing, 3),
    { d: rings(pressed), fill: "accent", opacity: 0.4 },
    { d: rings(open), stroke: taking ? "bad" : "accent", width: 0.6, dash: [1, 1.8] },
    ...(pointed && moves.includes(pointed)
      ? motionShapes(drawing, { ...pointed, taken: pointed.taken[0] ?? -1, also_taken: pointed.taken[1] }, "accent")
      : []),
  ];
  const mover = capital(playerName(drawing, board.mover));
  const task = taking ? "choose a piece to take" : slides && !pressed.length ? "choose a piece" : "choose a point";
  const hand = board.hands[board.mover];
  const ending = turn.winner === null ? "A draw." : `${capital(playerName(drawing, turn.winner))} wins.`;
  return (
    <>
      <p className="turn" role="status">
        {turn.ended ? <b>{ending}</b> : `${mover} to move${hand ? `, with ${hand} in hand` : ""}: ${task}.`}
      </p>
      <div className="live-board played" aria-busy={stale}>
        <BoardView drawing={drawing} board={board} outline={0.5} overlay={overlay} />
        {[...new Set([...open, ...pressed, ...(taking ? [] : firsts)])]
          .toSorted((a, b) => a - b)
          .map((point) => (
            <button
              key={point}
              aria-label={`Point ${item(drawing.points, point).name}`}
              style={placeOnBoard(item(points, point), Math.min(cell, radius * 2.8))}
              onClick={() => press(point)}
            />
          ))}
      </div>
      <div className="row extras">
        <button disabled={!line.length} onClick={() => onLine(line.slice(0, -1))}>
          Take back
        </button>
        {restart}
        <code>{board.notation}</code>
      </div>
      <div className="row" role="group" aria-label="Legal moves" onPointerLeave={() => setPointed(undefined)}>
        {moves
          .filter((move) => nextPoints(move, pressed))
          .map((move, i) => (
            <button
              key={i}
              className="quiet"
              onPointerEnter={() => setPointed(move)}
              onFocus={() => setPointed(move)}
              onClick={() => play(move)}
            >
              {move.move}
            </button>
          ))}
        {turn.more > 0 && <span className="muted">and {count(turn.more, "more move")}</span>}
      </div>
    </>
  );
}
