/** Any game's board, drawn from its data in a square of side 100. */
import { type Board, type Drawing, item, type Label, type Mark } from "../api/types";
import {
  arrowhead,
  between,
  circle,
  type Colour,
  cross,
  discs,
  type Path,
  type Point,
  polyline,
  rectangle,
  segment,
  type Shape,
  withoutBlanks,
  xy,
} from "../drawing/shapes";
import { cardShapes } from "./cards";
import { goalShapes, pegBoardShapes, squareFloorShapes, tile } from "./floors";
import { kindShapes, piecesOn } from "./pieces";

export const SIDE = 100;
/** In place of a letter, for a point whose content varies or does not matter. */
export const UNKNOWN = "?";
/** How far a group's stack reaches beyond its board. */
export const STACK = 12;

interface Geometry {
  points: Point[];
  walls: Point[];
  /** The radius of a piece. */
  radius: number;
  /** The distance between the nearest points. */
  cell: number;
  lattice: Shape[];
}

/** For each style, the width that the board takes, and the margin round its outer points, in cells. */
const EXTENTS: Record<Drawing["style"], [room: number, margin: number]> = {
  cells: [82, 1],
  chequered: [86, 1],
  squares: [86, 1],
  hexagons: [88, 1.2],
  holes: [88, 1.15],
  plain: [82, 0.9],
  links: [88, 0.9],
  cards: [88, 0.9],
};

const geometries = new WeakMap<Drawing, Geometry>();

function hexagon({ x, y }: Point, width: number): string {
  const radius = width / Math.sqrt(3);
  const angles = [0, 1, 2, 3, 4, 5].map((sixths) => (sixths * Math.PI) / 3);
  return `${polyline(angles.map((angle) => ({ x: x + radius * Math.sin(angle), y: y + radius * Math.cos(angle) })))}z`;
}

/** A bar in a player's colour, just outside an edge that the player must reach. */
function borderShapes(drawing: Drawing, [player, along]: [number, number[]], placed: Point[], cell: number): Shape[] {
  const from = item(placed, item(along, 0));
  const to = item(placed, item(along, along.length - 1));
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (!length) return [];
  const normal = { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
  const outwards = Math.sign(normal.x * (from.x - SIDE / 2) + normal.y * (from.y - SIDE / 2)) * (cell * 0.58 + 2);
  const shifted = ({ x, y }: Point) => ({ x: x + normal.x * outwards, y: y + normal.y * outwards });
  const d = segment(shifted(from), shifted(to));
  const stroke = item(drawing.pieces, player).shape === "light-disc" ? "light-piece" : "dark-piece";
  return [
    { d, stroke: "piece-rim", width: 2.8 },
    { d, stroke, width: 1.6 },
  ];
}

/** The drawing's points and walls, fitted to the square. */
function measure(drawing: Drawing): Geometry {
  const { style } = drawing;
  const points = [...drawing.points, ...drawing.walls.map(([x, y]) => ({ x, y }))];
  if (points.length < 2)
    return { points: points.map(() => ({ x: 50, y: 50 })), walls: [], radius: 11, cell: 80, lattice: [] };
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const gap = Math.min(...points.flatMap((a, i) => points.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y))));
  const [room, margin] = EXTENTS[style];
  const scale = room / (Math.max(right - left, bottom - top) + gap * margin);
  const fitted = points.map(({ x, y }) => ({
    x: SIDE / 2 + (x - (left + right) / 2) * scale,
    y: SIDE / 2 + (y - (top + bottom) / 2) * scale,
  }));
  const placed = fitted.slice(0, drawing.points.length);
  const walls = fitted.slice(drawing.points.length);
  const cell = gap * scale;
  const { radius, lattice } = latticeOf(drawing, placed, walls, cell);
  const outline = (point: Point) => (style === "hexagons" ? hexagon(point, cell) : tile(point, cell));
  const wallShapes: Shape[] = [{ d: walls.map(outline).join(""), fill: "wall", stroke: "wall", width: 0.3 }];
  const borders = drawing.borders.flatMap((border) => borderShapes(drawing, border, placed, cell));
  const marks = withoutBlanks([...wallShapes, ...goalShapes(drawing, placed, cell, outline), ...borders]);
  return { points: placed, walls, radius, cell, lattice: [...lattice, ...marks] };
}

function latticeOf(drawing: Drawing, placed: Point[], walls: Point[], cell: number) {
  const { links, style } = drawing;
  if (style === "squares") return { radius: cell * 0.36, lattice: squareFloorShapes(drawing, placed, walls, cell) };
  if (style === "holes") return { radius: cell * 0.32, lattice: pegBoardShapes(drawing, placed, cell) };
  if (style === "chequered") {
    const left = Math.min(...placed.map(({ x }) => x));
    const top = Math.min(...placed.map(({ y }) => y));
    const tiles = (some: Point[]) => some.map((point) => tile(point, cell)).join("");
    const dark = placed.filter(({ x, y }) => Math.round((x - left + y - top) / cell) % 2);
    // In either theme the squares are middle tones, against which both sides' men stand out.
    const whole = tiles(placed);
    const lattice: Shape[] = [
      { d: whole, fill: "light-piece", opacity: 0.42 },
      { d: whole, fill: "edge", opacity: 0.22 },
      { d: tiles(dark), fill: "dark-piece", opacity: 0.16 },
    ];
    return { radius: cell * 0.42, lattice };
  }
  if (style === "hexagons") {
    const lattice: Shape[] = [{ d: placed.map((point) => hexagon(point, cell)).join(""), stroke: "line", width: 1.1 }];
    return { radius: cell * 0.32, lattice };
  }
  if (style === "cells") {
    // A line stands between each two neighbouring cells.
    const has = (x: number, y: number) => placed.some((point) => Math.hypot(point.x - x, point.y - y) < 1);
    const bars = placed.flatMap(({ x, y }) => [
      has(x + cell, y) ? `M${xy(x + cell / 2, y - cell / 2)}l${xy(0, cell)}` : "",
      has(x, y + cell) ? `M${xy(x - cell / 2, y + cell / 2)}l${xy(cell, 0)}` : "",
    ]);
    const lattice: Shape[] = [{ d: bars.join(""), stroke: "line", width: 1.3 }];
    return { radius: cell * 0.27, lattice };
  }
  const joins = links.map(([a, b]) => segment(item(placed, a), item(placed, b))).join("");
  const lattice: Shape[] = [
    { d: joins, stroke: "line", width: 1.5 },
    ...(style === "plain" ? [] : [{ d: discs(placed, 1.9), fill: "edge" } as const]),
  ];
  return { radius: Math.min(cell * (style === "plain" ? 0.46 : 0.41), 11), lattice };
}

export function geometry(drawing: Drawing): Geometry {
  const found = geometries.get(drawing) ?? measure(drawing);
  geometries.set(drawing, found);
  return found;
}

export function pieceShape(drawing: Drawing, player: number, places: Point[], radius: number): Path {
  const colour = player ? "second" : "first";
  // Only its rim shows a disc of the board's own tone, so on a crowded board the rim keeps its weight, and grows inwards.
  const rim = Math.min(2.1, radius * 0.4);
  const disc = { d: discs(places, radius * 1.095 - rim / 2), stroke: "piece-rim", width: rim } as const;
  switch (item(drawing.pieces, player).shape) {
    case "cross":
      return { d: places.map((place) => cross(place, radius * 0.88)).join(""), stroke: colour, width: radius * 0.46 };
    case "ring":
      return { d: discs(places, radius), stroke: colour, width: radius * 0.46 };
    case "dark-disc":
      return { ...disc, fill: "dark-piece" };
    case "light-disc":
      return { ...disc, fill: "light-piece" };
  }
}

export type Motion = Pick<Mark, "source" | "target" | "taken"> & { also_taken?: number };

/** A move: a spot where a piece is placed, or an arrow, and a cross on what it takes. */
export function motionShapes(drawing: Drawing, { source, target, ...taking }: Motion, colour: Colour): Shape[] {
  const { points, radius, cell } = geometry(drawing);
  const [from, to] = [points[source], points[target]];
  if (!to) return [];
  const shapes: Shape[] = [];
  if (from) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    // A plain board's pieces may be wide, and a chessboard's squares are small.
    const clear = Math.max((radius + 1) / length, drawing.style === "plain" ? 0.38 : 0);
    const size = drawing.style === "chequered" ? 0.65 : drawing.style === "squares" ? Math.min(cell / 20, 1) : 1;
    const [tail, neck] = [between(from, to, clear), between(from, to, 1 - (3 * size) / length)];
    shapes.push({ d: segment(tail, neck), stroke: colour, width: 3.2 * size });
    shapes.push({ d: arrowhead(from, between(from, to, 1 + (2.5 * size) / length), 9 * size), fill: colour });
  } else {
    shapes.push({ d: circle(to, radius * 0.72), fill: colour });
  }
  for (const victim of [points[taking.taken], points[taking.also_taken ?? -1]])
    if (victim) shapes.push({ d: cross(victim, radius * 0.5), stroke: "bad", width: 2.4 });
  return shapes;
}

/** Whether two moves' arrows would hide each other: they end at one point, or leave one point in one direction. */
export function arrowsCollide(drawing: Drawing, one: Motion, other: Motion): boolean {
  if (one.target === other.target) return true;
  const { points } = geometry(drawing);
  const from = points[one.source];
  if (!from || one.source !== other.source) return false;
  const direction = ({ target }: Motion) => {
    const to = points[target] ?? from;
    return Math.atan2(to.y - from.y, to.x - from.x);
  };
  return Math.cos(direction(one) - direction(other)) > 0.98;
}

/** A move on the board that it leads to: a ring round the piece, a trail from where it stood, and a cross on what it took. */
export function madeMoveShapes(drawing: Drawing, { source, target, ...taking }: Motion, colour: Colour): Shape[] {
  const { points, radius, cell } = geometry(drawing);
  const [from, to] = [points[source], points[target]];
  if (!to) return [];
  const ring = Math.min(radius * 1.65, cell * 0.56);
  const width = Math.min(cell * 0.1, 1.6);
  const shapes: Shape[] = [{ d: circle(to, ring), stroke: colour, width }];
  if (from) {
    const rim = between(to, from, ring / Math.hypot(to.x - from.x, to.y - from.y));
    shapes.push({ d: segment(from, rim), stroke: colour, width }, { d: circle(from, width * 1.3), fill: colour });
  }
  for (const victim of [points[taking.taken], points[taking.also_taken ?? -1]])
    if (victim && victim !== to) shapes.push({ d: cross(victim, radius * 0.5), stroke: "bad", width });
  return shapes;
}

function dash(drawing: Drawing, { source, target }: Motion): string {
  const { points, radius } = geometry(drawing);
  const [from, to] = [points[source], item(points, target)];
  // Where pieces move far, only the point moved to tells one move from another.
  if (!from || drawing.kinds.length) return `M${xy(to.x - radius * 0.6, to.y)}l${xy(radius * 1.2, 0)}`;
  // A bar across the link, just clear of the piece that must not slide along it.
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const { x, y } = between(from, to, (radius + 4.5) / length);
  const [dx, dy] = [((to.y - from.y) / length) * 4.2, ((from.x - to.x) / length) * 4.2];
  return segment({ x: x - dx, y: y - dy }, { x: x + dx, y: y + dy });
}

export interface Tint {
  colour: Colour;
  opacity: number;
}

export interface Look {
  tint?: Tint;
  label?: Label;
  marks?: Mark[];
  /** Runs of points to light up, where a concept lies. */
  strokes?: number[][];
  /** Points to shade, such as those that a measure counts. */
  shaded?: number[];
  /** The weight of the outline, which a large board wants thinner. */
  outline?: number;
}

const square = (shift: number): string => rectangle({ x: shift, y: shift, width: SIDE, height: SIDE }, 11);
const FRAME = square(0);

export function frameShapes(mover: number, { label, outline = 2.4 }: Look): Shape[] {
  const sheet = (shift: number): Shape => ({
    d: square(shift),
    fill: "surface",
    stroke: "line",
    width: outline * 0.75,
  });
  const outcome = label?.outcome;
  const stroke = outcome ?? (mover > 1 ? "edge" : "ink");
  // A node with no one mover has a faint outline.
  const dots = mover === 1 ? [outline * 0.6, outline * 2] : undefined;
  return [
    ...(label?.collapse ? [sheet(STACK), sheet(STACK / 2)] : []),
    { d: FRAME, fill: outcome ? `${outcome}-fill` : "surface", stroke, width: outline, dash: dots },
  ];
}

function highlight(drawing: Drawing, strokes: number[][]): Shape[] {
  const { points, radius } = geometry(drawing);
  const pathOf = (runs: number[][]) => runs.map((run) => polyline(run.map((point) => item(points, point)))).join("");
  // Bands that overlap merge into one, so each has a thin line down its middle to be counted by, and many are narrow.
  const lines = strokes.filter((run) => run.length > 1);
  const breadth = lines.length > 2 ? 1.2 : drawing.style === "cells" ? 3 : 2.7;
  return withoutBlanks([
    { d: pathOf(strokes), stroke: "lit", width: radius * breadth, opacity: 0.6 },
    { d: lines.length > 1 ? pathOf(lines) : "", stroke: "lit-rim", width: 0.9 },
  ]);
}

/** A patch on each of these points, wider than its piece. */
export function patches(drawing: Drawing, shaded: number[]): string {
  const { points, radius, cell } = geometry(drawing);
  function patch({ x, y }: Point): string {
    if (drawing.style === "links" || drawing.style === "holes") return circle({ x, y }, radius * 1.3);
    if (drawing.style === "hexagons") return hexagon({ x, y }, cell * 0.92);
    const side = cell * 0.92;
    return rectangle({ x: x - side / 2, y: y - side / 2, width: side, height: side }, side * 0.12);
  }
  return shaded.map((point) => patch(item(points, point))).join("");
}

/** The rim shows a patch on a square of any tone. */
function shading(drawing: Drawing, shaded: number[]): Shape[] {
  const d = patches(drawing, shaded);
  return withoutBlanks([
    { d, fill: "lit", opacity: 0.7 },
    { d, stroke: "lit-rim", width: 0.45 },
  ]);
}

/** Whether pieces may fill their squares, and hide what is lit under them. */
export const hasLargePieces = ({ style, kinds }: Drawing): boolean => style === "squares" && kinds.length > 0;

function litOver(drawing: Drawing, { shaded = [], strokes = [] }: Look): Shape[] {
  const d = patches(drawing, [...new Set([...shaded, ...strokes.flat()])]);
  return [
    { d, fill: "lit", opacity: 0.35 },
    { d, stroke: "lit-rim", width: 0.9 },
  ];
}

/** A board painted with m for a player's pieces and t for the other's. Other marks stay as they are. */
export function paintedBoard(drawing: Drawing, cells: string, player: number): Board {
  const letters: Record<string, string> = {
    m: item(drawing.pieces, player).letter,
    t: item(drawing.pieces, 1 - player).letter,
  };
  return {
    notation: "",
    cells: [...cells].map((mark) => letters[mark] ?? mark).join(""),
    mover: 0,
    hands: [0, 0],
    lines: [],
  };
}

export function boardShapes(drawing: Drawing, board: Board, look: Look = {}): Shape[] {
  const { points, radius, cell, lattice } = geometry(drawing);
  const marks = look.marks ?? [];
  const cells = board.cells.padEnd(points.length - drawing.scenery.length, UNKNOWN) + drawing.scenery;
  const holding = (letter: string) => points.filter((_, i) => cells[i] === letter);
  const pieces = drawing.kinds.length
    ? piecesOn(drawing, cells).map((piece) => kindShapes(drawing, piece, item(points, item(piece.points, 0)), cell))
    : drawing.pieces.map(({ letter }, player) => pieceShape(drawing, player, holding(letter), radius));
  const wave = radius * 0.36;
  const unknown = points.flatMap(({ x, y }, i) =>
    board.cells[i] === UNKNOWN
      ? [`M${xy(x - 2 * wave, y)}q${xy(wave, -1.6 * wave)} ${xy(2 * wave, 0)}t${xy(2 * wave, 0)}`]
      : [],
  );
  const dashes = marks
    .filter(({ role, target }) => role === "losing" && target >= 0)
    .map((mark) => dash(drawing, mark));
  const dashed: Path = { d: dashes.join(""), stroke: drawing.style === "cells" ? "muted" : "bad", width: 2.6 };
  // Beside key moves the dashes are the lesser news.
  if (marks.some(({ role }) => role === "key")) dashed.opacity = 0.45;
  const lit = [...shading(drawing, look.shaded ?? []), ...highlight(drawing, look.strokes ?? [])];
  return [
    ...frameShapes(board.mover, look),
    ...(look.tint ? [{ d: FRAME, fill: look.tint.colour, opacity: look.tint.opacity }] : []),
    // A filled floor would hide what lay under it.
    ...(["chequered", "squares", "holes"].includes(drawing.style) ? [...lattice, ...lit] : [...lit, ...lattice]),
    ...(unknown.length ? [{ d: unknown.join(""), stroke: "accent", width: 2.2 } as const] : []),
    ...withoutBlanks([...pieces, ...(hasLargePieces(drawing) ? litOver(drawing, look) : []), dashed]),
    ...(drawing.style === "cards" ? cardShapes(board.lines) : []),
    ...marks.filter(({ role }) => role === "key").flatMap((mark) => motionShapes(drawing, mark, "key")),
  ];
}

const DIRECTIONS = [7, 5, 1, 3, 6, 0, 4, 2].map((eighths) => (eighths * Math.PI) / 4);

/** Where a point's name goes: on the rim of its piece, as far as may be from links and other points. */
function namePlace(drawing: Drawing, point: Point): Point {
  const { points, radius, cell } = geometry(drawing);
  if (drawing.style === "hexagons") return { x: point.x, y: point.y - cell * 0.38 };
  if (drawing.style !== "links") return { x: point.x - cell * 0.3, y: point.y - cell * 0.34 };
  const alongLinks = drawing.links.flatMap(([a, b]) =>
    [1, 2, 3, 4, 5, 6, 7].map((part) => between(item(points, a), item(points, b), part / 8)),
  );
  const obstacles = [...points.filter((other) => other !== point), ...alongLinks];
  const room = ({ x, y }: Point) => Math.min(...obstacles.map((each) => Math.hypot(each.x - x, each.y - y)));
  return DIRECTIONS.map((angle) => ({
    x: point.x + Math.cos(angle) * radius * 0.85,
    y: point.y + Math.sin(angle) * radius * 0.85,
  })).reduce((best, place) => (room(place) > room(best) + 0.01 ? place : best));
}

/** Each point's name, for reading moves by. It lies on a tab, so that it shows over a piece. */
export function pointNames(drawing: Drawing, size = 5): Shape[] {
  const { points } = geometry(drawing);
  return drawing.points.slice(0, points.length - drawing.scenery.length).flatMap(({ name }, i): Shape[] => {
    const place = namePlace(drawing, item(points, i));
    const width = size * (name.length * 0.58 + 0.6);
    const height = size * 1.2;
    const x = Math.min(Math.max(place.x, width / 2 + 1), SIDE - width / 2 - 1);
    const tab = rectangle({ x: x - width / 2, y: place.y - height / 2, width, height }, height / 2.2);
    return [
      { d: tab, fill: "surface", stroke: "line", width: 0.3 },
      { text: name, x, y: place.y + size * 0.32, size, fill: "ink", anchor: "middle" },
    ];
  });
}

/** Whether each point is named by a letter for its column and a number for its row. */
function isNamedByGrid({ points }: Drawing): boolean {
  function pairsUp(pairs: [part: string, place: number][]): boolean {
    const distinct = new Set(pairs.map(String)).size;
    return distinct === new Map(pairs).size && distinct === new Set(pairs.map(([, place]) => place)).size;
  }
  return (
    points.every(({ name }) => /^[a-z]\d+$/.test(name)) &&
    pairsUp(points.map(({ name, x }) => [name.charAt(0), x])) &&
    pairsUp(points.map(({ name, y }) => [name.slice(1), y]))
  );
}

/** What a reader needs to find the points that moves name: letters and numbers along the edges, or else each name. */
export function coordinates(drawing: Drawing, size = 4): Shape[] {
  // A puzzle's moves name its pieces, which carry their own marks.
  const marksItself = drawing.players < 2 && drawing.kinds.length && drawing.style === "plain";
  if (!isNamedByGrid(drawing)) return marksItself ? [] : pointNames(drawing, size);
  const { points, walls, cell } = geometry(drawing);
  const below = Math.min(97.8, Math.max(...[...points, ...walls].map(({ y }) => y)) + cell / 2 + 5);
  const marks = drawing.points.flatMap(({ name }, i): [string, Point][] => [
    [name.charAt(0), { x: item(points, i).x, y: below }],
    [name.slice(1), { x: 3.6, y: item(points, i).y + 1.4 }],
  ]);
  return [...new Map(marks)].map(([text, spot]) => ({ text, ...spot, size, fill: "muted", anchor: "middle" }));
}
