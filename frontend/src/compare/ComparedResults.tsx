/** Two folded spaces side by side: their figures, plots and labels. */
import { useQuery } from "@tanstack/react-query";
import { addressOf, spaceFor } from "../address/address";
import { Link } from "../address/navigation";
import { useJob } from "../api/jobs";
import type { Game } from "../api/types";
import { chart } from "../drawing/chart";
import { Svg } from "../drawing/svg";
import { Fault } from "../editor/fields";
import { useSize } from "../shell/hooks";
import { JobProgress, Waiting } from "../shell/notices";
import { distinctTitles, number } from "../text/words";
import { columnsOf, sampled, seriesOf } from "../timeline/series";
import { ComparisonTable, type Row } from "./ComparisonTable";
import { namesIn, summaryQuery } from "./summaries";

const MOST_LABELS_IN_VIEW = 24;
const MOST_PLOTTED = 100;

export function ComparedResults({ own, other }: { own: Game; other: Game }) {
  const [watch, { width }] = useSize<HTMLDivElement>();
  const mine = useQuery(summaryQuery(own));
  const theirs = useQuery(summaryQuery(other));
  const ownJob = useJob(spaceFor(own.id));
  const otherJob = useJob(spaceFor(other.id));
  const titles = distinctTitles(own.title, other.title);
  const job = ownJob ?? otherJob;
  const error = mine.error ?? theirs.error;
  if (error)
    return (
      <Fault error={error}>
        <button onClick={() => (mine.error ? mine : theirs).refetch()}>Try again</button>
      </Fault>
    );
  if (!mine.data || !theirs.data)
    return job ? <JobProgress job={job} title={titles[ownJob ? 0 : 1]} /> : <Waiting>Folding both…</Waiting>;

  const a = { ...mine.data, title: titles[0] };
  const b = { ...theirs.data, title: titles[1] };
  const columns = sampled(columnsOf(a.steps, b.steps), MOST_PLOTTED);
  const heading = "What is left after each step";
  const names = columns.map(({ name }, i) => (i % Math.ceil((columns.length * 18) / Math.max(width, 300)) ? "" : name));
  const plot = chart(heading, names, "Step", seriesOf(columns, a, b), Math.max(width, 300), true);
  const labels = [...new Set([...a.groups.keys(), ...b.groups.keys()])];
  const figures = namesIn(a.summary, b.summary).map((name): Row => [
    name,
    a.summary[name] ?? "–",
    b.summary[name] ?? "–",
  ]);
  const groups = (
    <ComparisonTable
      heading="Groups made"
      games={[own, other]}
      rows={labels.map((text) => [text, number(a.groups.get(text) ?? 0), number(b.groups.get(text) ?? 0)])}
    />
  );
  return (
    <>
      <ComparisonTable heading="Result" games={[own, other]} rows={figures} />
      <div ref={watch} className="compared-plot">
        <Svg
          shapes={plot.shapes}
          box={{ x: 0, y: 0, width: Math.max(width, 300), height: plot.height }}
          label={heading}
        />
      </div>
      <Link to={{ ...addressOf(own.id), compare: other.id }}>Step through both in the explorer</Link>
      {labels.length > MOST_LABELS_IN_VIEW ? (
        <details className="many-labels">
          <summary>The groups made, under {number(labels.length)} labels</summary>
          {groups}
        </details>
      ) : (
        labels.length > 0 && groups
      )}
    </>
  );
}
