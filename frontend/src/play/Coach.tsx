/** A strategy that watches a person play: which rule applies now, and which rule their last move broke. */
import { useQuery } from "@tanstack/react-query";
import { amendPage, Link } from "../address/navigation";
import { type Board, SIDES } from "../api/types";
import { Fault } from "../editor/fields";
import { useOpened } from "../shell/context";
import { drillOf, strategyPage } from "../strategy/addresses";
import { Judgement, verdictOn } from "../strategy/Judgement";
import { playersOf } from "../strategy/links";
import { adviceQuery } from "../strategy/queries";
import { SearchProgress } from "../strategy/SearchProgress";
import { type Match, opponentsQuery } from "./queries";
import { PERSON, seatOf } from "./Seats";

/** The advice for the position on show, and for the last move that a coached person made. */
export function useCoaching(match?: Match) {
  const { address, space } = useOpened("play");
  const link = address.coach ?? "";
  const sides = playersOf(link).map((side) => SIDES.indexOf(side));
  const isCoached = (board?: Board) =>
    !!board && sides.includes(board.mover) && seatOf(address, board.mover) === PERSON;
  const positions = match?.positions ?? [];
  const here = positions.at(-1)?.board;
  const ply = positions.findLastIndex((_, i) => isCoached(positions[i - 1]?.board));
  const isDue = isCoached(here) && !match?.over;
  const now = useQuery({ ...adviceQuery(space, link, here?.notation ?? ""), enabled: isDue });
  const before = useQuery({ ...adviceQuery(space, link, positions[ply - 1]?.board.notation ?? ""), enabled: ply > 0 });
  const played = before.data?.moves.find(({ move }) => move === positions[ply]?.played?.move);
  return {
    hasPupil: sides.some((side) => seatOf(address, side) === PERSON),
    advice: isDue ? now.data : undefined,
    last: before.data && played && { advice: before.data, played },
    isWaiting: now.isFetching || before.isFetching,
    error: now.error ?? before.error,
  };
}

type Coaching = ReturnType<typeof useCoaching>;

/** Undefined if the coach has nothing to say. */
export function coachSummary({ advice, last }: Coaching): string | undefined {
  const broken = last?.played.ruled_out_by ? verdictOn(last.played) : "";
  const next = advice ? `Your move. ${advice.reason}` : "";
  return `${broken} ${next}`.trim() || undefined;
}

export function CoachButton() {
  const { address, space } = useOpened("play");
  const { data: opponents } = useQuery(opponentsQuery(space));
  const pupils = SIDES.filter((side, i) => address[side] === PERSON && opponents?.strategy_aims[i]);
  if (!address.coach && !pupils.length) return null;
  const link = pupils.length > 1 ? "found" : pupils[0];
  return (
    <button
      aria-pressed={!!address.coach}
      title="Say which rule of a proved strategy applies"
      onClick={() => amendPage("play", { coach: address.coach ? undefined : link })}
    >
      Coach
    </button>
  );
}

export function Coach({ link, coaching }: { link: string; coaching: Coaching }) {
  const { address } = useOpened("play");
  const { hasPupil, advice, last, isWaiting, error } = coaching;
  return (
    <section className="coach" aria-label="Coach" aria-busy={isWaiting}>
      {!hasPupil && <p className="muted">The coach’s strategy is for a side that no person is playing.</p>}
      {error && <Fault error={error} />}
      <div className="coach" aria-live="polite">
        {last?.played.ruled_out_by ? (
          <>
            <h2 className="opposed">{verdictOn(last.played)}</h2>
            <Judgement {...last} />
          </>
        ) : (
          last && <p className="for">{verdictOn(last.played)}</p>
        )}
        {advice && (
          <>
            <h2>Your move</h2>
            <Judgement advice={advice} />
          </>
        )}
      </div>
      {isWaiting && !last && <SearchProgress link={link} />}
      <p className="strategy-uses">
        <Link to={strategyPage(address, link)}>All the rules</Link>
        <Link to={drillOf(address, link)}>Drill them</Link>
      </p>
    </section>
  );
}
