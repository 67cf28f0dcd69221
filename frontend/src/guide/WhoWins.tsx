import type { Schemas } from "../api/types";
import { useOpened } from "../shell/context";
import { groupBy } from "../groupBy";
import { capital, count, percent } from "../text/words";
import { Figure, Notes } from "./Figure";
import { Openings } from "./Openings";

type ValueRule = Schemas["ValueRule"];

const VALUED = { win: "won", draw: "drawn", loss: "lost" };

function Accuracy({ rule }: { rule: ValueRule }) {
  const { value, positions, share, precision, recall, estimated } = rule;
  return (
    <details>
      <summary>How often this is right</summary>
      <p>
        Of {estimated && "about "}
        {count(positions, "position")}, {percent(share)} are {VALUED[value]} for the player to move. The rule finds{" "}
        {percent(recall)} of those (its recall), and when it says so, it is right {percent(precision)} of the time (its
        precision). {estimated && "These are estimates, from a sample."}
      </p>
    </details>
  );
}

function Rule({ rule }: { rule: ValueRule }) {
  if (!rule.clauses.length) return <p>{rule.text}</p>;
  return (
    <div className="value-rule">
      <p>
        <b>{rule.opening}</b>
      </p>
      <ol className="figures">
        {rule.clauses.map(({ text, tests, example }, i) => (
          <li key={text}>
            <Figure
              board={example}
              shaded={[...new Set(tests.flatMap(({ shaded }) => shaded))]}
              strokes={tests.flatMap(({ strokes }) => strokes)}
            >
              {i ? <b>Or </b> : null}
              {i ? text : capital(text)}.
            </Figure>
          </li>
        ))}
      </ol>
      <Accuracy rule={rule} />
    </div>
  );
}

export function WhoWins({ overview }: { overview: Schemas["Overview"] }) {
  const { players } = useOpened().game.drawing;
  const { who_wins: rules, openings } = overview;
  if (!rules.length && !openings.length) return null;
  return (
    <section>
      <h2>{players === 1 ? "What can be solved, and how to tell" : "Who wins, and how to tell"}</h2>
      {[...groupBy(rules, ({ phase }) => phase)].map(([phase, ofPhase]) => (
        <div key={phase} className="phase">
          {phase && <h3>{capital(phase)}</h3>}
          {ofPhase.map((rule) => (
            <Rule key={rule.text} rule={rule} />
          ))}
        </div>
      ))}
      <Notes notes={[...new Set(rules.flatMap(({ notes }) => notes))]} />
      {openings.length > 0 && <Openings overview={overview} />}
    </section>
  );
}
