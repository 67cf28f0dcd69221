/** The large board, with every legal move marked by its value. */
import type { Address } from "../address/address";
import { Link } from "../address/navigation";
import { type Drawing, type Inspection, type Label, type Option } from "../api/types";
import { BoardView, placeOnBoard } from "../board/BoardView";
import { coordinates, motionShapes } from "../board/shapes";
import { badgesOf, badgesShapes } from "../board/badges";
import type { Shape } from "../drawing/shapes";
import { worth } from "./reading";

interface Props {
  drawing: Drawing;
  found: Inspection;
  label: Label;
  strokes?: number[][];
  pointed?: Option;
  linkTo(move: Option): Address;
  onPoint(move?: Option): void;
}

export function MoveBoard({ drawing, found, label, strokes, pointed, linkTo, onPoint }: Props) {
  const badges = badgesOf(drawing, found.moves);
  const overlay: Shape[] = [
    ...coordinates(drawing),
    ...badgesShapes(drawing, badges),
    ...(pointed ? motionShapes(drawing, pointed, "accent") : []),
  ];
  return (
    <div className="live-board inspected">
      <BoardView
        drawing={drawing}
        board={found.board}
        label={{ ...label, collapse: null }}
        outline={0.9}
        strokes={strokes}
        overlay={overlay}
      />
      {/* The list of moves is the keyboard's way to the same links. */}
      {badges.map(({ move, spot, radius }) => (
        <Link
          key={move.move}
          to={linkTo(move)}
          style={placeOnBoard(spot, radius * 2)}
          title={[move.move, worth(move, drawing.players)].filter(Boolean).join(": ")}
          tabIndex={-1}
          aria-hidden
          onPointerEnter={() => onPoint(move.source < 0 && move.taken < 0 ? undefined : move)}
          onPointerLeave={() => onPoint()}
        />
      ))}
    </div>
  );
}
