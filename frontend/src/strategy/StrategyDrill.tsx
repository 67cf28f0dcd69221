/** Practice on positions that a strategy reaches, judged by its rules. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { go, Link } from "../address/navigation";
import { SIDES } from "../api/types";
import { DrillTable } from "../play/DrillTable";
import { useOpened } from "../shell/context";
import { ErrorNotice } from "../shell/notices";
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
  return (
    <section className="drill" aria-label="Drill" aria-busy={!isReady}>
      <DrillTable
        number={number}
        total={drill.data.total}
        results={Object.values(score)}
        drawing={game.drawing}
        task={task}
        answer={answer}
        isReady={isReady}
        onMove={({ id, move }) => {
          setScore({ [number]: !advised(move)?.ruled_out_by, ...score });
          go({ ...address, answer: id }, { replace: true });
        }}
        verdict={
          advice && played && `${verdictOn(played)}${played.ruled_out_by ? ` It plays ${allowedInWords(advice)}.` : ""}`
        }
        links={{
          next: { ...address, drill: number + 1, answer: undefined },
          again: { ...address, answer: undefined },
          playOut: { ...coachedPlay(address, link, player), at: task.board.notation },
        }}
      />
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
