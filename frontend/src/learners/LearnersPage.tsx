/** A learner's training, set against the exact values. */
import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { openPage } from "../address/address";
import { whole } from "../address/codecs";
import { go, Link } from "../address/navigation";
import { LateInput } from "../editor/fields";
import { opponentsQuery } from "../play/queries";
import { useOpened } from "../shell/context";
import { Studying } from "../shell/notices";
import { Appraisals } from "./Appraisals";
import { LearnerAudit } from "./audit/LearnerAudit";
import { OwnPolicy } from "./audit/OwnPolicy";
import { Curves } from "./Curves";
import {
  type Learner,
  LEARNERS,
  optionsOf,
  playerOf,
  schoolingOf,
  type Training,
  trainingQuery,
  trainingStudy,
  withOptions,
} from "./training";
import "./learners.css";

const PANELS = {
  hoyle: lazy(() => import("./hoyle/Panel")),
  slim: lazy(() => import("./slim/Panel")),
  human: lazy(() => import("./human/Panel")),
  concepts: lazy(() => import("./ReaderPanel")),
};

const ABOUT: Record<Learner, string> = {
  hoyle:
    "Epstein and Gelfand's program. Advisors vote on each move; the shapes that keep coming with a win, draw or loss become new Advisors.",
  slim: "Lawler and Selfridge's learner. It plays a fork by rote, and from how its games end it derives new ones.",
  human:
    "Eisenstadt and Kareev's model of a person. It scans the board for shapes that it knows, and looks back after a loss for one that it missed.",
  concepts: "It knows the rules, and the strategies that Statefold found. It never looks at the table of values.",
};

function TrainingControls({ training }: { training?: Training }) {
  const { address } = useOpened("learners");
  const { learner, seed } = address;
  const player = playerOf(address);
  // SLIM's plans are all for the player who opens.
  const seats = learner === "slim" ? { first: player, second: "person" } : { second: player };
  return (
    <div className="row training-controls">
      <label>
        Seed{" "}
        <LateInput
          inputMode="numeric"
          value={String(seed)}
          onChange={(text) => go({ ...address, seed: whole.read(text) ?? 0 })}
        />
      </label>
      {learner !== "concepts" && (
        <label>
          Contests{" "}
          <LateInput
            inputMode="numeric"
            value={String(address.contests ?? training?.contests ?? "")}
            onChange={(text) => go({ ...address, contests: whole.read(text) })}
          />
        </label>
      )}
      <Link className="button" to={{ ...address, seed: seed + 1 }}>
        Try another seed
      </Link>
      {training && (
        <Link className="button primary" to={{ ...openPage(address, "play"), ...seats, options: address.options }}>
          Play against it
        </Link>
      )}
    </div>
  );
}

function TrainedLearner() {
  const { address, space } = useOpened("learners");
  const { learner } = address;
  const schooling = schoolingOf(address);
  const { data: training, error } = useQuery(trainingQuery(space, schooling));
  const Panel = PANELS[learner];
  return (
    <>
      <header>
        <h2 className="title">{LEARNERS[learner]}</h2>
        <p className="muted">{ABOUT[learner]}</p>
        <TrainingControls training={training} />
      </header>
      {error ? (
        <p role="alert" className="fault">
          {error.message}
        </p>
      ) : training ? (
        <Curves training={training} />
      ) : (
        <Studying work={{ ...space, study: trainingStudy(schooling) }}>Training…</Studying>
      )}
      {training && <LearnerAudit />}
      <Suspense>
        <Panel
          training={training}
          options={optionsOf(address, learner)}
          setOptions={(options) => go(withOptions(address, learner, options))}
        />
      </Suspense>
      {training && <Appraisals training={training} />}
    </>
  );
}

export function LearnersPage() {
  const { address, space } = useOpened("learners");
  const { learner, seed, options } = address;
  const { data: opponents, isPending } = useQuery(opponentsQuery(space));
  const isOwn = address.audit === "own";
  return (
    <div className="learners-page">
      <div className="learners">
        <nav className="segments" aria-label="Learner" aria-busy={isPending}>
          {opponents?.learners.map((name) => (
            <Link
              key={name}
              className="button"
              to={{ ...openPage(address, "learners"), learner: name, seed, options }}
              aria-current={(name === learner && !isOwn) || undefined}
            >
              {LEARNERS[name].replace(/^The (.)/, (_, letter: string) => letter.toUpperCase())}
            </Link>
          ))}
          {opponents && (
            <Link
              className="button"
              to={{ ...openPage(address, "learners"), audit: "own", seed, options }}
              aria-current={isOwn || undefined}
            >
              Your own policy
            </Link>
          )}
        </nav>
        {isOwn ? <OwnPolicy key={JSON.stringify(space)} /> : <TrainedLearner />}
      </div>
    </div>
  );
}
