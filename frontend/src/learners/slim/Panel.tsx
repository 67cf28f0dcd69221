/** What SLIM learned in this run, all that it could have, and where its paper differs. */
import { useState } from "react";
import { addressOf } from "../../address/address";
import { Link } from "../../address/navigation";
import { item } from "../../api/types";
import { useOpened } from "../../shell/context";
import type { PanelProps } from "../training";
import { CellNumbers, Lesson, PlanBoard } from "./boards";
import { Descent } from "./Descent";
import { Differences } from "./Differences";
import { OPPONENTS, type Report } from "./terms";
import "./slim.css";

function Run({ report, options, setOptions }: { report: Report } & Omit<PanelProps, "training">) {
  const { opponent, strategies, discoveries, networks } = report;
  const first = options.strategy ?? item(strategies, 0).plan;
  const plans = new Set([...item(networks, 0).strategies.map(({ plan }) => plan), first]);
  return (
    <section>
      <h3>Its strategies</h3>
      <div className="slim-lesson">
        <div className="slim-board">
          <CellNumbers />
        </div>
        <p className="muted">
          A strategy, or GAC, has a goal, actions and constraints. [193] plays cells 1, 9 and 3 for the fork {"{139}"}.
          SLIM opens, against an opponent called REO. On these boards its moves are A, B, C, and REO's are 1, 2, 3.
        </p>
      </div>
      <div className="row">
        <label>
          Opponent{" "}
          <select
            value={options.opponent ?? opponent}
            onChange={(event) => setOptions({ ...options, opponent: event.target.value })}
          >
            {Object.entries(OPPONENTS).map(([name, { title }]) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        </label>
        <label>
          First strategy{" "}
          <select value={first} onChange={(event) => setOptions({ ...options, strategy: event.target.value })}>
            {[...plans].map((plan) => (
              <option key={plan} value={plan}>
                [{plan}]
              </option>
            ))}
          </select>
        </label>
      </div>
      <ul className="slim-known">
        {strategies.map(({ plan, constraints }) => (
          <li key={plan}>
            <Link to={addressOf(`slim-${[...plan].join("-")}-${opponent}`)} title="Its space of experience">
              <PlanBoard plan={plan} />[{plan}]
            </Link>
            {constraints.map(({ cell, line }) => (
              <small key={line} className="muted">{`[${cell} {${line}}]`}</small>
            ))}
          </li>
        ))}
      </ul>
      {discoveries.length ? (
        <ol className="slim-cards">
          {discoveries.map(({ contest, insight }) => (
            <Lesson key={contest} insight={insight} when={`in contest ${contest}`} />
          ))}
        </ol>
      ) : (
        <p className="muted">No contest has taught it anything.</p>
      )}
    </section>
  );
}

export default function Panel({ training, ...choices }: PanelProps) {
  const { game } = useOpened();
  // The last report stays while it trains again, so that the controls do not vanish from under the pointer.
  const [last, setLast] = useState<{ game: string; report: Report }>();
  if (training?.slim && training.slim !== last?.report) setLast({ game: game.id, report: training.slim });
  if (last?.game !== game.id)
    return game.id === "tic-tac-toe" ? null : (
      <p>
        <Link to={{ ...addressOf("tic-tac-toe", "learners"), learner: "slim" }}>See SLIM on tic-tac-toe</Link>
      </p>
    );
  return (
    <>
      <Run report={last.report} {...choices} />
      <Descent report={last.report} />
      <Differences comparison={last.report.comparison} />
    </>
  );
}
