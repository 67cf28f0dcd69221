import { go, Link } from "../address/navigation";
import { problemOf } from "../api/client";
import type { PoolGraph, Way } from "../api/types";
import { useOpened } from "../shell/context";
import { Studying } from "../shell/notices";
import { number } from "../text/words";
import { intoPool } from "./addresses";
import type { Unfinished } from "./usePools";
import "./pools.css";

const WAY_NAMES: Record<Way, string> = {
  stage: "By stage",
  label: "By label",
  concept: "By concept",
  tactic: "By tactic",
  boards: "As boards",
};

function Pages({ graph: { total, page, by } }: { graph: PoolGraph }) {
  const { address } = useOpened("graph");
  const first = Math.min(address.offset, Math.floor((total - 1) / page) * page);
  const at = (offset: number) => ({ ...intoPool(address, address.pool, address.by), offset });
  return (
    <nav className="pool-pages" aria-label={`Pages of ${by === "boards" ? "boards" : "pools"}`}>
      {first > 0 && (
        <Link className="button quiet" to={at(Math.max(first - page, 0))} aria-label="Previous page">
          ‹
        </Link>
      )}
      <span className="muted">
        {number(first + 1)} to {number(Math.min(first + page, total))} of {number(total)}
      </span>
      {first + page < total && (
        <Link className="button quiet" to={at(first + page)} aria-label="Next page">
          ›
        </Link>
      )}
    </nav>
  );
}

/** In the explorer's bar: which page of a pool's contents is shown, and how they are split. */
export function PoolControls({ graph }: { graph: PoolGraph }) {
  const { address } = useOpened("graph");
  const ways = (Object.keys(WAY_NAMES) as Way[]).filter((way) => graph.ways.includes(way));
  return (
    <>
      {graph.total > graph.page && <Pages graph={graph} />}
      {ways.length > 1 && (
        <select
          className="pool-way"
          aria-label="Show this pool"
          value={graph.by}
          onChange={({ target }) => go(intoPool(address, address.pool, target.value as Way))}
        >
          {ways.map((way) => (
            <option key={way} value={way}>
              {WAY_NAMES[way]}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

/** Over a draft: how far the work that it lacks has come, or why it stopped. */
export function PoolProgress({ work, failure, retry }: Unfinished) {
  const lacking = work.study.by ? `the ${work.study.by}s` : "the moves between pools";
  return (
    <div className="pool-progress">
      {failure ? (
        <p role="status">
          This picture lacks {lacking}. {problemOf(failure).message}{" "}
          <button className="quiet" onClick={() => void retry()}>
            Try again
          </button>
        </p>
      ) : (
        <Studying work={work}>{`Finding ${lacking}…`}</Studying>
      )}
    </div>
  );
}
