/** A graph's deadlocks, each with a shortest trace: for its guide, and for its import page. */
import type { Address } from "../address/address";
import { Link } from "../address/navigation";
import type { Schemas } from "../api/types";
import { clipped, count, number } from "../text/words";
import "./deadlocks.css";

type Deadlock = Schemas["Deadlock"];

const MOST_IN_VIEW = 5;
const LONGEST_NAME = 200;

interface Props {
  deadlocks: Schemas["Deadlocks"];
  /** Where a node is seen in the graph. */
  addressOf(notation: string): Address;
}

function Trace({ deadlock: { trace, length, start, is_reachable } }: { deadlock: Deadlock }) {
  return (
    <>
      <span className="muted">
        {length ? `${count(length, "move")} from ${clipped(start, LONGEST_NAME)}` : "It is a start"}
        {!is_reachable && ". No declared start leads to it"}
        {trace.length < length && `. These are the last ${trace.length}`}
      </span>
      {length > 0 && (
        <ol className="trace" aria-label="Trace">
          {trace.map((move, i) => (
            <li key={i}>{move}</li>
          ))}
        </ol>
      )}
    </>
  );
}

export function DeadlockList({ deadlocks: { total, listed }, addressOf }: Props) {
  const list = (some: Deadlock[]) => (
    <ul className="deadlocks">
      {some.map((deadlock) => (
        <li key={deadlock.notation}>
          <Link to={addressOf(deadlock.notation)}>{clipped(deadlock.caption || deadlock.position, LONGEST_NAME)}</Link>{" "}
          <Trace deadlock={deadlock} />
        </li>
      ))}
    </ul>
  );
  if (!total) return <p>There is no deadlock: every node has a move, or an outcome.</p>;
  return (
    <>
      <p>
        {total === 1 ? "One node has" : `${number(total)} nodes have`} no move and no outcome.{" "}
        {listed.length < total
          ? `Only the nearest ${number(listed.length)} are listed, each with a shortest trace.`
          : `${total === 1 ? "Here is" : "Each has"} a shortest trace that leads to it.`}
      </p>
      {list(listed.slice(0, MOST_IN_VIEW))}
      {listed.length > MOST_IN_VIEW && (
        <details className="more-deadlocks">
          <summary>{number(listed.length - MOST_IN_VIEW)} more</summary>
          {list(listed.slice(MOST_IN_VIEW))}
        </details>
      )}
    </>
  );
}
