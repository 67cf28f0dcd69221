/** A group's main line, told three ways, and played out on a board. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import type { Address } from "../address/address";
import { amend, useBackOrForward } from "../address/navigation";
import { api, reply } from "../api/client";
import { spaceQuery } from "../api/queries";
import { item, type Schemas } from "../api/types";
import { BoardView, playerName } from "../board/BoardView";
import { coordinates, motionShapes } from "../board/shapes";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { ErrorNotice } from "../shell/notices";
import { capital } from "../text/words";
import "./tactics.css";

const TELLINGS: Record<Address["told"], string> = {
  redescribed: "In concepts",
  absolute: "By points",
  abbreviated: "Winner only",
};
const MOVE_MS = 1100;

export function Sequence({ address, group }: { address: Address; group: string }) {
  const { space, game } = useOpened();
  const [, made = "0", ...via] = address.line[0] === group ? address.line : [];
  const { data, error, isFetching } = useQuery({
    ...spaceQuery("sequence", space, { group, via }, (init) =>
      reply<Schemas["ActionSequence"]>(api.GET("/api/games/{game}/sequence", init)),
    ),
    placeholderData: keepPreviousData,
  });
  const turns = data?.turns ?? [];
  const ply = Math.min(Math.max(Math.floor(Number(made)) || 0, 0), turns.length);
  const show = (next: number, moves = via) =>
    amend({ line: next || moves.length ? [group, String(next), ...moves] : [] });

  const [playing, setPlaying] = useState<string>();
  useBackOrForward(() => setPlaying(undefined));
  const running = playing === group && ply < turns.length;
  const advance = useEffectEvent(() => {
    show(ply + 1);
    if (ply + 1 >= turns.length) setPlaying(undefined);
  });
  useEffect(() => {
    const timer = running ? setInterval(advance, MOVE_MS) : undefined;
    return () => clearInterval(timer);
  }, [running]);

  if (error) return <ErrorNotice error={error} address={address} />;
  if (!data) return <div className="sequence" aria-busy />;
  if (!turns.length) return <p className="muted">This group holds no moves.</p>;

  const { drawing } = game;
  const board = ply ? item(turns, ply - 1).played.board : data.start;
  const next = turns[ply]?.played;
  const overlay = next ? motionShapes(drawing, next, next.mover === data.winner ? "key" : "accent") : [];
  const words = (action: Schemas["Action"]) => (address.told === "redescribed" ? action.redescribed : action.absolute);
  const who = (player: number) => capital(playerName(drawing, player));
  return (
    <div className="sequence" aria-busy={isFetching}>
      <div className="sequence-board">
        <BoardView drawing={drawing} board={board} overlay={[...coordinates(drawing, 6), ...overlay]} outline={1.2} />
        <div className="sequence-controls small">
          <div className="row">
            <button aria-label="Back one move" disabled={!ply} onClick={() => show(ply - 1)}>
              ←
            </button>
            <button
              onClick={() => {
                if (ply === turns.length) show(0);
                setPlaying(running ? undefined : group);
              }}
            >
              {running ? "Stop" : "Play out"}
            </button>
            <button aria-label="On one move" disabled={!next} onClick={() => show(ply + 1)}>
              →
            </button>
          </div>
          <select
            aria-label="Telling"
            value={address.told}
            onChange={(event) => amend({ told: event.target.value as Address["told"] })}
          >
            {Object.entries(TELLINGS).map(([telling, name]) => (
              <option key={telling} value={telling}>
                {name}
              </option>
            ))}
          </select>
          {board.hands.some(Boolean) && <p className="muted">{board.hands.join(" and ")} in hand</p>}
        </div>
      </div>
      <div>
        {data.saving.length > 0 && (
          <p className="saving">
            {data.saving.length > 1
              ? `Safe: ${data.saving.map(({ move }) => move).join(", ")}.`
              : `The saving move, ${item(data.saving, 0).move}, ${item(data.saving, 0).redescribed}.`}{" "}
            <span className="muted">After a mistake:</span>
          </p>
        )}
        <ol className="turns">
          {turns.map(({ played, branches }, i) =>
            address.told === "abbreviated" && data.winner !== null && played.mover !== data.winner ? null : (
              <li key={i} className={played.mover === data.winner ? "winning" : undefined}>
                <button aria-current={i === ply ? "step" : undefined} onClick={() => show(i)}>
                  {who(played.mover)} {words(played)}
                </button>
                {branches.length && !published ? (
                  <select
                    aria-label={`Other moves at turn ${i + 1}`}
                    title={`${branches.length} more, each with a line of its own`}
                    value={played.move}
                    onChange={(event) =>
                      show(i, [...turns.slice(0, i).map((turn) => turn.played.move), event.target.value])
                    }
                  >
                    {[played, ...branches].map(({ move }) => (
                      <option key={move}>{move}</option>
                    ))}
                  </select>
                ) : (
                  <span className="muted">{played.move}</span>
                )}
              </li>
            ),
          )}
        </ol>
      </div>
    </div>
  );
}
