/** What the inspector shows of a region: its size, and the moves that cross to each neighbour. */
import { useQuery } from "@tanstack/react-query";
import type { GraphAddress } from "../address/address";
import { Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import { api, reply } from "../api/client";
import { spaceQuery } from "../api/queries";
import { type Inspection, item, type Label, type Schemas } from "../api/types";
import { BoardView } from "../board/BoardView";
import { plainMessage } from "../editor/fields";
import { useOpened } from "../shell/context";
import { count } from "../text/words";
import { Part, portion } from "./parts";

type Border = Schemas["Border"];

export const isRegion = (label: Label): boolean =>
  label.collapse === "merge" && (!!label.shared || label.pattern === "unsolvable");

function crossings({ moves_out, moves_in }: Border): string {
  if (moves_out === moves_in) return `${count(moves_out, "move")} each way`;
  if (!moves_in) return `${count(moves_out, "move")} out, and none back`;
  if (!moves_out) return `${count(moves_in, "move")} in, and none back`;
  return `${count(moves_out, "move")} out, ${count(moves_in, "move")} in`;
}

function Neighbour({
  address,
  step,
  border,
  open,
}: {
  address: GraphAddress;
  step: number;
  border: Border;
  open: boolean;
}) {
  const { game, folding } = useOpened();
  const { neighbour, doors } = border;
  return (
    <details className="border" open={open}>
      <summary>
        {border.moves_out ? "To" : "From"} “{item(folding.labels, neighbour.label).text}”{" "}
        <span className="muted">{crossings(border)}</span>
      </summary>
      <ul className="doors">
        {doors.map(({ move, before, after }, i) => (
          <li key={i}>
            <Link to={showPosition(address, folding, before.notation, 0)} title={before.notation}>
              <BoardView drawing={game.drawing} board={before} />
            </Link>
            <span>
              {move} <span aria-hidden>→</span>
            </span>
            <Link to={showPosition(address, folding, after.notation, 0)} title={after.notation}>
              <BoardView drawing={game.drawing} board={after} />
            </Link>
          </li>
        ))}
      </ul>
      <p className="row">
        <Link to={showPosition(address, folding, neighbour.board.notation, step)}>Go to this neighbour</Link>
        {portion("first", doors.length, border.moves_out || border.moves_in)}
      </p>
    </details>
  );
}

export function Doors({ address, found }: { address: GraphAddress; found: Inspection }) {
  const { space, folding } = useOpened();
  const { data: region, error } = useQuery(
    spaceQuery("region", space, { at: found.id, step: address.step }, (init) =>
      reply<Schemas["RegionReport"]>(api.GET("/api/games/{game}/region", init)),
    ),
  );
  if (!region) return <p className="muted">{error ? plainMessage(error) : "Looking for its doors…"}</p>;
  const ends = [region.holds_start && "the start", region.holds_goal && "the goal"].filter(Boolean).join(" and ");
  const isDescribed = !!item(folding.labels, found.label).caption;
  return (
    <>
      <p>
        {count(region.positions, "position")}
        {ends && `, with ${ends}`}. {!isDescribed && region.shared && `${region.shared}.`}
      </p>
      <Part title="Doors" aside={portion("narrowest", region.borders.length, region.border_count)}>
        {region.borders.length === 0 && <p className="muted">No move leads in or out.</p>}
        {region.borders.map((border) => (
          <Neighbour
            key={border.neighbour.board.notation}
            address={address}
            step={region.step}
            border={border}
            open={border.doors.length <= 2}
          />
        ))}
      </Part>
    </>
  );
}
