import type { Schemas } from "../api/types";
import { useOpened } from "../shell/context";
import { groupBy } from "../groupBy";
import { capital, count, percent } from "../text/words";
import { Figure, Notes } from "./Figure";
import { Openings } from "./Openings";

type ValueRule = Schemas["ValueRule"];

const MOST_CLAUSES_IN_VIEW = 8;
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

/** A case for each clause from `first` on, with the board that shows it. */
function Cases({ clauses, first }: { clauses: ValueRule["clauses"]; first: number }) {
  return (
    <ol className="cases">
      {clauses.map(({ text, tests, example, is_sure }, i) => (
        <li key={text}>
          <Figure
            board={example}
            shaded={[...new Set(tests.flatMap(({ shaded }) => shaded))]}
            strokes={tests.flatMap(({ strokes }) => strokes)}
          >
            {tests.map((test, place) => (
              <span key={test.text} className="case-test">
                <b>{place ? "and" : first + i ? "or" : ""}</b> {test.text}
                {place === tests.length - 1 ? "." : ","}{" "}
              </span>
            ))}
            {is_sure && <b className="case-test">This case is always right.</b>}
          </Figure>
        </li>
      ))}
    </ol>
  );
}

/** Only the first `inView` clauses, which are the widest, stand outside a disclosure. */
function Rule({ rule, inView }: { rule: ValueRule; inView: number }) {
  if (!rule.clauses.length) return <p>{rule.text}</p>;
  const rarer = rule.clauses.slice(inView);
  return (
    <div className="value-rule">
      <p>
        <b>{rule.opening}</b>
      </p>
      <Cases clauses={rule.clauses.slice(0, inView)} first={0} />
      {rarer.length > 0 && (
        <details>
          <summary>Or in {count(rarer.length, "rarer case")}</summary>
          <Cases clauses={rarer} first={inView} />
        </details>
      )}
      <Accuracy rule={rule} />
    </div>
  );
}

/** If every phase says the same, that is said once. */
function withoutIdlePhases(rules: ValueRule[]): ValueRule[] {
  const phases = [...groupBy(rules, ({ phase }) => phase).values()];
  const texts = new Set(phases.map((each) => each.map(({ text }) => text).join()));
  const isIdle = texts.size === 1 && rules.every(({ clauses }) => !clauses.length);
  return isIdle && phases.length > 1 ? (phases[0] ?? []).map((rule) => ({ ...rule, phase: null })) : rules;
}

const isExact = ({ clauses, precision, recall }: ValueRule): boolean => clauses.length > 0 && precision * recall === 1;

export function WhoWins({ overview }: { overview: Schemas["Overview"] }) {
  const { players } = useOpened().game.drawing;
  const { openings } = overview;
  // A puzzle's fatal moves are a better rule of thumb, so it keeps only an exact rule.
  const rules = overview.puzzle ? overview.who_wins.filter(isExact) : withoutIdlePhases(overview.who_wins);
  if (!rules.length && !openings.length) return null;
  const isLong = rules.flatMap(({ clauses }) => clauses).length > MOST_CLAUSES_IN_VIEW;
  const inView = isLong ? 2 : MOST_CLAUSES_IN_VIEW;
  return (
    <section>
      <h2>{players === 1 ? "What can be solved, and how to tell" : "Who wins, and how to tell"}</h2>
      {[...groupBy(rules, ({ phase }) => phase)].map(([phase, ofPhase]) => (
        <div key={phase} className="phase">
          {phase && <h3>{capital(phase)}</h3>}
          {ofPhase.map((rule) => (
            <Rule key={rule.text} rule={rule} inView={inView} />
          ))}
        </div>
      ))}
      <Notes notes={[...new Set(rules.flatMap(({ notes }) => notes))]} />
      {openings.length > 0 && <Openings overview={overview} />}
    </section>
  );
}
