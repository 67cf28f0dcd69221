/** Playing a game. The address holds who plays, and every move. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { PlayAddress } from "../address/address";
import { amend, amendPage, go, Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import { playerName } from "../board/BoardView";
import { GraphView } from "../graph/GraphView";
import { useFigure } from "../graph/useFigure";
import { useOpened } from "../shell/context";
import { useKeys } from "../shell/hooks";
import { ErrorNotice, Studying, Waiting } from "../shell/notices";
import { capital } from "../text/words";
import { Commentary, Summary } from "./Commentary";
import { Latest } from "./Latest";
import { PlayBoard } from "./PlayBoard";
import { matchQuery, type Move, replyQuery, studyFor } from "./queries";
import { PERSON, seatOf, Seats } from "./Seats";
import { ValueChart } from "./ValueChart";

const PAUSE_MS = 450;

function Surroundings({ position, options, onMove }: { position: string; options: Move[]; onMove(move: Move): void }) {
  const { address, space, game, folding } = useOpened("play");
  const scene = { step: address.step, focus: position, at: position };
  const { data: figure, isPlaceholderData } = useFigure(space, scene, game.drawing, folding.labels);
  function select(node: number | undefined) {
    const move =
      node === undefined
        ? undefined
        : options.find(({ board }) => board.notation === figure?.node(node).board.notation);
    if (move) onMove(move);
  }
  return (
    <div className="play-graph">
      <div className="explorer-bar">
        <select
          aria-label="The graph's step"
          value={address.step}
          onChange={({ target }) => amend({ step: Number(target.value) })}
        >
          {folding.steps.map(({ name }, step) => (
            <option key={step} value={step}>
              {step ? `After step ${step}: ${name}` : "The graph, unfolded"}
            </option>
          ))}
        </select>
        {figure && !isPlaceholderData && !figure.picture.line.length && (
          <span className="muted">Folded away, below this.</span>
        )}
        <Link to={showPosition(address, folding, position)}>Explore</Link>
      </div>
      {figure ? (
        <GraphView
          name="The graph"
          figure={figure}
          busy={isPlaceholderData}
          legend={false}
          select={(node, walked) => walked || select(node)}
          activate={(_, node) => select(node)}
        />
      ) : (
        <Waiting>Drawing the graph…</Waiting>
      )}
    </div>
  );
}

export function PlayPage() {
  const { address, space, game } = useOpened("play");
  const { at, moves, hints } = address;
  const ply = Math.min(address.ply ?? moves.length, moves.length);
  const whole = useQuery({ ...matchQuery(space, at, moves), placeholderData: keepPreviousData });
  const { data: match, isPlaceholderData: stale } = useQuery({
    ...matchQuery(space, at, moves.slice(0, ply)),
    placeholderData: keepPreviousData,
  });
  const now = match?.positions.at(-1);
  const player = seatOf(address, now?.board.mover);
  const thinking = !!match && !stale && !match.over && player !== PERSON && ply === moves.length;
  const reply = useQuery({
    ...replyQuery(space, { at: match?.positions[0]?.board.notation, moves }, player, address),
    enabled: thinking,
  });
  const coming = thinking ? reply.data?.played.id : undefined;
  useEffect(() => {
    const timer =
      coming && setTimeout(() => amendPage("play", { moves: [...moves, coming], ply: undefined }), PAUSE_MS);
    return () => clearTimeout(timer || undefined);
  }, [coming, moves]);

  const positions = whole.data?.positions ?? [];
  const turn = positions.slice(0, ply).findLastIndex(({ board }) => seatOf(address, board.mover) === PERSON);
  const upTo = (length: number): PlayAddress => ({ ...address, moves: moves.slice(0, length), ply: undefined });
  const look = (next: number) => amendPage("play", { ply: next < moves.length ? Math.max(next, 0) : undefined });
  const undo = () => turn >= 0 && go(upTo(turn));
  const toggleHints = () => amendPage("play", { hints: hints === "on" ? "off" : "on" });
  useKeys({ z: undo, h: toggleHints, "[": () => look(ply - 1), "]": () => look(ply + 1) });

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
              {thinking && reply.error ? (
                reply.error.message
              ) : preparing ? (
                "Getting ready…"
              ) : (
                <Summary positions={match.positions} />
              )}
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
              <Link className={match.over ? "button primary" : "button"} to={{ ...upTo(0), seed: address.seed + 1 }}>
                New game
              </Link>
              {match.stopped && <Link to={{ ...upTo(0), at: now.board.notation }}>Play on</Link>}
              {at && <Link to={{ ...upTo(0), at: undefined }}>From the start</Link>}
            </div>
          </div>
          <Surroundings position={now.board.notation} options={options} onMove={onMove} />
        </div>
        <ValueChart positions={positions} ply={ply} onPly={look} />
      </div>
      <aside className="side" aria-label="Commentary">
        <div className="inspector">
          {thinking && reply.error && (
            <p role="alert" className="fault">
              {reply.error.message}
            </p>
          )}
          {preparing && <Studying work={{ ...space, study }}>Getting ready…</Studying>}
          <Commentary positions={match.positions} />
        </div>
      </aside>
    </div>
  );
}
