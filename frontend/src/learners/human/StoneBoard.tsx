/** A Gomoku board of any size. It is one stop for the keyboard, with a cursor that the arrows move. */
import { type KeyboardEvent, type MouseEvent, useState } from "react";
import { circle, discs, type Point, polyline, segment, type Shape, withoutBlanks } from "../../drawing/shapes";
import { Svg } from "../../drawing/svg";
import { ARROWS } from "../../shell/hooks";

const CELL = 10;
const CONTENTS: Record<string, string> = { B: "black", W: "white", ".": "empty", "*": "the move", "?": "anything" };

export const pointName = (size: number, point: number): string =>
  String.fromCharCode(97 + (point % size)) + (size - Math.floor(point / size));

interface Picture {
  width: number;
  /** B, W or a dot for each point. A pattern also has ? and *. */
  cells: string;
  /** Set for a pattern, where an empty point has to be told from one that does not matter. */
  pattern?: boolean;
  /** Runs of points to light up. */
  strokes?: number[][];
  /** Points to number, in order. */
  numbered?: number[];
  /** Stones that are only imagined. */
  faint?: number[];
  last?: number;
}

const placeOf = (width: number, point: number): Point => ({
  x: (point % width) * CELL,
  y: Math.floor(point / width) * CELL,
});

function shapesOf({ width, cells, pattern, strokes = [], numbered = [], faint = [], last }: Picture): Shape[] {
  const at = (point: number) => placeOf(width, point);
  const end = at(cells.length - 1);
  const holding = (mark: string) => [...cells].flatMap((each, point) => (each === mark ? [point] : []));
  const stones = (mark: string, imagined: boolean): Shape => ({
    d: discs(
      holding(mark)
        .filter((point) => faint.includes(point) === imagined)
        .map(at),
      4.3,
    ),
    fill: mark === "B" ? "dark-piece" : "light-piece",
    stroke: imagined ? "accent" : "piece-rim",
    width: imagined ? 1 : 0.6,
    dash: imagined ? [1.2, 2] : undefined,
  });
  const over = pattern ? CELL / 2 : 0;
  const grid = [...cells].flatMap((_, point) => {
    const { x, y } = at(point);
    return [
      x ? "" : segment({ x: -over, y }, { x: end.x + over, y }),
      y ? "" : segment({ x, y: -over }, { x, y: end.y + over }),
    ];
  });
  const lit = strokes.map((run) => polyline(run.map(at)));
  const shapes: Shape[] = [
    { d: lit.join(""), stroke: "lit", width: 11.6, opacity: 0.65 },
    { d: grid.join(""), stroke: "line", width: 0.45 },
    { d: pattern ? discs(holding(".").map(at), 1.9) : "", fill: "surface", stroke: "ink", width: 0.6 },
    { d: discs(holding("*").map(at), 3), fill: "key" },
    ...["B", "W"].flatMap((mark) => [stones(mark, false), stones(mark, true)]),
    { d: last === undefined ? "" : circle(at(last), 1.5), fill: "key" },
    ...numbered.map((point, i): Shape => {
      const fill = cells[point] === "B" ? "light-piece" : cells[point] === "W" ? "dark-piece" : "ink";
      return { text: String(i + 1), x: at(point).x, y: at(point).y + 1.7, size: 4.8, fill, anchor: "middle" };
    }),
  ];
  return withoutBlanks(shapes);
}

function boxOf({ width, cells }: Picture, margin: number) {
  const end = placeOf(width, cells.length - 1);
  return { x: -margin, y: -margin, width: end.x + 2 * margin, height: end.y + 2 * margin };
}

export const StonePicture = (picture: Picture) => (
  <Svg className="stones" shapes={shapesOf(picture)} box={boxOf(picture, 6)} />
);

export function StoneBoard({ label, onPoint, ...picture }: Picture & { label: string; onPoint(point: number): void }) {
  const { width, cells, pattern } = picture;
  const [moved, setCursor] = useState<number>();
  const [shown, setShown] = useState(false);
  const cursor = moved !== undefined && moved < cells.length ? moved : Math.floor(cells.length / 2);
  const box = boxOf(picture, pattern ? 7 : 12);
  const pointAt = (x: number, y: number) => (Math.min(x, y) >= 0 && Math.max(x, y) < width ? y * width + x : undefined);

  function pointed({ clientX, clientY, currentTarget }: MouseEvent) {
    const { left, top, width: pixels } = currentTarget.getBoundingClientRect();
    const along = (offset: number) => Math.round(((offset / pixels) * box.width + box.x) / CELL);
    const point = pointAt(along(clientX - left), along(clientY - top));
    setCursor(point ?? cursor);
    setShown(point !== undefined);
    return point;
  }

  function press(event: KeyboardEvent) {
    const [dx, dy] = ARROWS[event.key] ?? [0, 0];
    if (dx || dy) setCursor(pointAt((cursor % width) + dx, Math.floor(cursor / width) + dy) ?? cursor);
    else if (event.key === "Enter" || event.key === " ") onPoint(cursor);
    else return;
    setShown(true);
    event.preventDefault();
  }

  const style = { size: 3.8, fill: "muted", anchor: "middle" } as const;
  const edges = Array.from({ length: pattern ? 0 : width }, (_, i): Shape[] => [
    { text: pointName(width, i).charAt(0), x: i * CELL, y: (width - 1) * CELL + 9, ...style },
    { text: String(width - i), x: -8, y: i * CELL + 1.3, ...style },
  ]);
  const ring: Shape[] = shown ? [{ d: circle(placeOf(width, cursor), 4.9), stroke: "accent", width: 0.7 }] : [];
  return (
    <div
      className="stone-board"
      role="application"
      aria-label={`${label}. The arrow keys move, and Enter marks the point.`}
      tabIndex={0}
      onKeyDown={press}
      onFocus={() => setShown(true)}
      onBlur={() => setShown(false)}
      onMouseMove={pointed}
      onMouseLeave={() => setShown(false)}
      onClick={(event) => {
        const point = pointed(event);
        if (point !== undefined) onPoint(point);
      }}
    >
      <Svg shapes={[...shapesOf(picture), ...edges.flat(), ...ring]} box={box} />
      <span className="unseen" aria-live="polite">
        {pointName(width, cursor)}: {CONTENTS[cells.charAt(cursor)]}
      </span>
    </div>
  );
}
