/** The board to paint a problem on, with its brushes and its file buttons. */
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { go } from "../address/navigation";
import { FileButton } from "../editor/fields";
import { saveFile } from "../shell/downloads";
import { Goban } from "./Goban";
import {
  addressOfPainting,
  blank,
  type Brush,
  documentOf,
  markCount,
  painted,
  type Painting,
  paintingOf,
  resizeBoard,
  rowsOf,
} from "./painting";
import { type Enclosure, readProblem } from "./queries";
import { lossBetween, ShrinkDialog } from "./ShrinkDialog";

const BRUSHES: [Brush, string, string][] = [
  ["B", "Black", "Click a point to add or remove a black stone."],
  ["W", "White", "Click a point to add or remove a white stone."],
  [".", "Erase", "Click a point to clear it."],
  ["target", "Target", "Click a stone of each chain that must live. With none marked, the largest is taken."],
  ["region", "Region", "Click the points that may be played on, to change the region that was drawn."],
];
const SIDES = [7, 9, 13, 19];

interface Props {
  painting: Painting;
  /** The group and region that the server has found. */
  enclosure?: Enclosure;
  onChange(painting: Painting): void;
}

export function ProblemEditor({ painting, enclosure, onChange }: Props) {
  const rows = rowsOf(painting);
  const [brush, setBrush] = useState<Brush>("B");
  /** The smaller board that awaits the person's consent. */
  const [shrunk, setShrunk] = useState<Painting>();
  const opening = useMutation({
    mutationFn: readProblem,
    networkMode: "always",
    onSuccess: (problem) => go(addressOfPainting(paintingOf(problem))),
  });

  function change(next: Painting) {
    opening.reset();
    setShrunk(undefined);
    onChange(next);
  }

  function paint(x: number, y: number) {
    // Marking starts from the region that was found, so that one click trims it.
    const adopts = brush === "region" && !painting.region.length && enclosure;
    change(
      painted(adopts ? { ...painting, target: enclosure.target, region: enclosure.region } : painting, brush, x, y),
    );
  }

  function resize(side: number) {
    const next = resizeBoard(painting, side);
    if (lossBetween(painting, next)) setShrunk(next);
    else change(next);
  }

  function save() {
    const text = JSON.stringify({ format: 1, ...documentOf(painting) }, null, 2);
    saveFile(new Blob([text], { type: "application/json" }), painting.title ?? "go-problem", "json");
  }

  const size = `${rows[0]?.length} × ${rows.length}`;
  const sizes = SIDES.map((side) => `${side} × ${side}`);
  return (
    <>
      <section aria-label="Problem">
        <div className="row" role="group" aria-label="Brush">
          {BRUSHES.map(([each, name]) => (
            <button key={each} aria-pressed={each === brush} onClick={() => setBrush(each)}>
              {name}
            </button>
          ))}
        </div>
        <p className="muted go-hint">{BRUSHES.find(([each]) => each === brush)?.[2]}</p>
        <Goban
          rows={rows}
          target={enclosure?.target ?? painting.target}
          region={enclosure?.region ?? painting.region}
          onPaint={paint}
        />
        <div className="row">
          <FileButton name="Open…" accept=".sgf,.json,.yaml,.yml" onChoose={opening.mutate} />
          <button onClick={save}>Save</button>
          <button onClick={() => change({ board: blank(rows.length), target: [], region: [] })}>Clear</button>
          <select aria-label="Board size" value={size} onChange={({ target }) => resize(parseInt(target.value))}>
            {[...new Set([...sizes, size])].map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
          {markCount(painting) > 0 && (
            <button onClick={() => change({ ...painting, target: [], region: [] })}>Remove marks</button>
          )}
        </div>
        {opening.error && (
          <p className="go-note go-fault" role="alert">
            {opening.error.message}
          </p>
        )}
      </section>
      {shrunk && (
        <ShrinkDialog
          before={painting}
          after={shrunk}
          onShrink={() => change(shrunk)}
          onClose={() => setShrunk(undefined)}
        />
      )}
    </>
  );
}
