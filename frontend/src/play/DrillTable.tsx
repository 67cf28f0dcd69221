/** A drill's position to move in, with the score so far and the ways on. */
import type { ComponentProps, ReactNode } from "react";
import { go, Link } from "../address/navigation";
import type { Schemas } from "../api/types";
import { useKeys } from "../shell/hooks";
import { count } from "../text/words";
import { Latest } from "./Latest";
import { PlayBoard } from "./PlayBoard";

type Target = ComponentProps<typeof Link>["to"];
type Board = ComponentProps<typeof PlayBoard>;
type Task = NonNullable<Schemas["Drill"]["task"]>;

interface Props {
  name?: string;
  /** From 0. It goes on past the total, round and round. */
  number: number;
  total: number;
  /** Whether each first answer was right. */
  results: boolean[];
  drawing: Board["drawing"];
  task: Task;
  answer?: string;
  /** False while the page still shows the position before. */
  isReady: boolean;
  onMove: Board["onMove"];
  verdict: ReactNode;
  links: { next: Target; again: Target; playOut: Target };
}

export function DrillTable({
  name,
  number,
  total,
  results,
  drawing,
  task,
  answer,
  isReady,
  onMove,
  verdict,
  links,
}: Props) {
  useKeys({ n: () => go(links.next) });
  const tried = task.options.find(({ id }) => id === answer);
  return (
    <div className="play-table">
      <p className="muted">
        {name && `${name}: `}
        {(number % total) + 1} of {count(total, "position")}
        {results.length > 0 && ` · ${results.filter(Boolean).length} of ${results.length} right`}
      </p>
      <h2>{task.text}</h2>
      <PlayBoard
        drawing={drawing}
        board={tried?.board ?? task.board}
        last={tried}
        total={task.option_count}
        options={tried || !isReady ? [] : task.options}
        onMove={onMove}
      />
      <Latest>{verdict}</Latest>
      <div className="row">
        <Link className={answer ? "button primary" : "button"} to={links.next} title="(N)">
          {answer ? "Next" : "Skip"}
        </Link>
        {answer && (
          <Link className="button" to={links.again}>
            Try again
          </Link>
        )}
        <Link to={links.playOut}>Play it out</Link>
      </div>
    </div>
  );
}
