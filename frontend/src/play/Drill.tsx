/** Practice on a gallery's positions, or a tactic's, with the explanation after each. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { openPage } from "../address/address";
import { go } from "../address/navigation";
import { api, reply } from "../api/client";
import { type Selection, spaceQuery, where } from "../api/queries";
import type { Schemas } from "../api/types";
import { useOpened } from "../shell/context";
import { ErrorNotice, Waiting } from "../shell/notices";
import { studyOf, tacticParameters, useLinkedTactic } from "../tactics/queries";
import { TacticSummary, titleOf } from "../tactics/TacticSummary";
import { DrillTable } from "./DrillTable";
import { Lesson } from "./Lesson";
import { reviewQuery } from "./queries";

export function Drill({ selection, name }: { selection: Selection; name: string }) {
  const { address, space, game } = useOpened("gallery");
  const { seed, drill: number, answer } = address;
  const ofTactic = tacticParameters(address);
  const query = { ...where(selection), ...ofTactic, seed, number };
  const {
    data,
    error,
    isPlaceholderData: stale,
  } = useQuery({
    ...spaceQuery(
      "drill",
      space,
      query,
      (init) => reply<Schemas["Drill"]>(api.GET("/api/games/{game}/drill", init)),
      ofTactic && studyOf(selection),
    ),
    placeholderData: keepPreviousData,
  });
  const linked = useLinkedTactic(selection).data;
  const task = data?.task;
  const review = useQuery({
    ...reviewQuery(space, { at: task?.board.notation, moves: [] }, answer ?? ""),
    enabled: !!task && !stale && !!answer,
  });
  const [score, setScore] = useState<Record<number, boolean>>({});

  const failure = error ?? review.error;
  if (failure) return <ErrorNotice error={failure} address={address} />;
  if (!data) return <Waiting>Choosing a position…</Waiting>;
  if (!task)
    return (
      <div className="notice">
        <h2>Nothing to practise here</h2>
        <p>In these positions every move is worth the same. Choose a win, a fork or an avoidance.</p>
      </div>
    );
  const judgement = review.data?.right ? "Right" : "Not that one";
  return (
    <section className="drill" aria-label="Drill" aria-busy={stale || review.isFetching}>
      <DrillTable
        name={linked ? titleOf(linked.tactic, linked.rank) : name}
        number={number}
        total={data.total}
        results={Object.values(score)}
        drawing={game.drawing}
        task={task}
        answer={answer}
        isReady={!stale}
        onMove={({ id, value }) => {
          setScore({ [number]: value === task.options[0]?.value, ...score });
          go({ ...address, answer: id }, { replace: true });
        }}
        verdict={answer && review.data && `${judgement}. ${review.data.text}`}
        links={{
          next: { ...address, drill: number + 1, answer: undefined },
          again: { ...address, answer: undefined },
          playOut: {
            ...openPage(address, "play"),
            step: 0,
            at: task.board.notation,
            first: "perfect",
            second: "perfect",
            [task.board.mover ? "second" : "first"]: "person",
          },
        }}
      />
      <div className="inspector" aria-live="polite">
        {answer && review.data && (
          <>
            <h2 className={review.data.right ? "for" : "opposed"}>{judgement}</h2>
            <Lesson review={review.data} />
            {linked && (
              <TacticSummary
                tactic={linked.tactic}
                place={linked.rank}
                to={{ ...address, show: "tactics", answer: undefined }}
              />
            )}
          </>
        )}
      </div>
    </section>
  );
}
