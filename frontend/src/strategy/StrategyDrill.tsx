/** Practice on positions that a strategy reaches, judged by its rules. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { go, Link } from "../address/navigation";
import { SIDES } from "../api/types";
import { Latest } from "../play/Latest";
import { PlayBoard } from "../play/PlayBoard";
import { useOpened } from "../shell/context";
import { useKeys } from "../shell/hooks";
import { ErrorNotice } from "../shell/notices";
import { count } from "../text/words";
import { coachedPlay, strategyPage } from "./addresses";
import { allowedInWords, Judgement, verdictOn } from "./Judgement";
import { Steps } from "./parts";
import { adviceQuery, drillQuery, strategyQuery } from "./queries";
import { SearchProgress } from "./SearchProgress";

export function StrategyDrill({ link }: { link: string }) {
  const { address, space, game } = useOpened("strategy");
  const { drill: number, answer } = address;
  const drill = useQuery({ ...drillQuery(space, link, number), placeholderData: keepPreviousData });
  const task = drill.data?.task;
  const { data: advice, error } = useQuery({
    ...adviceQuery(space, link, task?.board.notation ?? ""),
    enabled: !!task,
  });
  const { data: found } = useQuery(strategyQuery(space, link));
  const [score, setScore] = useState<Record<number, boolean>>({});
  const next = { ...address, drill: number + 1, answer: undefined };
  useKeys({ n: () => go(next) });

  const failure = drill.error ?? error;
  if (failure) return <ErrorNotice error={failure} address={address} />;
  if (!drill.data) return <SearchProgress link={link} />;
  if (!task)
    return (
      <section className="notice">
        <h2>Nothing to practise here</h2>
        <p>This strategy allows every move in the positions that it reaches.</p>
        <Link to={strategyPage(address, link)}>Back to the strategy</Link>
      </section>
    );

  const isReady = !drill.isPlaceholderData && !!advice;
  const advised = (name?: string) => advice?.moves.find(({ move }) => move === name);
  const tried = task.options.find(({ id }) => id === answer);
  const played = advised(tried?.move);
  const player = SIDES[task.board.mover] ?? "first";
  const report = found?.strategies.find((each) => each.player === player)?.report;
  const results = Object.values(score);
  return (
    <section className="drill" aria-label="Drill" aria-busy={!isReady}>
      <div className="play-table">
        <p className="muted">
          {(number % drill.data.total) + 1} of {count(drill.data.total, "position")}
          {results.length > 0 && ` · ${results.filter(Boolean).length} of ${results.length} right`}
        </p>
        <h2>{task.text}</h2>
        <PlayBoard
          drawing={game.drawing}
          board={tried?.board ?? task.board}
          last={tried}
          total={task.option_count}
          options={tried || !isReady ? [] : task.options}
          onMove={({ id, move }) => {
            setScore({ [number]: !advised(move)?.ruled_out_by, ...score });
            go({ ...address, answer: id }, { replace: true });
          }}
        />
        <Latest>
          {advice &&
            played &&
            `${verdictOn(played)}${played.ruled_out_by ? ` It plays ${allowedInWords(advice)}.` : ""}`}
        </Latest>
        <div className="row">
          <Link className={tried ? "button primary" : "button"} to={next} title="(N)">
            {tried ? "Next" : "Skip"}
          </Link>
          {tried && (
            <Link className="button" to={{ ...address, answer: undefined }}>
              Try again
            </Link>
          )}
          <Link to={{ ...coachedPlay(address, link, player), at: task.board.notation }}>Play it out</Link>
        </div>
      </div>
      <div className="inspector">
        <div className="coach" aria-live="polite">
          {advice && played && (
            <>
              <h2 className={played.ruled_out_by ? "opposed" : "for"}>{verdictOn(played)}</h2>
              <Judgement advice={advice} played={played} />
            </>
          )}
        </div>
        {report && (
          <details className="reminder">
            <summary>Remind me of the rules</summary>
            <Steps report={report} />
          </details>
        )}
        <Link to={strategyPage(address, link)}>Back to the strategy</Link>
      </div>
    </section>
  );
}
