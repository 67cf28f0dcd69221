/** The controls under the board, which go with one tool or another. */
import { useState } from "react";
import { SIDES } from "../api/types";
import { LateInput } from "../editor/fields";
import { capital } from "../text/words";
import { type Design, type Place, playerOf, type Side } from "./design";
import type { Editing } from "./useEdits";
import * as edits from "./edits";

export function PointForm({
  design,
  edit,
  name,
  onRenamed,
}: Editing & { name: string; onRenamed(name: string): void }) {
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

export const SideButtons = ({ design, side, onSide }: { design: Design; side: Side; onSide(side: Side): void }) => (
  <span className="row" role="group" aria-label="For whom">
    {SIDES.map((each) => (
      <button key={each} aria-pressed={each === side} onClick={() => onSide(each)}>
        <span className={each} aria-hidden>
          ●
        </span>
        {capital(playerOf(design, each).name)}
      </button>
    ))}
  </span>
);

export const AddRows = ({
  design,
  edit,
  length,
  onLength,
}: Editing & { length: number; onLength(to: number): void }) => (
  <>
    <button onClick={() => edit(edits.addRows(design, length))}>Add every row of {length}</button>
    <select aria-label="Length of a row" value={length} onChange={({ target }) => onLength(Number(target.value))}>
      {[2, 3, 4, 5, 6].map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  </>
);

export const RemoveAll = ({ design, edit, field }: Editing & { field: keyof Design["board"] }) => (
  <button
    className="quiet"
    disabled={!design.board[field]}
    onClick={() => edit(edits.withBoard(design, { [field]: undefined }))}
  >
    Remove all
  </button>
);
