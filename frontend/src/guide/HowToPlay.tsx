import type { ReactNode } from "react";
import { Link } from "../address/navigation";
import type { Drawing, Schemas } from "../api/types";
import { playerName } from "../board/BoardView";
import { arrowsCollide, madeMoveShapes, motionShapes } from "../board/shapes";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { capital, count, number } from "../text/words";
import { Figure, Notes } from "./Figure";

export type Tutorial = Schemas["Tutorial"];

const MOST_BOARDS_IN_VIEW = 6;

export const playerOf = (drawing: Drawing, { report }: Tutorial): string =>
  playerName(drawing, report.player === "first" ? 0 : 1);

function ComparedMove({ example, side }: { example: Schemas["ChoiceExample"]; side: "chosen" | "rejected" }) {
  const { drawing } = useOpened().game;
  const move = example[side];
  return (
    <Figure
      board={move.board}
      {...move.illustration}
      overlay={madeMoveShapes(drawing, move, side === "chosen" ? "good" : "bad")}
    >
      <b className={side}>
        {side === "chosen" ? "Play" : "Not"} {move.move}.
      </b>{" "}
      Then {example.measures.map((measure) => measure[`${side}_text`]).join("; ")}.
    </Figure>
  );
}

/** What the boards after the two moves cannot show of the one before them. */
function Setting({ example: { board, chosen, condition } }: { example: Schemas["ChoiceExample"] }) {
  const { drawing } = useOpened().game;
  const isMarked = chosen.target >= 0;
  if (isMarked && !condition) return null;
  return (
    <p className="muted">
      {!isMarked && `The example begins at ${drawing.style === "cards" ? board.lines[0] : board.notation}. `}
      {condition && `In the example, ${condition.text} is ${number(condition.value)} before the move.`}
    </p>
  );
}

function Lapse({ lapse }: { lapse: Schemas["LapseExample"] }) {
  const { drawing } = useOpened().game;
  const { mistake, better } = lapse;
  const drawBetter = arrowsCollide(drawing, mistake, better) ? madeMoveShapes : motionShapes;
  const overlay = [...motionShapes(drawing, mistake, "bad"), ...drawBetter(drawing, better, "good")];
  return (
    <Figure board={lapse.board} overlay={overlay}>
      <b>Without this rule.</b> {lapse.text}
    </Figure>
  );
}

function Steps({ tutorial: { report, rules } }: { tutorial: Tutorial }) {
  return (
    <ol className="steps-to-follow">
      {report.lookahead_text && (
        <li>
          <p>
            <b>First, look ahead.</b> {report.lookahead_text}
          </p>
        </li>
      )}
      {rules.map(({ text, choice, lapse }, i) => (
        <li key={i}>
          <p>
            <b>Rule {i + 1}.</b> {text}
          </p>
          {choice && <Setting example={choice} />}
          {(choice || lapse) && (
            <div className="rule-figures">
              {choice && <ComparedMove example={choice} side="chosen" />}
              {choice && <ComparedMove example={choice} side="rejected" />}
              {lapse && <Lapse lapse={lapse} />}
            </div>
          )}
          {report.proved && !lapse && <p className="muted">The strategy would still hold without this rule.</p>}
        </li>
      ))}
    </ol>
  );
}

function LearntBoards({ tutorial: { boards, board_count } }: { tutorial: Tutorial }) {
  const { drawing } = useOpened().game;
  if (!boards.length) return null;
  const figures = (
    <ol className="plates">
      {boards.map(({ board, move }) => (
        <li key={board.notation}>
          <Figure board={board} overlay={motionShapes(drawing, move, "good")}>
            Play {move.move}.
          </Figure>
        </li>
      ))}
    </ol>
  );
  return (
    <>
      <p>
        <b>{capital(count(board_count, "board"))} to learn by sight.</b> Here the steps would go wrong, so skip them and
        play the move shown. The same goes for any symmetric board, such as a mirror image.
      </p>
      {boards.length > MOST_BOARDS_IN_VIEW ? (
        <details>
          <summary>
            {boards.length < board_count ? `The first ${boards.length}; the download has them all` : "Show the boards"}
          </summary>
          {figures}
        </details>
      ) : (
        figures
      )}
    </>
  );
}

function Trade({ alternatives }: Pick<Tutorial, "alternatives">) {
  const { address } = useOpened("guide");
  if (alternatives.length < 2) return null;
  return (
    <div className="trade">
      <p>
        You could learn fewer rules, and memorise the right move on each board where they go wrong. Fewer rules may let
        play reach more positions, so those boards can outnumber the positions counted above.
      </p>
      <ul>
        {alternatives.map(({ link, rules, boards, chosen }) => {
          const size = `${count(rules, "rule")}, ${count(boards, "board")} to memorise`;
          return (
            <li key={rules} aria-current={chosen || undefined}>
              {chosen || !link || published ? size : <Link to={{ ...address, teach: link }}>{size}</Link>}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function promise({ report, board_count }: Tutorial, { players }: Drawing): string {
  if (board_count > report.boards.length)
    return `These rules are not enough: they would need ${count(board_count, "board")} learnt by sight, too many to list. Take them as a rule of thumb.`;
  if (!report.proved) return "This strategy can be beaten. Its editor shows how.";
  const within = report.longest ? ` within ${count(report.longest, "move")}${players === 1 ? "" : " of yours"}` : "";
  const result = report.aim === "draw" ? "never lose" : `${players === 1 ? "solve it" : "win"}${within}`;
  const replies = players === 1 ? "" : ", against every reply";
  const speed = report.aim === "win" ? " The rules are made to be easy to learn, so best play may be much faster." : "";
  return `Follow it and you ${result}. That is proved for every move that it allows${replies}, in the ${count(report.positions, "position")} that can arise.${speed}`;
}

function Strategy({ tutorial, actions }: { tutorial: Tutorial; actions: ReactNode }) {
  const { drawing, many_starts } = useOpened().game;
  const { aim, notes } = tutorial.report;
  const title = `To ${aim === "win" ? "win" : "hold the draw"} as ${playerOf(drawing, tutorial)}`;
  return (
    <div className="tutorial">
      <h3>
        {drawing.players === 1 ? "To solve it" : title}
        {many_starts && ", wherever that can be done"}
      </h3>
      <p>{promise(tutorial, drawing)}</p>
      <Steps tutorial={tutorial} />
      <Notes notes={notes} />
      <LearntBoards tutorial={tutorial} />
      <Trade alternatives={tutorial.alternatives} />
      {actions}
    </div>
  );
}

interface Props {
  tutorials: Schemas["Tutorials"];
  /** What can be done with a strategy, where there is a server to do it. */
  actionsOf?: (tutorial: Tutorial) => ReactNode;
}

export function HowToPlay({ tutorials: { method, tutorials, absences }, actionsOf }: Props) {
  const { paints } = useOpened().game;
  return (
    <>
      {tutorials.length > 0 && (
        <p>
          {method} {paints && "In the pictures, yellow shows what a rule measures."}
        </p>
      )}
      {tutorials.map((tutorial) => (
        <Strategy key={tutorial.report.player} tutorial={tutorial} actions={actionsOf?.(tutorial)} />
      ))}
      {absences.map((absence) => (
        <p key={absence}>{absence}</p>
      ))}
    </>
  );
}
