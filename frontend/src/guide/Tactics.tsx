import { Link } from "../address/navigation";
import { lastGallery } from "../address/transitions";
import type { Schemas } from "../api/types";
import { useOpened } from "../shell/context";
import { linkToTactic } from "../tactics/queries";
import { SAMPLED_TACTICS, TacticSummary } from "../tactics/TacticSummary";
import { count, number, percent } from "../text/words";
import { distinctTactics } from "./distinctTactics";
import { Notes } from "./Figure";

export function Tactics({ overview }: { overview: Schemas["Overview"] }) {
  const { address, folding } = useOpened();
  const { groups, covered, tactics, estimated } = overview.tactics;
  const { where, scope } = overview.tactics_of;
  const all = { ...lastGallery(address, folding, where, scope), show: "tactics" as const };
  const listed = distinctTactics(tactics).map((tactic) => ({ tactic, place: tactics.indexOf(tactic) + 1 }));
  if (!tactics.length) return null;
  return (
    <section>
      <h2>Tactics</h2>
      <p>
        The commonest ways to win or to avoid a loss. Each attack is checked against every defence.{" "}
        {listed.length < tactics.length && (
          <>
            Those that are rarer, or much like one shown here, are in <Link to={all}>the full list</Link>.{" "}
          </>
        )}
        {estimated && SAMPLED_TACTICS}
      </p>
      <details>
        <summary>How much they explain</summary>
        <p>
          <Link to={all}>{count(tactics.length, "tactic")}</Link> {tactics.length > 1 ? "explain" : "explains"}{" "}
          {number(covered)} of the {number(groups)} wins and avoidances
          {scope === "visible" && " that are left when the game is fully folded"}.
          {listed.length < tactics.length &&
            ` What is shown here explains ${percent(listed.reduce((sum, { tactic }) => sum + tactic.count, 0) / groups)}.`}
        </p>
      </details>
      {listed.map(({ tactic, place }) => (
        <TacticSummary key={place} tactic={tactic} place={place} hidesScores to={{ ...all, ...linkToTactic(tactic) }} />
      ))}
      <Notes notes={[...new Set(listed.flatMap(({ tactic }) => tactic.notes))]} />
    </section>
  );
}
