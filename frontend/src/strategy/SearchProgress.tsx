import { useJob } from "../api/jobs";
import { useOpened } from "../shell/context";
import { Studying } from "../shell/notices";
import { searchStudy } from "./links";
import "./strategy.css";

/** The wait for the strategy that a link names, with the best rules that its search has so far. */
export function SearchProgress({ link }: { link: string }) {
  const work = { ...useOpened().space, study: searchStudy(link) };
  const lines = useJob(work)?.lines ?? [];
  return (
    <div className="search-progress">
      <Studying work={work}>Searching for a strategy…</Studying>
      {lines.length > 0 && (
        <section className="strategy-card" aria-label="The best so far">
          <h3>The best so far</h3>
          <ol className="rule-steps">
            {lines.map((line, i) => (
              <li key={i}>{line}</li>
            ))}
          </ol>
        </section>
      )}
    </div>
  );
}
