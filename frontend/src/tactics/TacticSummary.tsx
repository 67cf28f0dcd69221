import type { Address } from "../address/address";
import { Link } from "../address/navigation";
import { groupAt } from "../address/transitions";
import type { Schemas } from "../api/types";
import { BoardView } from "../board/BoardView";
import { useOpened } from "../shell/context";
import { count, percent } from "../text/words";
import "./tactics.css";

export type Told = Schemas["TacticReport"];

export const SAMPLED_TACTICS =
  "In a space this large only a sample of the groups is sorted and checked, so the counts and rates are estimates.";

/** `place` is null for a tactic that a link names and the gallery's list lacks. */
export const titleOf = (tactic: Told, place: number | null): string =>
  tactic.name ?? (place ? `Tactic ${place}` : "The linked tactic");

const Checked = ({ check }: { check: Schemas["Check"] }) => (
  <span className="check">
    A move that fits this is wrong {percent(check.wrong)} of the time; any move, {percent(check.wrong_anywhere)}. It
    fits {percent(check.fitting)} of moves.
  </span>
);

interface Props {
  tactic: Told;
  place: number | null;
  /** Where its heading leads. */
  to: Address;
  /** Whether its counts and checks stand behind a disclosure. */
  hidesScores?: boolean;
}

export function TacticSummary({ tactic, place, to, hidesScores }: Props) {
  const { address, game, folding } = useOpened();
  const { board, strokes } = tactic.example;
  const [least, most] = tactic.depths;
  const groups = `${tactic.estimated ? "about " : ""}${count(tactic.count, "group")}`;
  const attackCheck = tactic.attack_check.fitting > 0 && <Checked check={tactic.attack_check} />;
  const defenceCheck = tactic.defence_check && <Checked check={tactic.defence_check} />;
  return (
    <div className="tactic-summary">
      <Link to={groupAt(address, folding, tactic.example)} title="Open this example in the explorer">
        <BoardView drawing={game.drawing} board={board} strokes={strokes} outline={1.4} />
      </Link>
      <div>
        <h3>
          <Link to={to}>{titleOf(tactic, place)}</Link>{" "}
          <span className="muted">
            {!hidesScores && `${groups}, `}
            {least === most ? count(least, "move") : `${least} to ${most} moves`} deep
          </span>
        </h3>
        {tactic.note && <p className="note">{tactic.note}</p>}
        <dl>
          <dt>Context</dt>
          <dd>{tactic.context}</dd>
          <dt>Attack</dt>
          <dd>
            {tactic.attack} {!hidesScores && attackCheck}
          </dd>
          {tactic.defence_check && (
            <>
              <dt>Defence</dt>
              <dd>
                {tactic.defence} {!hidesScores && defenceCheck}
              </dd>
            </>
          )}
        </dl>
        {hidesScores && (
          <details>
            <summary>How often this is right</summary>
            <p>It explains {groups}.</p>
            {attackCheck && <p>Attack: {attackCheck}</p>}
            {defenceCheck && <p>Defence: {defenceCheck}</p>}
          </details>
        )}
      </div>
    </div>
  );
}
