/** Playing a game. The address holds who plays, and every move. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Address } from "../address/address";
import { amend, go, Link } from "../address/navigation";
import { shown } from "../address/transitions";
import { item, SIDES } from "../api/types";
import { playerName } from "../board/BoardView";
import { GraphView } from "../graph/GraphView";
import { useFigure } from "../graph/useFigure";
import { Part } from "../inspector/parts";
import { LEARNERS } from "../learners/training";
import { useOpened } from "../shell/context";
import { useKeys } from "../shell/hooks";
import { ErrorNotice, Studying, Waiting } from "../shell/notices";
import { capital, count } from "../text/words";
import { Lesson } from "./Lesson";
import { PlayBoard } from "./PlayBoard";
import { type Match, matchQuery, type Move, replyQuery, reviewQuery, studyFor } from "./queries";
import { Reasoning } from "./Reasoning";
import { ValueChart } from "./ValueChart";

const PAUSE_MS = 450;
const PERSON = "person";
const PLAIN: Record<string, string> = {
  [PERSON]: "A person",
  random: "Random",
  perfect: "Perfect play",
  "trap-setter": "The trap-setter",
};

function titleOf(player: string): string {
  const [name = "", seed] = player.split(".");
  const moves = /^lookahead-(\d+)$/.exec(name)?.[1];
  if (moves) return `Looks ${count(Number(moves), "move")} ahead`;
  const known = Object.entries({ ...PLAIN, ...LEARNERS }).find(([each]) => each === name)?.[1] ?? name.slice(0, 30);
  return Number(seed) ? `${known}, seed ${seed}` : known;
}

function Seats() {
  const { address, game, folding } = useOpened();
  const deepest = Math.max(3, ...folding.labels.map(({ depth }) => depth ?? 0));
  const lookaheads = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20]
    .filter((moves) => moves <= deepest)
    .map((moves) => `lookahead-${moves}`);
  const slim = game.name === "tic-tac-toe" ? ["slim"] : [];
  const learners = game.drawing.players < 2 ? [] : [...(game.designed ? ["hoyle", ...slim, "human"] : []), "concepts"];
  const players = [
    PERSON,
    "random",
    ...lookaheads,
    "perfect",
    ...(game.drawing.players < 2 ? [] : ["trap-setter"]),
    ...learners,
  ];
  return SIDES.slice(0, game.drawing.players).map((side, i) => (
    <label key={side}>
      <b>{capital(playerName(game.drawing, i))}</b>
      <select value={address[side]} onChange={({ target }) => go({ ...address, [side]: target.value })}>
        {[...new Set([...players, address[side]])].map((player) => (
          <option key={player} value={player}>
            {titleOf(player)}
          </option>
        ))}
      </select>
    </label>
  ));
}

function Surroundings({ position, options, onMove }: { position: string; options: Move[]; onMove(move: Move): void }) {
  const { address, space, game, folding } = useOpened();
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
        <Link to={shown(address, folding, position)}>Explore</Link>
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

/** The latest mistake, and the latest move that a program made, up to the position shown. */
function Commentary({ positions }: { positions: Match["positions"] }) {
  const { address, space, game } = useOpened();
  const before = (ply: number) => positions[ply - 1]?.board;
  const seat = (ply: number) => address[before(ply)?.mover ? "second" : "first"];
  const slip = positions.findLastIndex(({ mistake }) => mistake);
  const made = positions.findLastIndex((_, ply) => ply > 0 && seat(ply) !== PERSON);
  const { data: review } = useQuery({
    ...reviewQuery(space, before(slip)?.notation ?? "", positions[slip]?.played?.id ?? ""),
    enabled: slip > 0,
  });
  const { data: reply } = useQuery({
    ...replyQuery(space, before(made)?.notation ?? "", seat(made), address),
    enabled: made > 0,
  });
  // Somebody else may have held that seat at the time.
  const own = reply?.played.id === positions[made]?.played?.id ? reply : undefined;
  return (
    <>
      {review && (
        <section aria-live="polite">
          <h2>
            Move {slip}: a mistake{game.drawing.players === 2 && ` by ${playerName(game.drawing, review.board.mover)}`}
          </h2>
          <Lesson review={review} />
        </section>
      )}
      {own && (
        <Part title={`Why ${playerName(game.drawing, own.board.mover)} played ${own.played.move}`}>
          <Reasoning drawing={game.drawing} board={own.board} decision={own} />
        </Part>
      )}
      {slip < 0 && (
        <p className="muted">
          {positions.length > 1 ? "No mistake so far. " : "Move by clicking the board. "}
          After a mistake, this shows what was missed.
        </p>
      )}
    </>
  );
}

export function PlayPage() {
  const { address, space, game } = useOpened();
  const { at, moves, hints } = address;
  const ply = Math.min(address.ply ?? moves.length, moves.length);
  const whole = useQuery({ ...matchQuery(space, at, moves), placeholderData: keepPreviousData });
  const { data: match, isPlaceholderData: stale } = useQuery({
    ...matchQuery(space, at, moves.slice(0, ply)),
    placeholderData: keepPreviousData,
  });
  const now = match?.positions.at(-1);
  const seat = (mover?: number) => address[mover ? "second" : "first"];
  const player = seat(now?.board.mover);
  const thinking = !!match && !stale && !match.over && player !== PERSON && ply === moves.length;
  const reply = useQuery({ ...replyQuery(space, now?.board.notation ?? "", player, address), enabled: thinking });
  const coming = thinking ? reply.data?.played.id : undefined;
  useEffect(() => {
    const timer = coming && setTimeout(() => amend({ moves: [...moves, coming], ply: undefined }), PAUSE_MS);
    return () => clearTimeout(timer || undefined);
  }, [coming, moves]);

  const positions = whole.data?.positions ?? [];
  const turn = positions.slice(0, ply).findLastIndex(({ board }) => seat(board.mover) === PERSON);
  const upTo = (length: number): Address => ({ ...address, moves: moves.slice(0, length), ply: undefined });
  const look = (next: number) => amend({ ply: next < moves.length ? Math.max(next, 0) : undefined });
  const undo = () => turn >= 0 && go(upTo(turn));
  const toggleHints = () => amend({ hints: hints === "on" ? "off" : "on" });
  useKeys({ z: undo, h: toggleHints, "[": () => look(ply - 1), "]": () => look(ply + 1) });

  if (whole.error) return <ErrorNotice error={whole.error} address={address} />;
  if (!match || !now) return <Waiting>Setting up the board…</Waiting>;
  const options = player === PERSON && !stale ? match.options : [];
  const onMove = ({ id }: Move) => go({ ...address, moves: [...moves.slice(0, ply), id], ply: undefined });
  const name = (side: number) => capital(playerName(game.drawing, side));
  const alone = game.drawing.players === 1;
  const ended = alone
    ? item(
        [`Solved in ${count(ply, "move")}`, "A dead end", match.repeated ? "Back where it has been" : "A dead end"],
        match.winner ?? 2,
      )
    : match.winner === null
      ? `A draw${match.repeated ? ", by repetition" : ""}`
      : `${name(match.winner)} wins`;
  const study = studyFor(player, address);
  return (
    <div className="play-page" aria-busy={stale || (thinking && !reply.error)}>
      <div className="play-main">
        <div className="row seats">
          <Seats />
        </div>
        <div className="play-pictures">
          <div className="play-table">
            <h2 aria-live="polite">
              {match.over ? ended : alone ? `Move ${ply + 1}` : `${name(now.board.mover)} to move`}
            </h2>
            <PlayBoard
              drawing={game.drawing}
              board={now.board}
              options={options}
              hints={hints === "on"}
              last={now.played}
              onMove={onMove}
            />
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
          {thinking && reply.isPending && study && <Studying work={{ ...space, study }}>Getting ready…</Studying>}
          <Commentary positions={match.positions} />
        </div>
      </aside>
    </div>
  );
}
