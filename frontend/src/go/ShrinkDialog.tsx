import { Dialog } from "../shell/Dialog";
import { count } from "../text/words";
import { markCount, type Painting, rowsOf, stoneCount } from "./painting";

/** What a smaller board leaves off, in words. It is empty if everything fits. */
export function lossBetween(before: Painting, after: Painting): string {
  const stones = stoneCount(before) - stoneCount(after);
  const marks = markCount(before) - markCount(after);
  return [stones && count(stones, "stone"), marks && count(marks, "mark")].filter(Boolean).join(" and ");
}

interface Props {
  before: Painting;
  after: Painting;
  onShrink(): void;
  onClose(): void;
}

export function ShrinkDialog({ before, after, onShrink, onClose }: Props) {
  const side = rowsOf(after).length;
  const loss = lossBetween(before, after);
  return (
    <Dialog title="Shrink the board?" onClose={onClose}>
      <p>
        A {side} × {side} board keeps the lower left corner, and has no room for {loss}.
      </p>
      <div className="row dialog-foot">
        <button className="primary" data-first onClick={onClose}>
          Keep this board
        </button>
        <button onClick={onShrink}>Remove {loss}</button>
      </div>
    </Dialog>
  );
}
