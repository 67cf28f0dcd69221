/** Cells to paint, and the paints to choose from. */
import { type KeyboardEvent, type PointerEvent, useRef, useState } from "react";
import { item } from "../../api/types";
import { placeOnBoard } from "../../board/BoardView";
import type { Shape } from "../../drawing/shapes";
import { Svg } from "../../drawing/svg";
import { ARROWS } from "../../shell/hooks";
import { capital } from "../../text/words";
import type { Cell } from "./board";
import { type DrawnDesign, EMPTY, RUN } from "./design";
import { boxOf, cellShapes, centreOf, markName, STEP, tile } from "./marks";

const ORIGIN = { x: 0, y: 0 };

/** The cell that an arrow key leads to: the nearest that way, with a step aside counting double. */
function cellTowards(cells: Cell[], from: Cell, [across, down]: [number, number]): number {
  const costs = cells.map(({ x, y }) => {
    const along = (x - from.x) * across + (y - from.y) * down;
    return along > 0.01 ? along + 2 * Math.abs((x - from.x) * down + (y - from.y) * across) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : cells.indexOf(from);
}

interface Props<C extends Cell> {
  name: string;
  design: DrawnDesign;
  cells: C[];
  shapes: Shape[];
  /** The most pixels that a cell takes. */
  cellSize: number;
  describe(cell: C): string;
  onPaint(cells: C[]): void;
}

/** A press paints a cell, and a drag with a mouse paints several as one edit. The cells are one stop for Tab. */
export function Painter<C extends Cell>({ name, design, cells, shapes, cellSize, describe, onPaint }: Props<C>) {
  const [focused, setFocused] = useState(0);
  const [stroke, setStroke] = useState<number[]>([]);
  const dragged = useRef(false);
  const box = boxOf(cells);

  function extend({ buttons }: PointerEvent, index: number) {
    if (buttons === 1 && stroke.length && !stroke.includes(index)) setStroke([...stroke, index]);
  }
  function finish() {
    dragged.current = stroke.length > 1;
    if (dragged.current) onPaint(stroke.map((index) => item(cells, index)));
    setStroke([]);
  }
  function step(event: KeyboardEvent<HTMLElement>, cell: C) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.currentTarget.parentElement?.querySelectorAll("button")[cellTowards(cells, cell, arrow)]?.focus();
  }

  const wet = cells.filter((_, index) => stroke.includes(index)).map((cell) => tile(design, centreOf(cell)));
  return (
    <div
      className="live-board cells"
      role="group"
      aria-label={name}
      style={{ width: (box.width / STEP) * cellSize, "--aspect": box.width / box.height } as object}
      onPointerUp={finish}
      onPointerLeave={finish}
    >
      <Svg box={box} shapes={[...shapes, { d: wet.join(""), fill: "accent", opacity: 0.3 }]} />
      {cells.map((cell, index) => (
        <button
          key={`${cell.row} ${cell.column}`}
          aria-label={describe(cell)}
          tabIndex={index === Math.min(focused, cells.length - 1) ? 0 : -1}
          style={placeOnBoard(centreOf(cell), STEP * 0.94, box)}
          onFocus={() => setFocused(index)}
          onKeyDown={(event) => step(event, cell)}
          onPointerDown={({ pointerType, button }) => setStroke(pointerType === "mouse" && !button ? [index] : [])}
          onPointerEnter={(event) => extend(event, index)}
          onClick={({ detail }) => (!dragged.current || !detail) && onPaint([cell])}
        />
      ))}
    </div>
  );
}

/** Cells to look at, `cellSize` pixels each. */
export function Sketch(props: { design: DrawnDesign; cells: Cell[]; cellSize: number; between?: Shape[] }) {
  const { design, cells, cellSize, between } = props;
  const box = boxOf(cells);
  return (
    <span className="sketch" style={{ width: (box.width / STEP) * cellSize }}>
      <Svg box={box} shapes={cellShapes(design, cells, between)} />
    </span>
  );
}

export function Swatch({ design, mark, between }: { design: DrawnDesign; mark: string; between?: Shape[] }) {
  const cell = { ...ORIGIN, row: 0, column: 0, mark: mark === RUN ? EMPTY : mark, run: mark === RUN };
  return <Sketch design={design} cells={[cell]} cellSize={20} between={between} />;
}

interface PaintsProps {
  design: DrawnDesign;
  marks: string[];
  brush?: string;
  onBrush(mark: string): void;
}

export const Paints = ({ design, marks, brush, onBrush }: PaintsProps) =>
  marks.map((mark) => (
    <button key={mark} className="paint" aria-pressed={mark === brush} onClick={() => onBrush(mark)}>
      <Swatch design={design} mark={mark} />
      {capital(markName(design, mark))}
    </button>
  ));
