/** What lies under the pieces of a game with drawn moves: squares, a peg board, goals and an exit. */
import { type Drawing, item } from "../api/types";
import { arrowhead, between, discs, type Point, polyline, rectangle, segment, type Shape } from "../drawing/shapes";

type Goal = Drawing["goals"][number];

const HEADINGS: Point[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

export const tile = ({ x, y }: Point, side: number): string =>
  rectangle({ x: x - side / 2, y: y - side / 2, width: side, height: side });

const shifted = (point: Point, heading: Point, ahead: number, aside = 0): Point => ({
  x: point.x + heading.x * ahead - heading.y * aside,
  y: point.y + heading.y * ahead + heading.x * aside,
});

const isAmong = (places: Point[], { x, y }: Point) => places.some((each) => Math.hypot(each.x - x, each.y - y) < 0.1);

const isForBlock = ({ kinds }: Drawing, { letters }: Goal) =>
  kinds.some(({ letter, covers }) => letter === letters && covers.length > 0);

/** Where a block leaves a puzzle: the squares of its goal on the board's edge, if that touches only one edge. */
function exitOf(drawing: Drawing, placed: Point[], walls: Point[], cell: number) {
  const [goal] = drawing.goals;
  if (!goal || drawing.players > 1 || !isForBlock(drawing, goal)) return undefined;
  const squares = goal.points.map((point) => item(placed, point));
  const exits = HEADINGS.map((heading) => ({
    heading,
    squares: squares.filter((square) => !isAmong([...placed, ...walls], shifted(square, heading, cell))),
  })).filter((exit) => exit.squares.length);
  return exits.length === 1 ? exits[0] : undefined;
}

/** Squares, with a rim. An arrow in a gap of the rim shows the exit. */
export function squareFloorShapes(drawing: Drawing, placed: Point[], walls: Point[], cell: number): Shape[] {
  const exit = exitOf(drawing, placed, walls, cell);
  const filled = [...placed, ...walls];
  const rim = filled.flatMap((square) =>
    HEADINGS.filter((heading) => !isAmong(filled, shifted(square, heading, cell)))
      .filter((heading) => heading !== exit?.heading || !exit.squares.includes(square))
      .map((heading) =>
        segment(shifted(square, heading, cell / 2, -cell / 2), shifted(square, heading, cell / 2, cell / 2)),
      ),
  );
  const middle = exit && between(item(exit.squares, 0), item(exit.squares, exit.squares.length - 1), 0.5);
  const arrow = exit && middle ? arrowhead(middle, shifted(middle, exit.heading, cell / 2 + 5.2), 5) : "";
  return [
    { d: placed.map((square) => tile(square, cell)).join(""), stroke: "line", width: Math.min(cell * 0.035, 0.7) },
    { d: rim.join(""), stroke: "wall", width: 1.4 },
    { d: arrow, fill: "red-piece" },
  ];
}

/** A plate in the board's own shape, with a hole at each point. */
export function pegBoardShapes({ links }: Drawing, placed: Point[], cell: number): Shape[] {
  const joins = links.map(([a, b]) => segment(item(placed, a), item(placed, b)));
  const plate = [...joins, ...placed.map((point) => polyline([point]))].join("");
  return [
    { d: plate, stroke: "brown-piece", width: cell * 1.12, opacity: 0.45 },
    { d: discs(placed, cell * 0.14), fill: "dark-piece", opacity: 0.55 },
  ];
}

/** A tint on each goal. In a puzzle, a point that one small piece must reach has a spot too. */
export function goalShapes(drawing: Drawing, placed: Point[], cell: number, outline: (at: Point) => string): Shape[] {
  return drawing.goals.flatMap((goal): Shape[] => {
    const places = goal.points.map((point) => item(placed, point));
    const isRed = drawing.kinds.some(({ letter, tone }) => letter === goal.letters && tone === "red");
    const fill = isRed ? "red-piece" : "key";
    const spots = drawing.players < 2 && goal.letters.length === 1 && !isForBlock(drawing, goal) ? places : [];
    return [
      { d: places.map(outline).join(""), fill, opacity: 0.2 },
      { d: discs(spots, cell * 0.16), fill },
    ];
  });
}
