import { useQuery } from "@tanstack/react-query";
import { Link } from "../address/navigation";
import { positionQuery } from "../api/queries";
import { useOpened } from "../shell/context";
import { placeExplaining } from "./places";

/** Says so when the view hides the focus, since the picture is then of a position far above it. */
export function HiddenFocus({ focus }: { focus: string }) {
  const { address, space, folding } = useOpened("graph");
  const { data: found } = useQuery(positionQuery(space, { at: focus, step: address.step }));
  if (!found?.whereabouts) return null;
  return (
    <p className="hidden-focus" role="status">
      Step {found.whereabouts.hidden_at} hid the position in focus. This is the last one left on the way to it.{" "}
      <Link to={placeExplaining(address, folding, found)}>Show where it went</Link>
    </p>
  );
}
