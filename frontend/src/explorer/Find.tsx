/** Finding a position, by typing it or by clicking pieces on to a board. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type FormEvent, useEffect, useState } from "react";
import { type Address, openPage } from "../address/address";
import { amend, go, Link } from "../address/navigation";
import { problemOf } from "../api/client";
import { positionQuery } from "../api/queries";
import { type Drawing, item } from "../api/types";
import { BoardView, placeOnBoard } from "../board/BoardView";
import { geometry } from "../board/shapes";
import { verdict } from "../inspector/reading";
import { useOpened } from "../shell/context";
import { Dialog } from "../shell/Dialog";
import { capital } from "../text/words";
import { placeExplaining } from "./places";

interface Draft {
  cells: string[];
  /** Undefined while they are left for the pieces to imply. */
  turn?: { mover: number; hands: [number, number] };
}

/** As much of the text as makes sense. The server is the judge of the whole. */
function draftOf(text: string, { points, pieces }: Drawing): Draft {
  const [cells = "", mover, hands = ""] = text.toUpperCase().replaceAll("…", "...").replace(/[\s/]/g, "").split(":");
  const letters = pieces.map(({ letter }) => letter);
  const [first, second] = hands.split("-").map(Number);
  return {
    cells: points.map((_, i) => letters.find((letter) => letter === cells[i]) ?? "."),
    turn: mover
      ? { mover: Math.max(letters.indexOf(mover.charAt(0)), 0), hands: [first || 0, second || 0] }
      : undefined,
  };
}

/** The turn of a position in which nothing has been taken. */
function impliedTurn(cells: string[], { pieces, in_hand }: Drawing): NonNullable<Draft["turn"]> {
  const [first = 0, second = 0] = pieces.map(({ letter }) => cells.filter((cell) => cell === letter).length);
  return { mover: Number(first > second), hands: [Math.max(in_hand - first, 0), Math.max(in_hand - second, 0)] };
}

function textOf({ cells, turn }: Draft, drawing: Drawing): string {
  const implied = impliedTurn(cells, drawing);
  const stated = turn ?? (drawing.asks_mover && !implied.hands.some(Boolean) ? implied : undefined);
  if (!stated) return cells.join("");
  const hands = stated.hands.some(Boolean) ? `:${stated.hands.join("-")}` : "";
  return `${cells.join("")}:${item(drawing.pieces, stated.mover).letter.toLowerCase()}${hands}`;
}

function Painting({ text, onChange }: { text: string; onChange(text: string): void }) {
  const { drawing } = useOpened().game;
  const { points, radius } = geometry(drawing);
  const draft = draftOf(text, drawing);
  const turn = draft.turn ?? impliedTurn(draft.cells, drawing);
  const cycle = [".", ...drawing.pieces.map(({ letter }) => letter)];
  const change = (changes: Partial<Draft>) => onChange(textOf({ ...draft, ...changes }, drawing));
  return (
    <div className="painting">
      <div className="live-board">
        <BoardView
          drawing={drawing}
          board={{ notation: text, cells: draft.cells.join(""), lines: [], ...turn }}
          outline={1}
          decorative
        />
        {drawing.points.map(({ name }, i) => {
          const content = cycle.indexOf(item(draft.cells, i));
          return (
            <button
              key={name}
              type="button"
              style={placeOnBoard(item(points, i), radius * (drawing.style === "cells" ? 3.4 : 2.3))}
              aria-label={`${name}: ${drawing.pieces[content - 1]?.player ?? "empty"}`}
              onClick={() => change({ cells: draft.cells.with(i, item(cycle, (content + 1) % cycle.length)) })}
            />
          );
        })}
      </div>
      <div className="painting-options">
        <p className="muted">
          Click a point once for {drawing.pieces.map(({ player }) => player).join(", twice for ")}.
        </p>
        {drawing.asks_mover && (
          <label>
            To move
            <select
              value={turn.mover}
              onChange={(event) => change({ turn: { ...turn, mover: Number(event.target.value) } })}
            >
              {drawing.pieces.map(({ player }, side) => (
                <option key={side} value={side}>
                  {capital(player)}
                </option>
              ))}
            </select>
          </label>
        )}
        {drawing.in_hand > 0 &&
          drawing.pieces.map(({ player }, side) => (
            <label key={side}>
              {capital(player)} in hand
              <input
                type="number"
                min={0}
                max={drawing.in_hand}
                value={turn.hands[side]}
                onChange={(event) =>
                  change({
                    turn: { ...turn, hands: turn.hands.with(side, Number(event.target.value)) as [number, number] },
                  })
                }
              />
            </label>
          ))}
        <button type="button" onClick={() => onChange("")}>
          Clear
        </button>
      </div>
    </div>
  );
}

export function Find() {
  const { address, space, game, folding } = useOpened();
  const [text, setText] = useState(address.find ?? "");
  const typed = text.trim();
  const query = useQuery({
    ...positionQuery(space, { at: typed, step: address.step }),
    enabled: !!typed,
    placeholderData: keepPreviousData,
  });
  const found = typed ? query.data : undefined;
  const problem = query.error && problemOf(query.error);
  const asStart: Address = { ...openPage(address, "graph"), from: found?.board.notation ?? typed, step: 0 };
  useEffect(() => {
    const timer = setTimeout(() => amend({ find: text }), 200);
    return () => clearTimeout(timer);
  }, [text]);

  async function show(event: FormEvent) {
    event.preventDefault();
    const answer = typed && (query.isPlaceholderData || query.isPending ? (await query.refetch()).data : found);
    if (!answer) return;
    amend({ find: undefined });
    go(placeExplaining(address, folding, answer));
  }

  const hidden = found?.whereabouts && ` Step ${found.whereabouts.hidden_at} hid it.`;
  const label = found && item(folding.labels, found.label);
  return (
    <Dialog title="Find a position" onClose={() => amend({ find: undefined })}>
      <form className="find" onSubmit={show}>
        <input
          data-first
          aria-label="Position"
          placeholder={`For example ${game.sample.notation}`}
          value={text}
          maxLength={1000}
          spellCheck={false}
          autoCapitalize="off"
          autoComplete="off"
          onChange={(event) => setText(event.target.value)}
        />
        {game.designed && <Painting text={text} onChange={setText} />}
        {!game.designed && found && <BoardView drawing={game.drawing} board={found.board} outline={1} />}
        <div className="dialog-foot">
          <p className="find-answer" role="status">
            {problem?.message}
            {found &&
              label &&
              `${label.collapse ? `${label.text}. ` : ""}${verdict(game.drawing, found)}.${hidden ?? ""}`}
          </p>
          <p className="row">
            <button className="primary" disabled={!typed || !!problem}>
              Show it
            </button>
            {(found || problem?.code === "unreachable") && (
              <Link className="button" to={asStart}>
                Start from here
              </Link>
            )}
          </p>
        </div>
      </form>
    </Dialog>
  );
}
