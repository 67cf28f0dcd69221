import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { memo, type ReactNode, useEffect, useState } from "react";
import { go } from "../address/navigation";
import { pack } from "../address/packing";
import { FileButton } from "../editor/fields";
import { saveFile } from "../shell/downloads";
import { CopyLink, Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { Waiting } from "../shell/notices";
import { capital, count } from "../text/words";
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
  type Player,
  readPainting,
  resized,
  rowsOf,
} from "./painting";
import { enclosureQuery, readProblem } from "./queries";
import { Result } from "./Result";
import { ShapeLibrary } from "./ShapeLibrary";
import { lossBetween, ShrinkDialog } from "./ShrinkDialog";
import "./go.css";

const BRUSHES: [Brush, string, string][] = [
  ["B", "Black", "Click a point to add or remove a black stone."],
  ["W", "White", "Click a point to add or remove a white stone."],
  [".", "Erase", "Click a point to clear it."],
  ["target", "Target", "Click a stone of each chain that must live. With none marked, the largest is taken."],
  ["region", "Region", "Click the points that may be played on, to change the region that was drawn."],
];
const SIDES = [7, 9, 13, 19];
/** A larger region takes seconds to solve, so a click on the board does not set that off. */
const MOST_AT_ONCE = 10;
const PAUSE = 250;

const Library = memo(ShapeLibrary);

export default function GoPage({ parameters }: { parameters: URLSearchParams }) {
  const painting = readPainting(parameters);
  const rows = rowsOf(painting);
  const game = pack(documentOf(painting));
  const [brush, setBrush] = useState<Brush>("B");
  /** The address that the last click made, until it is to be solved. */
  const [wet, setWet] = useState<string>();
  /** The smaller board that awaits the person's consent. */
  const [shrunk, setShrunk] = useState<Painting>();
  const found = useQuery({ ...enclosureQuery(game), placeholderData: keepPreviousData });
  const opening = useMutation({
    mutationFn: readProblem,
    networkMode: "always",
    onSuccess: (problem) => go(addressOfPainting(paintingOf(problem))),
  });
  const enclosure = found.data;
  const isWet = wet === addressOfPainting(painting);
  const isLarge = !!enclosure && enclosure.region.length > MOST_AT_ONCE;
  const dries = isWet && !isLarge && !found.isFetching;
  useTitle([painting.title, "Go life and death", "Statefold"].filter(Boolean).join(" · "));
  useEffect(() => {
    const timer = dries ? setTimeout(setWet, PAUSE, undefined) : undefined;
    return () => clearTimeout(timer);
  }, [dries, wet]);

  function change(next: Painting) {
    opening.reset();
    setShrunk(undefined);
    setWet(addressOfPainting(next));
    go(addressOfPainting(next));
  }

  function paint(x: number, y: number) {
    // Marking starts from the region that was found, so that one click trims it.
    const adopts = brush === "region" && !painting.region.length && enclosure;
    change(
      painted(adopts ? { ...painting, target: enclosure.target, region: enclosure.region } : painting, brush, x, y),
    );
  }

  function resize(side: number) {
    const next = resized(painting, side);
    if (lossBetween(painting, next)) setShrunk(next);
    else change(next);
  }

  function save() {
    const text = JSON.stringify({ format: 1, ...documentOf(painting) }, null, 2);
    saveFile(new Blob([text], { type: "application/json" }), painting.title ?? "go-problem", "json");
  }

  function findings(): ReactNode {
    if (!painting.board.replace(/[./]/g, ""))
      return <p className="go-note">Paint a group, and a wall of the other colour around it.</p>;
    if (found.error) return <p className="go-note">{found.error.message}</p>;
    if (!enclosure) return <Waiting>Finding the group…</Waiting>;
    const players: Player[] = enclosure.defender === "white" ? ["black", "white"] : ["white", "black"];
    return (
      <>
        <p>
          {capital(enclosure.defender)} defends the stones marked with triangles. Play is on the{" "}
          {count(enclosure.region.length, "yellow point")}.
        </p>
        {isWet && isLarge ? (
          <p>
            <button className="primary" onClick={() => setWet(undefined)}>
              Solve
            </button>
          </p>
        ) : isWet || found.isPlaceholderData ? (
          <Waiting>Solving…</Waiting>
        ) : (
          players.map((first) => (
            <Result key={first} painting={painting} first={first} defends={first === enclosure.defender} />
          ))
        )}
      </>
    );
  }

  const size = `${rows[0]?.length} × ${rows.length}`;
  const sizes = SIDES.map((side) => `${side} × ${side}`);
  return (
    <div>
      <Header tools={<CopyLink />} />
      <main className="go">
        <h1>Go life and death</h1>
        <p className="muted">
          Paint a surrounded group, or open an SGF or saved file, and see whether it lives, and why.
        </p>
        <div className="go-bench">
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
          <section className="go-findings" aria-label="Result" aria-live="polite">
            <h2>{painting.title ?? "Result"}</h2>
            {findings()}
          </section>
        </div>
        {shrunk && (
          <ShrinkDialog
            before={painting}
            after={shrunk}
            onShrink={() => change(shrunk)}
            onClose={() => setShrunk(undefined)}
          />
        )}
        <Library />
      </main>
    </div>
  );
}
