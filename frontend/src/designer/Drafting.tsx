/** The tools that draw a board, and what each does with the points pressed. */
import { type ReactNode, useState } from "react";
import { SIDES } from "../api/types";
import { LateInput } from "../editor/fields";
import { useKeys } from "../shell/hooks";
import { capital, count } from "../text/words";
import { Canvas } from "./Canvas";
import { missingLines, untouchedPoints } from "./coverage";
import { MAX_POINTS, type Place, playerOf, type Side } from "./design";
import * as edits from "./edits";
import { frameOf, rulingOf } from "./sheet";
import type { Editing } from "./state";

const TOOLS = {
  points: ["Points", "Click a dot to add a point. Drag a point, or use the arrow keys, to move it."],
  links: ["Links", "Drag from one point to another, or press both, to link or unlink them. Pieces slide along links."],
  lines: ["Lines", "Press the points of a line or mill, and the last one again to finish it."],
  one_way: ["One-way", "Drag or press from one point to another, for a link that only this player uses, and one way."],
  attacks: ["Attacks", "Drag or press from one point to another, for a way that this player only captures along."],
  start: ["Start", "Press a point to put a piece there at the start, and again to change whose it is."],
  goals: ["Goals", "Press the points that this player is trying to reach."],
  banned: ["Banned", "Press the points where the first piece of the game may not go."],
} as const;
type Tool = keyof typeof TOOLS;

function PointForm({ design, edit, name, onRenamed }: Editing & { name: string; onRenamed(name: string): void }) {
  const [x, y] = design.board.points[name] ?? [0, 0];
  const [refusal, setRefusal] = useState<string>();
  function rename(to: string) {
    if (!to || to === name) return;
    if (Object.hasOwn(design.board.points, to)) return setRefusal(`There is already a point called “${to}”.`);
    edit(edits.renamePoint(design, name, to));
    onRenamed(to);
  }
  function move(place: Place) {
    const there = edits.pointAt(design, place);
    if (!place.every(Number.isFinite)) return setRefusal("A place is two numbers.");
    setRefusal(there && there !== name ? `“${there}” is already there.` : undefined);
    edit(edits.movePoint(design, name, place));
  }
  return (
    <>
      <label>
        Name <LateInput value={name} onChange={rename} />
      </label>
      <label>
        Right <LateInput value={String(x)} onChange={(text) => move([parseFloat(text), y])} />
      </label>
      <label>
        Down <LateInput value={String(y)} onChange={(text) => move([x, parseFloat(text)])} />
      </label>
      <button onClick={() => edit(edits.removePoint(design, name))}>Remove</button>
      {refusal && (
        <span role="alert" className="fault">
          {refusal}
        </span>
      )}
    </>
  );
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

export function Drafting({ design, edit }: Editing) {
  const [tool, setTool] = useState<Tool>("points");
  const [side, setSide] = useState<Side>("first");
  const [length, setLength] = useState(Math.min(design.board.lines?.[0]?.length ?? 3, 6));
  const [lit, setLit] = useState<string[]>();
  const [picked, setChosen] = useState<string[]>([]);
  const [kept, keep] = useState(() => frameOf(design));
  const frame = frameOf(design, kept);
  if (frame !== kept) keep(frame);
  useKeys({ Escape: () => setChosen([]) });

  const chosen = picked.filter((name) => Object.hasOwn(design.board.points, name));
  const full = edits.pointsOf(design).length >= MAX_POINTS;
  const pairs = tool === "links" || tool === "one_way" || tool === "attacks";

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
  function describe(name: string): string {
    const { links, one_way, attacks } = design.board;
    const arrows = (tool === "attacks" ? attacks : one_way)?.[side]?.filter(([from]) => from === name);
    const others = (tool === "links" ? links?.filter((link) => link.includes(name)) : arrows)?.flat() ?? [];
    const state = {
      points: "",
      lines: "",
      start: design.players[edits.startOf(design).get(name) ?? -1]?.name,
      goals: design.endings.point_reached?.[side]?.includes(name) && "a goal",
      banned: design.banned_openings?.includes(name) && "banned",
    };
    const said = pairs ? others.length && `to ${others.filter((each) => each !== name).join(", ")}` : state[tool];
    return `Point ${name}${said ? `: ${said}` : ""}`;
  }

  const sides = (
    <span className="row" role="group" aria-label="For whom">
      {SIDES.map((each) => (
        <button key={each} aria-pressed={each === side} onClick={() => setSide(each)}>
          <span className={each} aria-hidden>
            ●
          </span>
          {capital(playerOf(design, each).name)}
        </button>
      ))}
    </span>
  );
  const clear = (field: keyof typeof design.board) => (
    <button
      className="quiet"
      disabled={!design.board[field]}
      onClick={() => edit(edits.withBoard(design, { [field]: undefined }))}
    >
      Remove all
    </button>
  );
  const ruling = rulingOf(frame).filter((place) => !edits.pointAt(design, place));
  const extras: Partial<Record<Tool, ReactNode>> = {
    points: (
      <>
        <button disabled={full} onClick={() => add(ruling.find(([x, y]) => x >= 0 && y >= 0) ?? ruling[0])}>
          Add a point
        </button>
        {chosen.map((name) => (
          <PointForm key={name} design={design} edit={edit} name={name} onRenamed={(to) => setChosen([to])} />
        ))}
      </>
    ),
    links: (
      <>
        <button onClick={() => edit(edits.linkNeighbours(design))}>Link across and down</button>
        {clear("links")}
      </>
    ),
    lines: (
      <>
        <button disabled={chosen.length < 2} onClick={() => join(chosen)}>
          Finish the line
        </button>
        <button onClick={() => edit(edits.addRows(design, length))}>Add every row of {length}</button>
        <select aria-label="Length of a row" value={length} onChange={({ target }) => setLength(Number(target.value))}>
          {[2, 3, 4, 5, 6].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        {clear("lines")}
      </>
    ),
    one_way: (
      <>
        {sides}
        {clear("one_way")}
      </>
    ),
    attacks: (
      <>
        {sides}
        {clear("attacks")}
      </>
    ),
    goals: sides,
  };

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
        {...{ design, frame, chosen, describe }}
        lit={tool === "lines" ? lit : undefined}
        lines={tool === "lines"}
        onPress={press}
        onGround={add}
        onMove={tool === "points" ? (name, place) => edit(edits.movePoint(design, name, place)) : undefined}
        onRemove={tool === "points" ? (name) => edit(edits.removePoint(design, name)) : undefined}
        onJoin={pairs ? (...names) => join(names) : undefined}
      />
      <div className="row extras">{extras[tool]}</div>
      <Coverage design={design} edit={edit} />
      {tool === "lines" && (
        <ul className="row" aria-label="Lines" onPointerLeave={() => setLit(undefined)}>
          {design.board.lines?.map((line, i) => (
            <li key={i} className="chip" onPointerEnter={() => setLit(line)}>
              {line.join(" ")}
              <button
                className="quiet"
                aria-label={`Remove the line ${line.join(" ")}`}
                onFocus={() => setLit(line)}
                onClick={() => {
                  setLit(undefined);
                  edit(edits.toggleJoin(design, "lines", line));
                }}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
