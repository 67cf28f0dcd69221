/** Editing a concept of one's own: painted boards, and any signs kept from one that was found. */
import { amend } from "../address/navigation";
import { pack } from "../address/packing";
import { BoardPainter } from "../board/BoardPainter";
import type { Concept, Sign } from "../editor/documents";
import { useOpened } from "../shell/context";
import type { Told } from "./queries";

const MOST_SIGNS = 8;

export const blankSign = (points: number): Sign => ({ cells: "?".repeat(points) });

/** A board that is still unpainted says nothing. */
export const isPainted = ({ cells }: Sign): boolean => cells === undefined || /[^?]/.test(cells);

const COUNTS: Record<string, Sign["count"]> = {
  "must be there": undefined,
  "must be absent": 0,
  "exactly once": 1,
  "twice or more": { min: 2 },
};

/** `told` has words and pictures for the signs that are painted. */
export function Painting({ concept, told, mover }: { concept: Concept; told?: Told; mover: number | null }) {
  const { drawing } = useOpened().game;
  const { signs } = concept;
  const change = (next: Sign[]) =>
    amend({ painting: pack({ signs: next.length ? next : [blankSign(drawing.points.length)] }), offset: 0 });
  return (
    <div className="painting-signs">
      {signs.map((sign, i) => {
        const place = signs.slice(0, i).filter(isPainted).length;
        const sketch = told?.sketches.find((each) => each.sign === place);
        const amount = Object.keys(COUNTS).find((name) => JSON.stringify(COUNTS[name]) === JSON.stringify(sign.count));
        const controls = (
          <div className="row small">
            {(sign.cells ?? sketch) && amount && (
              <select
                aria-label="How many"
                value={amount}
                onChange={(event) => change(signs.with(i, { ...sign, count: COUNTS[event.target.value] }))}
              >
                {Object.keys(COUNTS).map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            )}
            {!sign.cells && sketch && (
              <button
                title="Replace it with its picture, which fits fewer boards, and paint on that"
                onClick={() =>
                  change(
                    signs.with(i, { cells: sketch.cells.replaceAll("x", "?"), count: sketch.absent ? 0 : undefined }),
                  )
                }
              >
                Repaint
              </button>
            )}
            {(signs.length > 1 || isPainted(sign)) && (
              <button onClick={() => change(signs.toSpliced(i, 1))}>Remove</button>
            )}
          </div>
        );
        return sign.cells ? (
          <BoardPainter
            key={i}
            cells={sign.cells}
            player={mover ?? 0}
            onChange={(cells) => change(signs.with(i, { ...sign, cells }))}
          >
            {controls}
          </BoardPainter>
        ) : (
          <div key={i} className="concept">
            <p>{told?.parts[place] ?? "…"}</p>
            {controls}
          </div>
        );
      })}
      {signs.length < MOST_SIGNS && signs.every(isPainted) && (
        <button className="quiet" onClick={() => change([...signs, blankSign(drawing.points.length)])}>
          Add another board that must also fit
        </button>
      )}
    </div>
  );
}
