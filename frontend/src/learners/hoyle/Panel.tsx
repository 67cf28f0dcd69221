/** Hoyle's contests, its concepts and their weights, and the vote behind any move. */
import { type ReactNode, useState } from "react";
import { amendPage } from "../../address/navigation";
import { useOpened } from "../../shell/context";
import { count } from "../../text/words";
import type { PanelProps, Training } from "../training";
import { ConceptCard } from "./ConceptCard";
import { Voting } from "./Voting";
import { type Concept, MOST_TRACED, type Report, Swatch, WeightChart } from "./Weights";
import "./hoyle.css";

const FIRST_SHOWN = 8;
const NOBODY = "none";
const RESULTS = { win: ["W", "won"], draw: ["", "drawn"], loss: ["L", "lost"] } as const;

function Contests({ results, report }: { results: Training["results"]; report: Report }) {
  const { learned_after, standard } = report;
  const tally = Object.entries(RESULTS)
    .map(([value, [, word]]) => `${results.filter((each) => each === value).length} ${word}`)
    .join(", ");
  const isInRun = (i: number) => learned_after !== null && i < learned_after && i >= learned_after - standard;
  return (
    <>
      <p>
        Against perfect play, moving first and second in turn: {tally}.{" "}
        {learned_after === null
          ? `It never went ${standard} in a row without a loss, which only a drawn game allows.`
          : `Its first ${standard} in a row without a loss, outlined, ended with contest ${learned_after}.`}
      </p>
      <div className="hoyle-contests" aria-hidden>
        {results.map((result, i) => (
          <span key={i} className={`${result}${isInRun(i) ? " run" : ""}`} title={`Contest ${i + 1}: ${result}`}>
            {RESULTS[result][0]}
          </span>
        ))}
      </div>
    </>
  );
}

/** As in the paper's figure 4: a concept that thrives, a middling one, and one that misleads. */
function usualTraces({ concepts, advisors }: Report): string[] {
  const ranked = concepts.length ? concepts : advisors;
  const best = concepts.find(({ reflects }) => reflects) ?? ranked[0];
  const picks = [best, ranked[Math.floor(ranked.length / 4)], ranked.at(-1)];
  return [...new Set(picks.flatMap((each) => (each ? [each.name] : [])))];
}

interface ListProps {
  report: Report;
  /** An Advisor's name, as a button that puts its weights on the chart. */
  traceButton(name: string): ReactNode;
}

function ConceptList({ report, traced, traceButton }: ListProps & { traced: string[] }) {
  const [all, setAll] = useState(false);
  const { concepts, times } = report;
  const usual = usualTraces(report);
  const isShown = ({ name, reflects }: Concept, i: number) =>
    all || i < FIRST_SHOWN || reflects || usual.includes(name) || traced.includes(name);
  const shown = concepts.filter(isShown);
  return (
    <section>
      <h3>Its concepts</h3>
      <p className="muted">
        {count(report.waiting, "pattern")} on the waiting list and {report.cached} in the cache.{" "}
        {concepts.length
          ? `Sweeps of the cache have made ${count(concepts.length, "spatial Advisor")}. Each board shows what a move should bring about, however it is turned: α is the mover, β the other player, and a dotted ring an empty point.`
          : "The cache is swept every ten contests, and has given no concept yet."}
      </p>
      <ul className="hoyle-concepts">
        {shown.map((concept) => (
          <ConceptCard key={concept.name} concept={concept} times={times} title={traceButton(concept.name)} />
        ))}
      </ul>
      {(all || shown.length < concepts.length) && (
        <p>
          <button onClick={() => setAll(!all)}>{all ? "Show fewer" : `Show all ${concepts.length}`}</button>
        </p>
      )}
    </section>
  );
}

const AdvisorList = ({ report, traceButton }: ListProps) => (
  <section>
    <h3>The Advisors that it starts with</h3>
    <p className="muted">
      These vote in the second tier, each from a weight of 1. The first tier needs no weights: it looks two plies ahead,
      and remembers {count(report.significant_states, "position")} that it has proved won or lost.
    </p>
    <ul className="hoyle-advisors">
      {report.advisors.map(({ name, text, weight, weights }) => (
        <li key={name}>
          {traceButton(name)}
          <b>{weight.toFixed(2)}</b>
          <span className="muted">
            {text} {weights.every((each) => each === 1) && <i>Never tested.</i>}
          </span>
        </li>
      ))}
    </ul>
  </section>
);

function Learning({ report }: { report: Report }) {
  const { address } = useOpened("learners");
  const { concepts, advisors } = report;
  const known = new Set([...concepts, ...advisors].map(({ name }) => name));
  const traced = (address.part?.split(",") ?? usualTraces(report))
    .filter((name) => known.has(name))
    .slice(-MOST_TRACED);
  const toggle = (name: string) => {
    const next = traced.includes(name) ? traced.filter((each) => each !== name) : [...traced, name];
    amendPage("learners", { part: next.slice(-MOST_TRACED).join(",") || NOBODY });
  };
  const traceButton = (name: string) => (
    <button className="hoyle-tracer" aria-pressed={traced.includes(name)} onClick={() => toggle(name)}>
      {name} <Swatch trace={traced.indexOf(name)} />
    </button>
  );
  return (
    <div className="hoyle-learning">
      <section>
        <h3>Weights over time</h3>
        <p className="muted">
          An Advisor gains weight when it favours the move that the expert then makes. Press a name below to trace it.
        </p>
      </section>
      <WeightChart report={report} traced={traced} />
      {report.patterns && <ConceptList report={report} traced={traced} traceButton={traceButton} />}
      <AdvisorList report={report} traceButton={traceButton} />
    </div>
  );
}

export default function Panel({ training, options, setOptions }: PanelProps) {
  const report = training?.hoyle;
  return (
    <>
      <section>
        <h3>Its contests</h3>
        <label>
          <input
            type="checkbox"
            checked={options.patterns !== "off"}
            onChange={({ target }) => setOptions(target.checked ? {} : { patterns: "off" })}
          />{" "}
          Learn patterns
        </label>
        {report && <Contests results={training.results} report={report} />}
      </section>
      {report && <Learning report={report} />}
      {report && <Voting />}
    </>
  );
}
