/** Playing a game. The address holds who plays, and every move. */
import type { PlayAddress } from "../address/address";
import { amendPage, go, Link } from "../address/navigation";
import { playerName } from "../board/BoardView";
import { showsMap } from "../map/controls";
import { useOpened } from "../shell/context";
import { useKeys } from "../shell/hooks";
import { ErrorNotice, Studying, Waiting } from "../shell/notices";
import { capital } from "../text/words";
import { Coach, CoachButton, coachSummary, useCoaching } from "./Coach";
import { Commentary, Summary } from "./Commentary";
import { Latest } from "./Latest";
import { NearbyGraph } from "./NearbyGraph";
import { PlayBoard } from "./PlayBoard";
import { PlayMap } from "./PlayMap";
import { type Move, studyFor } from "./queries";
import { PERSON, seatOf, Seats } from "./Seats";
import { useMatch } from "./useMatch";
import { ValueChart } from "./ValueChart";

export function PlayPage() {
  const { address, space, game, folding } = useOpened("play");
  const { at, moves, hints } = address;
  const { ply, whole, match, stale, player, thinking, reply } = useMatch(space, address);
  const now = match?.positions.at(-1);
  const positions = whole.data?.positions ?? [];
  const turn = positions.slice(0, ply).findLastIndex(({ board }) => seatOf(address, board.mover) === PERSON);
  const upTo = (length: number): PlayAddress => ({ ...address, moves: moves.slice(0, length), ply: undefined });
  const showPly = (next: number) => amendPage("play", { ply: next < moves.length ? Math.max(next, 0) : undefined });
  const coaching = useCoaching(match);
  const undo = () => turn >= 0 && go(upTo(turn));
  const toggleHints = () => amendPage("play", { hints: hints === "on" ? "off" : "on" });
  useKeys({ z: undo, h: toggleHints, "[": () => showPly(ply - 1), "]": () => showPly(ply + 1) });

  if (whole.error) return <ErrorNotice error={whole.error} address={address} />;
  if (!match || !now) return <Waiting>Setting up the board…</Waiting>;
  const options = player === PERSON && !stale ? match.options : [];
  const onMove = ({ id }: Move) => go({ ...address, moves: [...moves.slice(0, ply), id], ply: undefined });
  const name = (side: number) => capital(playerName(game.drawing, side));
  const alone = game.drawing.players === 1;
  const study = studyFor(player, address);
  const preparing = thinking && reply.isPending && study;
  return (
    <div className="play-page" aria-busy={stale || (thinking && !reply.error)}>
      <div className="play-main">
        <div className="row seats">
          <Seats />
        </div>
        <div className="play-pictures">
          <div className="play-table">
            <h2 aria-live="polite">
              {match.ending ?? (alone ? `Move ${ply + 1}` : `${name(now.board.mover)} to move`)}
            </h2>
            <PlayBoard
              drawing={game.drawing}
              board={now.board}
              options={options}
              total={match.option_count}
              hints={hints === "on"}
              last={now.played}
              onMove={onMove}
            />
            <Latest>
              {thinking && reply.error
                ? reply.error.message
                : preparing
                  ? "Getting ready…"
                  : (coachSummary(coaching) ?? <Summary positions={match.positions} />)}
            </Latest>
            <div className="row">
              <button disabled={turn < 0} onClick={undo} title="Take back your last move (Z)">
                Undo
              </button>
              <button
                aria-pressed={hints === "on"}
                onClick={toggleHints}
                title="Mark each move with its value, in plies (H)"
              >
                Hints
              </button>
              <CoachButton />
              <Link className={match.over ? "button primary" : "button"} to={{ ...upTo(0), seed: address.seed + 1 }}>
                New game
              </Link>
              {match.stopped && <Link to={{ ...upTo(0), at: now.board.notation }}>Play on</Link>}
              {at && <Link to={{ ...upTo(0), at: undefined }}>From the start</Link>}
            </div>
          </div>
          {showsMap(address, folding) ? (
            <PlayMap positions={match.positions.map(({ board }) => board.notation)} options={options} onMove={onMove} />
          ) : (
            <NearbyGraph position={now.board.notation} options={options} onMove={onMove} />
          )}
        </div>
        <ValueChart positions={positions} ply={ply} onPly={showPly} />
      </div>
      <aside className="side" aria-label="Commentary">
        <div className="inspector">
          {thinking && reply.error && (
            <p role="alert" className="fault">
              {reply.error.message}
            </p>
          )}
          {preparing && <Studying work={{ ...space, study }}>Getting ready…</Studying>}
          {address.coach && <Coach link={address.coach} coaching={coaching} />}
          <Commentary positions={match.positions} />
        </div>
      </aside>
    </div>
  );
}
