import { memo } from "react";
import { type Board, type Drawing, type Label } from "../api/types";
import { type Box, type Point, type Shape } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { capital } from "../text/words";
import { boardShapes, type Look, SIDE, STACK } from "./shapes";

/** Room for the outline and a stack. */
export const BOARD_BOX: Box = { x: -2, y: -2, width: SIDE + STACK + 4, height: SIDE + STACK + 4 };

export const playerName = (drawing: Drawing, player: number): string =>
  drawing.pieces[player]?.player ?? "either player";

const inHand = (drawing: Drawing, { hands }: Board): string =>
  `In hand: ${hands.map((left, player) => `${playerName(drawing, player)} ${left}`).join(", ")}`;

/** The pieces in hand, or the counters, of a position that has a board. */
export function besideBoard(drawing: Drawing, board: Board): string {
  if (board.hands.some(Boolean)) return inHand(drawing, board);
  return drawing.style === "cards" ? "" : capital(board.lines.join(", "));
}

/** A board in words, for those who cannot see it. */
export function describe(drawing: Drawing, board: Board, label?: Label): string {
  const kinds = drawing.kinds.map(({ name, letter }) => ({ player: name, letter }));
  const sides = (kinds.length ? kinds : drawing.pieces).flatMap(({ player, letter }) => {
    const names = drawing.points.filter((_, i) => board.cells[i] === letter).map(({ name }) => name);
    return names.length ? [`${player} on ${names.join(", ")}`] : [];
  });
  const heading = label && label.pattern !== "position" ? `${label.text}. ` : "";
  if (drawing.style === "cards") return heading + board.lines.join("; ");
  const turn =
    label?.pattern === "ending" || drawing.players < 2 ? "" : ` ${capital(playerName(drawing, board.mover))} to move.`;
  return `${heading}${capital([sides.join("; ") || "empty board", ...board.lines].join("; "))}.${turn}`;
}

interface Props extends Look {
  drawing: Drawing;
  board: Board;
  /** Drawn over the board. */
  overlay?: Shape[];
  /** Set where the text beside it says enough. */
  decorative?: boolean;
}

export const BoardView = memo(function BoardView({ drawing, board, overlay = [], decorative, ...look }: Props) {
  const shapes = [...boardShapes(drawing, board, look), ...overlay];
  return (
    <Svg
      className="board"
      box={BOARD_BOX}
      shapes={shapes}
      label={decorative ? undefined : describe(drawing, board, look.label)}
    />
  );
});

/** Where a point is within a `BoardView`, or a drawing of another `box`, as CSS. */
export const placeOnBoard = ({ x, y }: Point, diameter: number, box = BOARD_BOX) => ({
  left: `${((x - box.x) / box.width) * 100}%`,
  top: `${((y - box.y) / box.height) * 100}%`,
  width: `${(diameter / box.width) * 100}%`,
});
