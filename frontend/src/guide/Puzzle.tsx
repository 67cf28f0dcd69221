/** The sections of a puzzle's guide: its solution by subgoals, its fatal moves and its bottlenecks. */
import type { Schemas } from "../api/types";
import { madeMoveShapes } from "../board/shapes";
import { useOpened } from "../shell/context";
import { count, exactly, number } from "../text/words";
import { Figure, Notes } from "./Figure";
import { Game } from "./WholeGame";

interface Props {
  puzzle: Schemas["PuzzleGuide"];
}

/** The fragment may carry the game, so a section is scrolled to, and not linked. */
function showSection(id: string): void {
  const heading = document.getElementById(id);
  heading?.scrollIntoView({ block: "start" });
  heading?.focus({ preventScroll: true });
}

const LONGEST_HEADLINE = 18;

export function Headlines({ puzzle: { counts } }: Props) {
  if (!counts.shortest) return null;
  const solutions = exactly(counts.solutions);
  const plural = (amount: number | string) => (String(amount) === "1" ? "" : "s");
  const headlines = [
    ["solution", number(counts.shortest), `move${plural(counts.shortest)} at least`],
    solutions.length > LONGEST_HEADLINE
      ? ["solution", number(counts.solutions.length), "digits in the number of shortest solutions"]
      : ["solution", solutions, `shortest solution${plural(counts.solutions)}`],
    ["fatal-moves", number(counts.fatal_moves), `fatal move${plural(counts.fatal_moves)}`],
    ["bottlenecks", number(counts.bottlenecks), `bottleneck${plural(counts.bottlenecks)}`],
  ] as const;
  return (
    <nav className="headlines" aria-label="The puzzle in figures">
      {headlines.map(([section, figure, words]) => (
        <button key={words} onClick={() => showSection(section)}>
          <b>{figure}</b> {words}
        </button>
      ))}
    </nav>
  );
}

function Subgoal({ subgoal, place }: { subgoal: Schemas["DrawnSubgoal"]; place: number }) {
  const { drawing } = useOpened().game;
  const { text, first, last, moves, door, board, shaded } = subgoal;
  const unnamed = last - first + 1 - moves.length;
  return (
    <li>
      <Figure board={board} shaded={shaded} overlay={madeMoveShapes(drawing, door, "accent")}>
        <b className="lesson-title">
          {place + 1}. {text}
        </b>{" "}
        <span className="case-test">
          {first === last ? `Move ${number(last)}` : `Moves ${number(first)} to ${number(last)}`}:
        </span>{" "}
        <span className="move-names muted">
          {moves.flatMap((move, i) => [i ? " " : "", <span key={i}>{i + 1 < moves.length ? `${move},` : move}</span>])}
          {unnamed > 0 && `, and ${number(unnamed)} more, ending with ${door.move}`}
        </span>
      </Figure>
    </li>
  );
}

export function Solution({ puzzle: { solution, solutions_text, subgoals } }: Props) {
  if (!solution) return null;
  return (
    <section>
      <h2 id="solution" tabIndex={-1}>
        The shortest solution{subgoals.length > 1 && `, in ${count(subgoals.length, "subgoal")}`}
      </h2>
      <p>{solutions_text}</p>
      {subgoals.length > 1 && (
        <>
          <p className="muted">
            The positions fall into regions with few moves between them. Each subgoal ends with a door: the move, shown
            on its board, that enters the next region.
          </p>
          <ol className="cases subgoals" aria-label="Subgoals">
            {subgoals.map((subgoal, place) => (
              <Subgoal key={place} subgoal={subgoal} place={place} />
            ))}
          </ol>
          <h3>Move by move</h3>
        </>
      )}
      <Game game={solution} />
    </section>
  );
}

function FatalLesson({ lesson }: { lesson: Schemas["FatalLesson"] }) {
  const { drawing } = useOpened().game;
  return (
    <li>
      <div>
        <h3 className="lesson-title">{lesson.text}</h3>
        <p>{lesson.count_text}</p>
      </div>
      {lesson.examples.map((move) => (
        <Figure
          key={move.board.notation}
          board={move.board}
          shaded={move.shaded}
          overlay={madeMoveShapes(drawing, move, "bad")}
        >
          <b className="rejected">Not {move.move}.</b> {move.text}
        </Figure>
      ))}
    </li>
  );
}

export function FatalMoves({ puzzle: { fatal, fatal_text } }: Props) {
  const { paints } = useOpened().game;
  return (
    <section>
      <h2 id="fatal-moves" tabIndex={-1}>
        Fatal moves
      </h2>
      <p>{fatal_text}</p>
      {fatal.length > 0 && (
        <>
          <p className="muted">
            They are sorted by what they leave, and each is counted once.
            {paints && " A board shows the position just after the move, which is marked in red."}
          </p>
          <ul className="fatal-lessons" aria-label="Kinds of fatal move">
            {fatal.map((lesson) => (
              <FatalLesson key={lesson.text} lesson={lesson} />
            ))}
          </ul>
          <Notes notes={[...new Set(fatal.flatMap(({ notes }) => notes))]} />
        </>
      )}
    </section>
  );
}

export function Bottlenecks({ puzzle }: Props) {
  const { bottlenecks_text: text, bottleneck_runs: runs, bottleneck_run_count: total } = puzzle;
  if (!text) return null;
  return (
    <section>
      <h2 id="bottlenecks" tabIndex={-1}>
        Bottlenecks
      </h2>
      <p>
        {text} {runs.length > 0 && "The moves are numbered as in the solution above."}{" "}
        {total > runs.length && `They come in ${number(total)} runs, and these are the first ${runs.length}.`}
      </p>
      {runs.length > 0 && (
        <ol className="plates">
          {runs.map(({ board, text }) => (
            <li key={board.notation}>
              <Figure board={board}>{text}.</Figure>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
