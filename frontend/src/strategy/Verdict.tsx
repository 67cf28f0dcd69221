/** The proof of the person's strategy, or the shortest game that beats it and the search that mends it. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { amendPage } from "../address/navigation";
import { pack } from "../address/packing";
import { GameReplay } from "../board/GameReplay";
import { Fault } from "../editor/fields";
import { useOpened } from "../shell/context";
import { Studying } from "../shell/notices";
import { count } from "../text/words";
import { alone, type Strategy, type StrategyFile } from "./document";
import { mendingLink, type Search } from "./links";
import { Proof, Steps, Uses } from "./parts";
import { type Report, type Result, strategyOf, strategyQuery, studyOf } from "./queries";
import { SearchForm } from "./SearchForm";
import { SearchProgress } from "./SearchProgress";

const MOST_BETTER_MOVES = 5;

const ENDINGS = {
  loss: { gist: "Your rules can lose.", last: "You have lost." },
  draw: { gist: "Your rules can let the win slip.", last: "The win is gone." },
  repetition: {
    gist: "Your rules can go round in circles.",
    last: "This position has come up before, so play can go round for ever.",
  },
};

const gistOf = ({ failure }: Report): string => (failure ? ENDINGS[failure.end].gist : "Proved.");

const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

function Defeat({ report: { failure }, defeat }: Result) {
  const { drawing } = useOpened().game;
  const [start, ...steps] = defeat?.steps ?? [];
  if (!failure || !defeat || !start) return null;
  const betterMoves = defeat.better_moves.slice(0, MOST_BETTER_MOVES).map(({ move }) => move);
  const better = betterMoves.length ? ` Better was ${either.format(betterMoves)}.` : "";
  const moves = steps.flatMap(({ board, played, reason }, i) =>
    played ? { ...played, board, reason: (reason ?? "") + (i === failure.mistake ? better : "") } : [],
  );
  return (
    <GameReplay
      key={JSON.stringify(failure)}
      drawing={drawing}
      start={start.board}
      moves={moves}
      mistake={failure.mistake}
      ending={ENDINGS[failure.end].last}
    />
  );
}

interface Props {
  file: StrategyFile;
  strategy: Strategy;
  search: Search;
  onMended(strategy: Strategy): void;
}

/** The person's rules stay as they are until the mended ones are taken. */
function Mending({ file, strategy, search, onMended }: Props) {
  const { space } = useOpened();
  const link = mendingLink(search, strategy, file.names);
  const { data, error } = useQuery(strategyQuery(space, link));
  const result = data?.strategies[0];
  return (
    <>
      <h3>{result ? "Your rules, mended" : "Searching on from your rules"}</h3>
      {error && <Fault error={error} />}
      {!data && !error && <SearchProgress link={link} />}
      {result && (
        <>
          <Steps report={result.report} />
          {result.board_count > 0 && <p>It also has {count(result.board_count, "board")} to learn by sight.</p>}
          <Proof report={result.report} />
        </>
      )}
      <div className="row">
        {result && (
          <button className="primary" onClick={() => onMended(strategyOf(result))}>
            Use these rules
          </button>
        )}
        <button onClick={() => amendPage("strategy", { mend: "off" })}>Keep mine</button>
      </div>
      <SearchForm search={search} />
    </>
  );
}

function useCheck(file: StrategyFile, strategy: Strategy) {
  const { space } = useOpened();
  const check = useQuery({ ...strategyQuery(space, alone(file, strategy)), placeholderData: keepPreviousData });
  return { check, result: check.data?.strategies[0] };
}

/** For a screen so narrow that the verdict is out of sight. Screen readers hear the verdict itself. */
export function VerdictInBrief({ file, strategy }: Pick<Props, "file" | "strategy">) {
  const { check, result } = useCheck(file, strategy);
  const current = check.isFetching ? undefined : result;
  const tone = current && (current.report.proved ? "proof" : "beaten");
  return (
    <p className={`verdict-brief ${tone ?? ""}`} aria-hidden>
      <b>{current ? gistOf(current.report) : check.error ? "Not tested." : "Testing…"}</b>{" "}
      {!check.isFetching && "See below."}
    </p>
  );
}

function Check({ file, strategy }: Props) {
  const { space } = useOpened();
  const { check, result } = useCheck(file, strategy);
  const written = alone(file, strategy);
  if (check.error)
    return (
      <Fault error={check.error}>
        Your rules are kept.{" "}
        <button className="linkish" onClick={() => check.refetch()}>
          Test them again
        </button>
      </Fault>
    );
  return (
    <>
      <div className="verdict-result" aria-busy={check.isFetching}>
        <div role="status">
          {result?.report.proved && <Proof report={result.report} />}
          {result?.report.failure && (
            <p className="beaten">
              <b>{gistOf(result.report)}</b> Here is a shortest game in which they do. Each of your moves in it is one
              that they allow.{result.report.failure.mistake === null && " No one move is the mistake."}
            </p>
          )}
        </div>
        {result && <Defeat {...result} />}
        {result?.report.proved && result.link && <Uses link={pack(written)} player={strategy.player} />}
        {result?.report.failure && (
          <p className="row">
            <button className="primary" onClick={() => amendPage("strategy", { mend: "on" })}>
              Mend it
            </button>
            <span className="muted">Statefold searches on from your rules.</span>
          </p>
        )}
      </div>
      {check.isFetching && <Studying work={{ ...space, study: studyOf(written) }}>Trying every reply…</Studying>}
    </>
  );
}

export function Verdict(props: Props) {
  const { address } = useOpened("strategy");
  return (
    <section className="strategy-card strategy-verdict" aria-label="Verdict">
      {address.mend === "on" ? <Mending {...props} /> : <Check {...props} />}
    </section>
  );
}
