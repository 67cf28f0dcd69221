/** Editing a concept of one's own: painted boards, and any signs kept from one that was found. */
import { amendPage } from "../address/navigation";
import { pack } from "../address/packing";
import { type Game, item } from "../api/types";
import { BoardPainter, paintable } from "../board/BoardPainter";
import { type Concept, MOST_SIGNS, NEW_MEASURE_SIGN, type Sign } from "../editor/documents";
import { useOpened } from "../shell/context";
import { MeasureForm } from "./MeasureForm";
import type { Told } from "./queries";

const factOf = ({ name, values }: Game["attributes"][number]): Sign => ({ attribute: name, value: values[0] ?? "" });
const factsOf = ({ attributes, traits }: Game) =>
  attributes.filter(({ name }) => !traits.includes("graph") || !["phase", "stage"].includes(name));

/** A board to paint, or where there is none, a test of an attribute or a measure. Undefined if there is none. */
export function blankSign(game: Game): Sign | undefined {
  const [first] = factsOf(game);
  if (game.paints) return { cells: "?".repeat(paintable(game.drawing).length) };
  return first ? factOf(first) : game.has_measures ? NEW_MEASURE_SIGN : undefined;
}

function FactForm({ sign, onChange }: { sign: Sign; onChange(sign: Sign): void }) {
  const facts = factsOf(useOpened().game);
  const values = facts.find(({ name }) => name === sign.attribute)?.values ?? [];
  const bound = (["at_least", "at_most"] as const).find((each) => sign[each] !== undefined);
  const value = String(bound ? sign[bound] : sign.value);
  const relation = bound ?? (sign.count === 0 ? "is_not" : "is");
  const made = (how: string, text: string): Sign => ({
    attribute: sign.attribute,
    ...(how.startsWith("at") ? { [how]: Number(text) } : { value: text, count: how === "is" ? undefined : 0 }),
  });
  const isNumber = (text: string) => !!text.trim() && Number.isFinite(Number(text));
  return (
    <div className="row small">
      <select
        aria-label="Attribute"
        value={sign.attribute}
        onChange={({ target }) => onChange(factOf(item(facts, target.selectedIndex)))}
      >
        {facts.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <select aria-label="Relation" value={relation} onChange={({ target }) => onChange(made(target.value, value))}>
        {["is", "is_not", ...(isNumber(value) ? ["at_least", "at_most"] : [])].map((how) => (
          <option key={how} value={how}>
            {how.replace("_", " ")}
          </option>
        ))}
      </select>
      <select aria-label="Value" value={value} onChange={({ target }) => onChange(made(relation, target.value))}>
        {[...new Set([...values, value])]
          .filter((text) => !bound || isNumber(text))
          .map((text) => (
            <option key={text} value={text}>
              {text}
            </option>
          ))}
      </select>
    </div>
  );
}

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
  const { game } = useOpened();
  const { name: origin, signs } = concept;
  const blank = blankSign(game) ?? {};
  const change = (next: Sign[]) =>
    amendPage("gallery", { painting: pack({ name: origin, signs: next.length ? next : [blank] }), offset: 0 });
  return (
    <div className="painting-signs">
      {signs.map((sign, i) => {
        const place = signs.slice(0, i).filter(isPainted).length;
        const sketch = told?.sketches.find((each) => each.sign === place);
        const amount = Object.keys(COUNTS).find((name) => JSON.stringify(COUNTS[name]) === JSON.stringify(sign.count));
        const controls = (
          <div className="row small">
            {!sign.measure && (sign.cells ?? sketch?.cells) && amount && (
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
            {!sign.cells && sketch?.cells && (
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
            {sign.attribute ? (
              <FactForm sign={sign} onChange={(next) => change(signs.with(i, next))} />
            ) : (
              <p>{told?.parts[place] ?? "…"}</p>
            )}
            {sign.measure && <MeasureForm sign={sign} onChange={(next) => change(signs.with(i, next))} />}
            {controls}
          </div>
        );
      })}
      {signs.length < MOST_SIGNS && signs.every(isPainted) && (
        <button className="quiet" onClick={() => change([...signs, blank])}>
          {game.paints ? "Add another board that must also fit" : "Add another test"}
        </button>
      )}
      {signs.length < MOST_SIGNS && game.has_measures && (
        <button className="quiet" onClick={() => change([...signs.filter(isPainted), NEW_MEASURE_SIGN])}>
          Add a measure
        </button>
      )}
    </div>
  );
}
