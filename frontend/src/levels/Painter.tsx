/** A plain painter for the three kinds of level. */
import { type CSSProperties, type KeyboardEvent, useState } from "react";
import { ARROWS } from "../shell/hooks";
import {
  cleared,
  GOAL_BRUSH,
  MOST_SIDE,
  painted,
  type Painting,
  resized,
  type Square,
  squaresOf,
  symbolAt,
} from "./painting";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWYZ"];
const SOKOBAN_NAMES: Record<string, string> = {
  "#": "wall",
  "-": "floor",
  ".": "goal",
  $: "box",
  "*": "box on a goal",
  "@": "keeper",
  "+": "keeper on a goal",
};
const SOKOBAN_BRUSHES = { "#": "Wall", $: "Box", ".": "Goal", "@": "Keeper", "-": "Floor" };
const HINTS = {
  sokoban: "Choose a brush, and click squares. The walls must close the keeper in.",
  "rush-hour": "Choose a letter, and click two or three squares in a line. A is the red car.",
  blocks: "Choose a letter, and click the squares of its block.",
};

const piecesOf = ({ rows }: Painting) => [...new Set(rows.join("").replace(/[.#]/g, ""))].sort();

function brushesOf(painting: Painting): [brush: string, name: string][] {
  if (painting.family === "sokoban") return Object.entries(SOKOBAN_BRUSHES);
  const pieces = piecesOf(painting);
  const fresh = LETTERS.find((letter) => !pieces.includes(letter));
  const named = pieces.map((letter): [string, string] => [letter, letter]);
  return [...named, ...(fresh ? [[fresh, `New: ${fresh}`] as [string, string]] : []), ["#", "Wall"], [".", "Erase"]];
}

/** What a square holds: in words, as classes for its look, and as the letter written on it. */
function contentOf({ family, rows, goal }: Painting, [x, y]: Square) {
  const symbol = symbolAt(rows, [x, y]) ?? "";
  if (family === "sokoban") return { name: SOKOBAN_NAMES[symbol], look: SOKOBAN_NAMES[symbol]?.replace(" on a", "") };
  if (symbol === "#") return { name: "wall", look: "wall" };
  const aim = family === "blocks" ? symbolAt(goal, [x, y])?.replace(".", "") : "";
  const red = family === "blocks" ? goal.join("") : squaresOf(rows, "X").length ? "X" : "A";
  const name = `${symbol === "." ? "empty" : symbol}${aim ? `, goal of ${aim}` : ""}`;
  if (symbol === ".") return { name, look: "floor", aim };
  const joins = Object.entries(ARROWS)
    .filter(([, [across, down]]) => symbolAt(rows, [x + across, y + down]) === symbol)
    .map(([key]) => `joins-${key.slice("Arrow".length).toLowerCase()}`);
  return { name, look: `piece ${red.includes(symbol) ? "red" : ""} ${joins.join(" ")}`, letter: symbol, aim };
}

function SideInput({ name, value, onChange }: { name: string; value: number; onChange(value: number): void }) {
  return (
    <select aria-label={name} value={value} onChange={({ target }) => onChange(Number(target.value))}>
      {Array.from({ length: MOST_SIDE - 1 }, (_, i) => (
        <option key={i} value={i + 2}>
          {i + 2} {name.toLowerCase()}
        </option>
      ))}
    </select>
  );
}

export function Painter({ painting, onChange }: { painting: Painting; onChange(painting: Painting): void }) {
  const { family, rows } = painting;
  const width = rows[0]?.length ?? 0;
  const brushes = brushesOf(painting);
  const [chosen, setBrush] = useState("");
  const placesGoal = chosen.startsWith(GOAL_BRUSH);
  const brush = chosen || (brushes[0]?.[0] ?? "");
  const [focus, setFocus] = useState(0);
  const squares = rows.flatMap((_, y) => Array.from({ length: width }, (_, x): Square => [x, y]));

  function move(event: KeyboardEvent<HTMLButtonElement>, index: number) {
    const [across, down] = ARROWS[event.key] ?? [];
    if (across === undefined || down === undefined) return;
    event.preventDefault();
    event.currentTarget.parentElement?.querySelectorAll("button")[index + across + down * width]?.focus();
  }

  return (
    <>
      <div className="row brushes" role="group" aria-label="Brush">
        {brushes.map(([each, name]) => (
          <button key={each} aria-pressed={each === brush} onClick={() => setBrush(each)}>
            {name}
          </button>
        ))}
        {family === "blocks" && (
          <select aria-label="Goal" value={placesGoal ? chosen : ""} onChange={({ target }) => setBrush(target.value)}>
            <option value="">Choose the goal…</option>
            {piecesOf(painting).map((letter) => (
              <option key={letter} value={GOAL_BRUSH + letter}>
                Goal of {letter}
              </option>
            ))}
          </select>
        )}
      </div>
      <p className="muted">
        {placesGoal
          ? `Click where the top left of ${chosen.slice(-1)} must end. Click its goal to remove that.`
          : HINTS[family]}
      </p>
      <div
        className="level-grid"
        role="group"
        aria-label="Board"
        style={{ "--columns": width, "--rows": rows.length } as CSSProperties}
      >
        {squares.map(([x, y], index) => {
          const { name, look, letter, aim } = contentOf(painting, [x, y]);
          return (
            <button
              key={index}
              className={look}
              data-aim={aim || undefined}
              tabIndex={index === Math.min(focus, squares.length - 1) ? 0 : -1}
              aria-label={`Row ${y + 1}, column ${x + 1}: ${name}`}
              onFocus={() => setFocus(index)}
              onKeyDown={(event) => move(event, index)}
              onClick={() => onChange(painted(painting, brush, [x, y]))}
            >
              <span>{letter}</span>
            </button>
          );
        })}
      </div>
      <div className="row">
        {family !== "rush-hour" && (
          <>
            <SideInput name="Columns" value={width} onChange={(n) => onChange(resized(painting, n, rows.length))} />
            <SideInput name="Rows" value={rows.length} onChange={(n) => onChange(resized(painting, width, n))} />
          </>
        )}
        <button onClick={() => onChange(cleared(painting))}>Clear</button>
      </div>
    </>
  );
}
