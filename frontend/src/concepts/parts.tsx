/** The pieces that a concept is shown with, wherever it appears. */
import type { Schemas } from "../api/types";
import { BoardView } from "../board/BoardView";
import { geometry, paintedBoard } from "../board/shapes";
import { circle, type Shape } from "../drawing/shapes";
import { useOpened } from "../shell/context";
import { percent } from "../text/words";
import "./concepts.css";

/** A concept's signs. In a shape, what is not lit may be anything. A measure is shown on a board that has it. */
export function Sketches({ sketches, player }: { sketches: Schemas["Sketch"][]; player: number | null }) {
  const { drawing } = useOpened().game;
  const { points, radius } = geometry(drawing);
  const rings = (cells: string, mark: string, size: number) =>
    points.flatMap((point, i) => (cells[i] === mark ? [circle(point, radius * size)] : [])).join("");
  return (
    <div className="sketches">
      {sketches.map(({ cells, strokes, absent, board, shaded }, i) => {
        const overlay: Shape[] = [
          { d: rings(cells, ".", 0.62), stroke: "ink", width: 1.1, dash: [1.5, 2.6] },
          { d: rings(cells, "x", 0.85), fill: "edge" },
        ];
        const drawn = board ?? paintedBoard(drawing, cells.replace(/[?x]/g, "."), player ?? 0);
        return (
          <figure key={i} className={absent ? "absent" : undefined}>
            <BoardView
              drawing={drawing}
              board={drawn}
              strokes={strokes}
              shaded={shaded}
              overlay={overlay}
              outline={1.2}
              decorative
            />
            {absent && <figcaption aria-hidden>not present</figcaption>}
          </figure>
        );
      })}
    </div>
  );
}

interface ScoresProps {
  precision: number;
  recall: number;
  base?: number;
  estimated?: boolean;
}

export function Scores({ precision, recall, base, estimated }: ScoresProps) {
  return (
    <dl className="scores">
      <div title="Of the candidates that it fits, the share that belong">
        <dt>Precision</dt> <dd>{percent(precision)}</dd>
      </div>
      <div title="Of the boards that belong, the share that it fits">
        <dt>Recall</dt> <dd>{percent(recall)}</dd>
      </div>
      {base !== undefined && (
        <div title="Of all the candidates, the share that belong">
          <dt>Base rate</dt> <dd>{percent(base)}</dd>
        </div>
      )}
      {estimated && (
        <div title="This space does not fit in memory, so only some of its boards were scored">
          <dt>Estimated from</dt> <dd>a sample</dd>
        </div>
      )}
    </dl>
  );
}

interface WordsProps {
  name: string | null;
  text: string;
  note: string;
  /** What a reader must know to count its measures. */
  notes?: string[];
}

/** A name, if it has one, and what it says. */
export const Words = ({ name, text, note, notes = [] }: WordsProps) => (
  <>
    <p>
      {name && <b>{name}: </b>}
      {text}.
    </p>
    {note && <p className="note">{note}</p>}
    {notes.length > 0 && (
      <details className="small muted">
        <summary>How to count</summary>
        {notes.join(" ")}
      </details>
    )}
  </>
);
