/** Where to go to see a position that a view may hide. */
import { type CommonAddress, type GraphAddress, openPage } from "../address/address";
import { crumbName, focusOn, showPosition, zoomTo } from "../address/transitions";
import type { Folding, Inspection } from "../api/types";

/** A picture that draws the position: the view, the group that holds it, or else the last view that has it. */
export function placeShowing(
  address: CommonAddress,
  folding: Folding,
  { board, whereabouts }: Inspection,
): GraphAddress {
  if (!whereabouts) return showPosition(address, folding, board.notation);
  const { holders, hidden_at } = whereabouts;
  if (!holders[0]) return showPosition(address, folding, board.notation, hidden_at - 1);
  return zoomTo(showPosition(address, folding, holders[0].board.notation), holders.map(crumbName), board.notation);
}

/** As `placeShowing`, but for a position that no group holds it is the cut, in the view of the step that made it. */
export function placeExplaining(address: CommonAddress, folding: Folding, found: Inspection): GraphAddress {
  const cut = found.whereabouts?.cut_off;
  if (!cut) return placeShowing(address, folding, found);
  return { ...focusOn(openPage(address, "graph"), cut.board.notation), step: cut.made, at: found.board.notation };
}
