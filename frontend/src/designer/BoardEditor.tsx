/** The tools that draw a board, and what each does with the points pressed. */
import { useState } from "react";
import { Link } from "../address/navigation";
import { useKeys } from "../shell/hooks";
import { count } from "../text/words";
import { designHref } from "./address";
import { Canvas } from "./Canvas";
import { missingLines, untouchedPoints } from "./coverage";
import { type Design, MAX_POINTS, type Place, type Side } from "./design";
import { type Frame, frameOf, gridPlaces } from "./sheet";
import { AddRows, PointForm, RemoveAll, SideButtons } from "./ToolOptions";
import { describePoint, joinsPairs, type Tool, TOOLS } from "./tools";
import type { Editing } from "./useEdits";
import * as edits from "./edits";

/** Where "Add a point" puts one. */
function freePlace(design: Design, frame: Frame): Place | undefined {
  const free = gridPlaces(frame).filter((place) => !edits.pointAt(design, place));
  return free.find(([x, y]) => x >= 0 && y >= 0) ?? free[0];
}

/** Names the points that no rule touches, and offers the lines that would take new points in. */
function Coverage({ design, edit }: Editing) {
  const untouched = untouchedPoints(design);
  const missing = missingLines(design);
  if (!untouched.length && !missing.length) return null;
  return (
    <div className="row coverage" role="status">
      <p>
        {untouched.length ? `No rule touches ${untouched.join(", ")}.` : "Some points are on no line."}{" "}
        {missing.length
          ? `${count(missing.length, "more line")} would fit.`
          : "Draw a line or link there, if you meant to."}
      </p>
      {missing.length > 0 && (
        <button className="primary" onClick={() => edit(edits.withJoins(design, "lines", missing))}>
          Extend the lines
        </button>
      )}
    </div>
  );
}

function LineList({ design, edit, onPoint }: Editing & { onPoint(line: string[] | undefined): void }) {
  return (
    <ul className="row" aria-label="Lines" onPointerLeave={() => onPoint(undefined)}>
      {design.board.lines?.map((line, i) => (
        <li key={i} className="chip" onPointerEnter={() => onPoint(line)}>
          {line.join(" ")}
          <button
            className="quiet"
            aria-label={`Remove the line ${line.join(" ")}`}
            onFocus={() => onPoint(line)}
            onClick={() => {
              onPoint(undefined);
              edit(edits.toggleJoin(design, "lines", line));
            }}
          >
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}

export function BoardEditor({ design, edit }: Editing) {
  const [tool, setTool] = useState<Tool>("points");
  const [side, setSide] = useState<Side>("first");
  const [rowLength, setRowLength] = useState(Math.min(design.board.lines?.[0]?.length ?? 3, 6));
  const [lit, setLit] = useState<string[]>();
  const [picked, setChosen] = useState<string[]>([]);
  const [lastFrame, setLastFrame] = useState(() => frameOf(design));
  const frame = frameOf(design, lastFrame);
  if (frame !== lastFrame) setLastFrame(frame);
  useKeys({ Escape: () => setChosen([]) });

  const chosen = picked.filter((name) => Object.hasOwn(design.board.points, name));
  const full = edits.pointsOf(design).length >= MAX_POINTS;
  const pairs = joinsPairs(tool);

  function join(names: string[]) {
    setChosen([]);
    if (names.length < 2) return;
    if (tool === "links" || tool === "lines") edit(edits.toggleJoin(design, tool, names));
    else if (pairs) edit(edits.toggleArrow(design, tool, side, names));
  }
  function press(name: string) {
    if (tool === "points") setChosen([name]);
    else if (tool === "start") edit(edits.cycleStart(design, name));
    else if (tool === "goals") edit(edits.toggleGoal(design, side, name));
    else if (tool === "banned") edit({ ...design, banned_openings: edits.toggled(design.banned_openings, name) });
    else if (chosen.at(-1) === name) join(chosen);
    else if (pairs && chosen.length) join([...chosen, name]);
    else setChosen(edits.toggled(chosen, name));
  }
  function add(place?: Place) {
    if (tool !== "points" || full || !place || edits.pointAt(design, place)) return setChosen([]);
    const name = edits.unusedName(design);
    edit(edits.addPoint(design, name, place));
    setChosen([name]);
  }
  return (
    <>
      <div className="row" role="group" aria-label="Tools">
        {(Object.keys(TOOLS) as Tool[]).map((each) => (
          <button
            key={each}
            aria-pressed={each === tool}
            onClick={() => {
              setTool(each);
              setChosen([]);
            }}
          >
            {TOOLS[each][0]}
          </button>
        ))}
      </div>
      <p className="muted advice">
        {tool === "points" && full ? `A board has at most ${MAX_POINTS} points.` : TOOLS[tool][1]}
      </p>
      <Canvas
        {...{ design, frame, chosen }}
        describe={(name) => describePoint(design, name, tool, side)}
        lit={tool === "lines" ? lit : undefined}
        lines={tool === "lines"}
        onPress={press}
        onPressBackground={add}
        onMove={tool === "points" ? (name, place) => edit(edits.movePoint(design, name, place)) : undefined}
        onRemove={tool === "points" ? (name) => edit(edits.removePoint(design, name)) : undefined}
        onJoin={pairs ? (...names) => join(names) : undefined}
      />
      <div className="row extras">
        {tool === "points" && (
          <>
            <button disabled={full} onClick={() => add(freePlace(design, frame))}>
              Add a point
            </button>
            {!edits.pointsOf(design).length && (
              <Link className="button primary" to={designHref({ blank: "grid" })}>
                Or draw moves on a grid
              </Link>
            )}
            {chosen.map((name) => (
              <PointForm key={name} design={design} edit={edit} name={name} onRenamed={(to) => setChosen([to])} />
            ))}
          </>
        )}
        {tool === "links" && <button onClick={() => edit(edits.linkNeighbours(design))}>Link across and down</button>}
        {tool === "lines" && (
          <>
            <button disabled={chosen.length < 2} onClick={() => join(chosen)}>
              Finish the line
            </button>
            <AddRows design={design} edit={edit} length={rowLength} onLength={setRowLength} />
          </>
        )}
        {(tool === "one_way" || tool === "attacks" || tool === "goals") && (
          <SideButtons design={design} side={side} onSide={setSide} />
        )}
        {(pairs || tool === "lines") && <RemoveAll design={design} edit={edit} field={tool} />}
      </div>
      <Coverage design={design} edit={edit} />
      {tool === "lines" && <LineList design={design} edit={edit} onPoint={setLit} />}
    </>
  );
}
