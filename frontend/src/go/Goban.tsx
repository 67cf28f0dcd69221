import { type KeyboardEvent, useState } from "react";
import { placeOnBoard } from "../board/BoardView";
import { discs, rectangle, segment, type Shape, xy } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { ARROWS } from "../shell/hooks";
import { COLUMNS, nameOf } from "./painting";

const STEP = 10;
const MARGIN = 12;
const CONTENTS: Record<string, string> = { B: "black", W: "white", ".": "empty" };

interface Props {
  rows: string[];
  target: string[];
  region: string[];
  onPaint(x: number, y: number): void;
}

/** A whole board to paint on. It is one stop for Tab, and the arrow keys move within it. */
export function Goban({ rows, target, region, onPaint }: Props) {
  const width = rows[0]?.length ?? 0;
  const height = rows.length;
  const right = (width - 1) * STEP;
  const bottom = (height - 1) * STEP;
  const box = { x: -MARGIN, y: -MARGIN / 1.5, width: right + MARGIN * 1.7, height: bottom + MARGIN * 1.7 };
  const points = rows.flatMap((row, j) =>
    [...row].map((cell, i) => ({ cell, i, j, x: i * STEP, y: j * STEP, name: nameOf(rows, i, j) })),
  );
  const [focus, setFocus] = useState("a1");
  const stop = points.some(({ name }) => name === focus) ? focus : "a1";

  const stones = (cell: string) => points.filter((point) => point.cell === cell);
  const stoneShapes = (cell: string, fill: "dark-piece" | "light-piece", ink: typeof fill): Shape[] => [
    { d: discs(stones(cell), 4.6), fill, stroke: "piece-rim", width: 0.4 },
    {
      d: stones(cell)
        .filter(({ name }) => target.includes(name))
        .map(({ x, y }) => `M${xy(x, y - 2)}l${xy(1.9, 3.3)}h-3.8z`)
        .join(""),
      stroke: ink,
      width: 0.5,
    },
  ];
  const label = (text: string, x: number, y: number): Shape => ({
    text,
    x,
    y,
    size: 3.4,
    fill: "muted",
    anchor: "middle",
  });
  const shapes: Shape[] = [
    {
      d: points
        .filter(({ name }) => region.includes(name))
        .map(({ x, y }) => rectangle({ x: x - STEP / 2, y: y - STEP / 2, width: STEP, height: STEP }))
        .join(""),
      fill: "lit",
      opacity: 0.55,
    },
    {
      d: [
        ...rows.map((_, j) => segment({ x: 0, y: j * STEP }, { x: right, y: j * STEP })),
        ...Array.from({ length: width }, (_, i) => segment({ x: i * STEP, y: 0 }, { x: i * STEP, y: bottom })),
      ].join(""),
      stroke: "edge",
      width: 0.3,
    },
    { d: rectangle({ x: 0, y: 0, width: right, height: bottom }), stroke: "edge", width: 0.7 },
    ...stoneShapes("B", "dark-piece", "light-piece"),
    ...stoneShapes("W", "light-piece", "dark-piece"),
    ...rows.map((_, j) => label(String(height - j), -8.5, j * STEP + 1.2)),
    ...[...COLUMNS.slice(0, width)].map((letter, i) => label(letter, i * STEP, bottom + 9.5)),
  ];

  function move(event: KeyboardEvent<HTMLButtonElement>, i: number, j: number) {
    const [across, down] = ARROWS[event.key] ?? [];
    if (across === undefined || down === undefined) return;
    event.preventDefault();
    const next = `[data-point="${nameOf(rows, i + across, j + down)}"]`;
    event.currentTarget.parentElement?.querySelector<HTMLElement>(next)?.focus();
  }

  return (
    <div className="goban live-board" role="group" aria-label="Board">
      <Svg box={box} shapes={shapes} />
      {points.map(({ cell, i, j, x, y, name }) => (
        <button
          key={name}
          data-point={name}
          tabIndex={name === stop ? 0 : -1}
          aria-label={`${name}: ${CONTENTS[cell]}${target.includes(name) ? ", target" : region.includes(name) ? ", in the region" : ""}`}
          style={placeOnBoard({ x, y }, STEP, box)}
          onFocus={() => setFocus(name)}
          onKeyDown={(event) => move(event, i, j)}
          onClick={() => onPaint(i, j)}
        />
      ))}
    </div>
  );
}
