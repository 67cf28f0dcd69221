import type { GraphAddress } from "../address/address";
import { Link } from "../address/navigation";
import type { Inspection, Option } from "../api/types";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { count } from "../text/words";
import { Part, portion } from "./parts";
import { worth } from "./reading";

const standing = ({ cut_at, held }: Option): string =>
  cut_at === null ? "allowed" : `${held ? "folded in" : "dropped"} at step ${cut_at}`;

interface Props {
  found: Inspection;
  linkTo(move: Option): GraphAddress;
  onPoint(move: Option | undefined): void;
}

/** A position's moves, each with its value and what the steps have done with it. */
export function MoveList({ found, linkTo, onPoint }: Props) {
  const { drawing } = useOpened().game;
  const { moves, move_count: total } = found;
  useOffers({
    title:
      moves.length < total
        ? `The inspected position's best ${moves.length} of ${count(total, "move")}`
        : "The inspected position's moves",
    name: "moves",
    rows: () => [
      ["Move", "Position", "Value", "Plies", "In this view"],
      ...moves.map((move) => [move.move, move.board.notation, move.value, move.plies, standing(move)]),
    ],
  });
  const key = drawing.players === 2 && "Win, Draw or Loss, in plies";
  const aside = portion("best", moves.length, total) || <span className="muted">{key}</span>;
  return (
    <Part title={count(total, "move")} aside={aside}>
      <ul className="moves">
        {moves.map((move, i) => (
          <li key={i}>
            <Link
              to={linkTo(move)}
              className={move.cut_at === null ? undefined : "cut"}
              onPointerEnter={() => onPoint(move)}
              onPointerLeave={() => onPoint(undefined)}
              onFocus={() => onPoint(move)}
              onBlur={() => onPoint(undefined)}
            >
              <b>{move.move}</b>{" "}
              <span className={move.value ?? undefined}>
                {worth(move, drawing.players) ||
                  (!move.move.startsWith("to ") && `to ${move.board.lines[0]?.slice(0, 30)}`)}
              </span>{" "}
              <span className="muted">{standing(move)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Part>
  );
}
