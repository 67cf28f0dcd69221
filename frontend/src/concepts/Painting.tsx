/** Editing a concept of one's own: painted boards, and any signs kept from one that was found. */
import { amend } from "../address/navigation";
import { pack } from "../address/packing";
import { BoardPainter } from "../board/BoardPainter";
import type { Concept, Sign } from "../editor/documents";
import { Tick } from "../editor/fields";
import { useOpened } from "../shell/context";

const MOST_SIGNS = 8;

export const blankSign = (points: number): Sign => ({ cells: "?".repeat(points) });

/** A board that is still unpainted says nothing. */
export const isPainted = ({ cells }: Sign): boolean => cells === undefined || /[^?]/.test(cells);

/** `parts` put the painted signs into words. */
export function Painting({ concept, parts, mover }: { concept: Concept; parts?: string[]; mover: number | null }) {
  const { drawing } = useOpened().game;
  const { signs } = concept;
  const change = (next: Sign[]) => amend({ painting: pack({ signs: next }), offset: 0 });
  return (
    <div className="painting-signs">
      {signs.map((sign, i) => {
        const drop = signs.length > 1 && (
          <button className="quiet" onClick={() => change(signs.toSpliced(i, 1))}>
            Remove
          </button>
        );
        return sign.cells ? (
          <BoardPainter
            key={i}
            cells={sign.cells}
            player={mover ?? 0}
            onChange={(cells) => change(signs.with(i, { ...sign, cells }))}
          >
            <Tick
              name="Must be absent"
              on={sign.count === 0}
              onChange={(absent) => change(signs.with(i, { ...sign, count: absent ? 0 : undefined }))}
            />
            {drop}
          </BoardPainter>
        ) : (
          <p key={i} className="kept-sign">
            <span>{parts?.[signs.slice(0, i).filter(isPainted).length] ?? "…"}</span> {drop}
          </p>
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
