import type { GraphAddress } from "../address/address";
import { Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import { type Inspection, item } from "../api/types";
import { placeExplaining } from "../explorer/places";
import { useOpened } from "../shell/context";
import { Thumbs } from "./parts";

/** Where a position is in the view, or which step hid it and which group holds it. */
export function PlaceInView({ address, found, drawn }: { address: GraphAddress; found: Inspection; drawn: boolean }) {
  const { folding } = useOpened();
  if (!found.whereabouts) {
    return drawn ? null : (
      <Link to={showPosition(address, folding, found.board.notation)}>Show its place in the view</Link>
    );
  }
  const { hidden_at, holders, in_view, cut_off } = found.whereabouts;
  const group = holders.at(-1) ?? cut_off;
  if (!group) return null;
  const label = item(folding.labels, group.label);
  const relation = !holders.length
    ? "No group holds it. The last way to it was cut at:"
    : in_view
      ? "This group holds it:"
      : "This group holds it, and is itself out of view:";
  const to = placeExplaining(address, folding, found);
  return (
    <div className="hidden-note">
      <p>
        Step {hidden_at} ({item(folding.steps, hidden_at).name}) hid this position. {!drawn && relation}
      </p>
      {!drawn && (
        <div className="holder">
          <Thumbs thumbs={[{ board: group.board, label, to }]} />
          <Link to={to}>{label.text}</Link>
        </div>
      )}
      <Link to={showPosition(address, folding, found.board.notation, hidden_at - 1)}>See it before that step</Link>
    </div>
  );
}
