import { useQuery } from "@tanstack/react-query";
import { addressOf, spaceFor } from "../address/address";
import { Link } from "../address/navigation";
import { pack } from "../address/packing";
import { cancel, useJob } from "../api/jobs";
import { gameQuery } from "../api/queries";
import type { Board, Drawing } from "../api/types";
import { BoardView } from "../board/BoardView";
import { motionShapes } from "../board/shapes";
import { Waiting } from "../shell/notices";
import { capital } from "../text/words";
import { documentOf, type Painting, type Player } from "./painting";
import { type Life, lifeQuery } from "./queries";

/** A board with its region lit, and a dot on each of `points`. */
export function MarkedBoard({ drawing, board, points }: { drawing: Drawing; board: Board; points: string[] }) {
  const spots = drawing.points.flatMap(({ name }, target) =>
    points.includes(name) ? motionShapes(drawing, { source: -1, target, taken: -1 }, "key") : [],
  );
  const region = drawing.links.filter((ends) => ends.every((point) => point < board.cells.length));
  const strokes = [...region, ...[...board.cells].map((_, point) => [point])];
  return <BoardView drawing={drawing} board={board} overlay={spots} strokes={strokes} outline={0.8} decorative />;
}

const HEADINGS: Partial<Record<Life["status"], string>> = {
  undecided: "no verdict",
  "life-delayed": "repetition",
  "death-delayed": "repetition",
};

/** The moves that achieve the status, or none if passing does as well. */
function keyMoves({ moves, status }: Life): string[] {
  if (status === "undecided" || moves.pass === status) return [];
  return Object.keys(moves).filter((move) => moves[move] === status);
}

function advice(life: Life, defends: boolean): string {
  const moves = keyMoves(life);
  const player = capital(life.mover);
  if (life.status === "undecided") return "";
  if (moves.length) return `${player} plays ${new Intl.ListFormat("en", { type: "disjunction" }).format(moves)}.`;
  if (life.status === (defends ? "dead" : "alive")) return `No move helps ${life.mover}.`;
  return `${player} can play elsewhere.`;
}

/** How a problem ends with one side first. */
export function Result({ painting, first, defends }: { painting: Painting; first: Player; defends: boolean }) {
  const game = pack(documentOf(painting, first));
  const { data: life, error, isFetching, refetch } = useQuery(lifeQuery(game));
  const { data: rules } = useQuery(gameQuery(game));
  const job = useJob(spaceFor(game));
  return (
    <section className="go-result" aria-label={`${capital(first)} first`}>
      <div className="board">
        {rules && <MarkedBoard drawing={rules.drawing} board={rules.start} points={life ? keyMoves(life) : []} />}
      </div>
      <div>
        <h3>
          {capital(first)} first
          {life && (
            <>
              : <span className={`go-${life.status}`}>{HEADINGS[life.status] ?? life.status}</span>
            </>
          )}
        </h3>
        {life ? (
          <>
            <p>
              {advice(life, defends)} {life.verdict}
            </p>
            {life.status === "undecided" && (
              <p className="muted">
                Close the wall's gaps, strengthen its weak stones, or mark another target or region.
              </p>
            )}
            <Link className="button primary" to={addressOf(game)}>
              Fold it
            </Link>
          </>
        ) : error && !isFetching ? (
          <>
            <p role="alert">{error.message}</p>
            <button onClick={() => refetch()}>Try again</button>
          </>
        ) : (
          <>
            <Waiting>{job?.stage === "compiling" ? "Preparing the engine…" : `Solving… ${job?.detail ?? ""}`}</Waiting>
            {job && <button onClick={() => cancel(job)}>Cancel</button>}
          </>
        )}
      </div>
    </section>
  );
}
