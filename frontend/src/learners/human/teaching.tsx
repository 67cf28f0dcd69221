/** Teaching by painting, and the list of what it knows, on any kind of board. */
import { type FormEvent, type ReactNode, useState } from "react";
import type { Schemas } from "../../api/types";
import type { Options } from "../training";
import "./human.css";

type Known = Schemas["KnownPattern"];

const TEACH = "teach.";
const MOST_TAUGHT = 18;
export const BRUSHES: Record<string, string> = { m: "Its piece", t: "The other's", ".": "Empty", "*": "The move" };

const taughtIn = (options: Options): Known[] =>
  Object.entries(options)
    .filter(([key]) => key.startsWith(TEACH))
    .map(([key, cells]) => ({ name: key.slice(TEACH.length), cells: String(cells), advice: "", taught: true }));

interface Props {
  options: Options;
  setOptions(options: Options): void;
}

interface TeachingProps extends Props {
  points: number;
  board(cells: string, paint: (point: number) => void): ReactNode;
  /** The painting, as an option holds it. */
  written?(cells: string): string;
}

export function Teaching({ options, setOptions, points, board, written = String }: TeachingProps) {
  const blank = "?".repeat(points);
  const [cells, setCells] = useState(blank);
  const [brush, setBrush] = useState("m");
  const [name, setName] = useState("");
  const [lastTaught, setLastTaught] = useState("");
  const names = taughtIn(options).map((each) => each.name);
  const unused = Array.from({ length: names.length + 1 }, (_, i) => `Pattern ${i + 1}`).find((n) => !names.includes(n));
  const lack =
    names.length >= MOST_TAUGHT
      ? `It can be taught ${MOST_TAUGHT} patterns. Have it forget one first.`
      : names.includes(name.trim())
        ? "It already knows a pattern of that name."
        : !cells.includes("*") && "Mark the move that the pattern suggests.";

  function paint(point: number) {
    const rest = brush === "*" ? cells.replace("*", "?") : cells;
    setCells([...rest].with(point, cells[point] === brush ? "?" : brush).join(""));
  }

  function teach(event: FormEvent) {
    event.preventDefault();
    const title = name.trim() || (unused ?? "");
    setOptions({ ...options, [TEACH + title]: written(cells) });
    setLastTaught(title);
    setCells(blank);
    setBrush("m");
    setName("");
  }

  return (
    <form className="teaching" onSubmit={teach}>
      {board(cells, paint)}
      <div>
        <div className="row" role="group" aria-label="Brush">
          {Object.entries(BRUSHES).map(([mark, title]) => (
            <button type="button" key={mark} aria-pressed={mark === brush} onClick={() => setBrush(mark)}>
              {title}
            </button>
          ))}
        </div>
        <p className="muted">Click a point to paint it, and again to clear it. Unpainted points may hold anything.</p>
        <div className="row">
          <input
            aria-label="Name of the pattern"
            placeholder={unused}
            maxLength={30}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
          <button className="primary" disabled={!!lack}>
            Teach it
          </button>
        </div>
        <p className="muted" aria-live="polite">
          {cells === blank && names.includes(lastTaught)
            ? `You have taught it “${lastTaught}”.`
            : lack || "It will know this turned or flipped, too."}
        </p>
      </div>
    </form>
  );
}

/** What was taught is read from the options, so that a pattern which the server refuses can still be removed. */
export function KnownList({
  known,
  options,
  setOptions,
  picture,
}: Props & { known?: Known[]; picture(pattern: Known): ReactNode }) {
  const every = [...taughtIn(options), ...(known ?? []).filter(({ taught }) => !taught)];
  const forget = (name: string) =>
    setOptions(Object.fromEntries(Object.entries(options).filter(([key]) => key !== TEACH + name)));
  if (!every.length)
    return (
      <p className="muted">{known ? "No patterns yet. It only goes by the length of rows." : "Waiting for it…"}</p>
    );
  return (
    <ul className="known">
      {every.map((each, i) => (
        <li key={i}>
          <div>{picture(each)}</div>
          <div>
            <strong>{each.name}</strong>
            <p className="muted">{each.taught ? "You taught it to play on the marked point." : each.advice}</p>
            {each.taught && (
              <button aria-label={`Forget ${each.name}`} onClick={() => forget(each.name)}>
                Forget
              </button>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
