/** What a strategy says of a move, with the deciding rule's measure shown on the board after it. */
import { BoardView } from "../board/BoardView";
import { coordinates, madeMoveShapes } from "../board/shapes";
import { useOpened } from "../shell/context";
import { capital, number } from "../text/words";
import type { Advice, AdvisedMove } from "./queries";
import "./strategy.css";

const MOST_NAMED = 6;
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

const allowedMoves = ({ moves }: Advice): AdvisedMove[] => moves.filter(({ ruled_out_by }) => !ruled_out_by);

export function allowedInWords(advice: Advice): string {
  const names = allowedMoves(advice).map(({ move }) => move);
  const others = names.length - (MOST_NAMED - 1);
  return either.format(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${others} others`] : names);
}

export const verdictOn = ({ move, ruled_out_by }: AdvisedMove): string =>
  ruled_out_by ? `${move} goes against ${ruled_out_by}.` : `${move} follows the strategy.`;

/** The rule that drops the most moves, which is the one that the advice's reason quotes. */
function chiefRule({ moves, rules }: Advice): number | undefined {
  const dropped = (index: number) => moves.filter(({ rule }) => rule === index).length;
  return rules.toSorted((a, b) => dropped(b) - dropped(a))[0];
}

function AfterMove({ move, rule }: { move: AdvisedMove; rule?: number | null }) {
  const { drawing } = useOpened().game;
  const readings = move.readings.filter((each) => each.rule === rule);
  return (
    <figure>
      <BoardView
        drawing={drawing}
        board={move.board}
        shaded={[...new Set(readings.flatMap(({ illustration }) => illustration.shaded))]}
        strokes={readings.flatMap(({ illustration }) => illustration.strokes)}
        overlay={[...coordinates(drawing, 5), ...madeMoveShapes(drawing, move, move.ruled_out_by ? "bad" : "key")]}
        outline={0.9}
      />
      <figcaption>
        <b>After {move.move}</b>
        {readings.map(({ text, value }, i) => (
          <p key={i}>
            {capital(text)}: <b>{number(value)}</b>
          </p>
        ))}
      </figcaption>
    </figure>
  );
}

/** Without a move that was `played`, it shows one that the strategy allows. */
export function Judgement({ advice, played }: { advice: Advice; played?: AdvisedMove }) {
  const [allowed] = allowedMoves(advice);
  const isWrong = !!played?.ruled_out_by;
  const rule = isWrong ? played.rule : chiefRule(advice);
  // A right move is on the main board already, so it is drawn again only to show a measure.
  const shown = isWrong ? [played, allowed] : played && !played.readings.length ? [] : [played ?? allowed];
  return (
    <>
      <p>{isWrong ? played.why : advice.reason}</p>
      {(isWrong || !played) && (
        <p>
          The strategy plays <b>{allowedInWords(advice)}</b>.
        </p>
      )}
      <div className="judged-moves">
        {shown.map((move) => move && <AfterMove key={move.move} move={move} rule={rule} />)}
      </div>
      {advice.caveat && <p className="muted">{advice.caveat}</p>}
    </>
  );
}
