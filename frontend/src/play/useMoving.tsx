/** Choosing a move by its piece, where that goes, and what it takes, as far as those are open. */
import { useState } from "react";
import { type Board, type Drawing, item } from "../api/types";
import { placeOnBoard } from "../board/BoardView";
import { piecesOn, selectionShapes } from "../board/pieces";
import { geometry } from "../board/shapes";
import { circle, type Shape } from "../drawing/shapes";
import { groupBy } from "../groupBy";
import { type BoardMove, type Choosing, draggedMove, movesTowards, slides } from "./gestures";
import { useArrowKeys } from "./useArrowKeys";
import { type Drag, useDrag } from "./useDrag";

const PARTS = ["source", "target", "taken", "also_taken"] as const;
const VERBS = { source: "Move from", target: "Play at", taken: "Take", also_taken: "Take" };

/** `arrived` is where the last move ended, or -1. The arrow keys keep to that piece while it can move their way. */
export function useMoving<M extends BoardMove>(
  drawing: Drawing,
  board: Board,
  options: M[],
  arrived: number,
  onMove: (move: M) => void,
): Choosing<M> {
  const { points, radius, cell } = geometry(drawing);
  const pieces = piecesOn(drawing, board.cells);
  const pieceAt = (point: number) => pieces.find((piece) => piece.points.includes(point));
  const extent = (point: number) => pieceAt(point)?.points ?? [point];
  const movesOf = (point: number) => options.filter((move) => slides(move) && extent(point).includes(move.source));
  const allSlide = options.every((move) => move.target < 0 || slides(move));
  const movable = allSlide ? [...new Set(options.filter(slides).flatMap(({ source }) => extent(source)))] : [];
  const isPuzzle = drawing.players === 1;

  const [begun, setBegun] = useState<{ at: string; moves: M[]; lit: number[] }>();
  const { moves, lit } = begun?.at === board.notation && options.length ? begun : { moves: options, lit: [] };
  // Where only one piece can move, as a keeper does, it need not be chosen.
  const isAlone = isPuzzle && drawing.style === "squares" && movable.length === 1;
  const onBoard = moves.filter(({ target }) => target >= 0);
  const isOpen = (part: (typeof PARTS)[number]) => new Set(onBoard.map((move) => move[part])).size > 1;
  const chosen = Math.max(lit.length, Number(isAlone)) + Number(!allSlide);
  const part = chosen < 2 ? PARTS[chosen] : PARTS.find(isOpen);
  const taking = part === "taken" || part === "also_taken";
  const choices = part && chosen > 0 ? groupBy(onBoard, (move) => move[part]) : new Map<number, M[]>();
  const spots = [...choices.keys()].filter((point) => point >= 0).sort((a, b) => a - b);

  function narrow(left: M[], path: number[]) {
    setBegun(left.length > 1 ? { at: board.notation, moves: left, lit: path } : undefined);
    if (left.length === 1) onMove(item(left, 0));
  }

  function make({ source, target }: M) {
    const left = options.filter((move) => move.source === source && move.target === target);
    narrow(left, [source, target]);
  }

  const isChosen = (point: number) => lit[0] !== undefined && extent(lit[0]).includes(point);
  function click(point: number) {
    if (spots.includes(point)) narrow(choices.get(point) ?? [], [...(isAlone && !lit.length ? movable : lit), point]);
    else setBegun(isChosen(point) ? undefined : { at: board.notation, moves: movesOf(point), lit: [point] });
  }

  const draggedTo = ({ point, by }: Drag) => draggedMove(points, movesOf(point), by);
  const { drag, handlers } = useDrag(click, (dropped) => {
    const move = draggedTo(dropped);
    if (move) make(move);
  });

  const takesKeys = isPuzzle && (drawing.style === "squares" || drawing.links.length === 0);
  useArrowKeys(takesKeys, options.length ? board.notation : undefined, (way) => {
    const any = movesTowards(points, options, way);
    const own = any.filter(({ source }) => extent(lit[0] ?? arrived).includes(source));
    const isClear = !lit.length && any.every(({ source }) => extent(item(any, 0).source).includes(source));
    const move = own[0] ?? (isClear ? any[0] : undefined);
    if (move) make(move);
    return !!move;
  });

  const marks = spots.map((point) => circle(item(points, point), taking ? radius * 1.25 : Math.min(2.2, cell * 0.14)));
  const block = lit[0] === undefined ? undefined : pieceAt(lit[0]);
  const shapes: Shape[] = [
    ...(taking ? [{ d: marks.join(""), stroke: "bad", width: 1.2 } as const] : []),
    ...(lit.length && !taking ? [{ d: marks.join(""), fill: "accent" } as const] : []),
    ...(block && !taking ? [selectionShapes(block, item(points, item(block.points, 0)), cell)] : []),
  ];
  const size = Math.min(cell, radius * 3.4);
  const pressable = new Set([...spots, ...(taking ? lit.slice(0, 1) : movable.toSorted((a, b) => a - b))]);
  const buttons = [...pressable].map((point) => {
    const isSpot = spots.includes(point);
    const drags = !isSpot && !taking;
    const verb = VERBS[isSpot && part ? part : "source"];
    return (
      <button
        key={point}
        className={drags ? "draggable" : undefined}
        style={placeOnBoard(item(points, point), size)}
        aria-label={!isSpot && isChosen(point) ? "Choose again" : `${verb} ${item(drawing.points, point).name}`}
        tabIndex={drags && extent(point)[0] !== point ? -1 : undefined}
        {...(drags ? handlers(point) : { onClick: () => click(point) })}
      />
    );
  });
  const preview = drag && draggedTo(drag)?.board;
  const howTo = takesKeys ? "Drag a piece, or use the arrow keys." : undefined;
  return {
    moves,
    listed: moves.filter((move) => !part || move.target < 0 || move[part] < 0),
    buttons,
    shapes: preview ? [] : shapes,
    lit: preview ? [] : lit,
    preview,
    prompt: taking ? "Choose a piece to take." : drawing.style === "squares" ? howTo : undefined,
    taking,
  };
}
