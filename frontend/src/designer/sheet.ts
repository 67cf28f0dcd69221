/** The drawing board: the part of the plane that it shows, and a design's shapes on it. */
import { type Drawing, SIDES } from "../api/types";
import { pieceShape } from "../board/shapes";
import {
  arrowhead,
  between,
  cross,
  discs,
  type Point,
  polyline,
  segment,
  type Shape,
  withoutBlanks,
} from "../drawing/shapes";
import { untouchedPoints } from "./coverage";
import { type Design, type Place } from "./design";
import { pointsOf, startOf } from "./edits";

export const SHEET = 600;

/** A square of the plane, with a grid point every `step`. */
export interface Frame {
  left: number;
  top: number;
  span: number;
  step: number;
}

/** The old frame while it leaves room round every point, so that the board does not jump as it is edited. */
export function frameOf(design: Design, old?: Frame): Frame {
  const places = Object.values(design.board.points);
  if (!places.length) return old ?? { left: -1.5, top: -1.5, span: 7, step: 1 };
  const xs = places.map(([x]) => x);
  const ys = places.map(([, y]) => y);
  const left = Math.min(...xs);
  const right = Math.max(...xs);
  const top = Math.min(...ys);
  const bottom = Math.max(...ys);
  const extent = Math.max(right - left, bottom - top);
  const step = extent > 30 ? 10 ** Math.floor(Math.log10(extent / 3)) : 1;
  const room =
    old && Math.min(left - old.left, top - old.top, old.left + old.span - right, old.top + old.span - bottom);
  if (old?.step === step && room && room > step) return old;
  const span = Math.max(extent, 2 * step) + 2.8 * step;
  return { left: (left + right - span) / 2, top: (top + bottom - span) / 2, span, step };
}

export const onSheet = ({ left, top, span }: Frame, [x, y]: Place): Point => ({
  x: ((x - left) / span) * SHEET,
  y: ((y - top) / span) * SHEET,
});

/** The nearest place on the grid, or with `parts` of 2, on it or half way between. */
export function snapped({ left, top, span, step }: Frame, { x, y }: Point, parts = 1): Place {
  const snap = (origin: number, along: number) =>
    (Math.round(((origin + (along / SHEET) * span) / step) * parts) * step) / parts + 0;
  return [snap(left, x), snap(top, y)];
}

export function gridPlaces({ left, top, span, step }: Frame): Place[] {
  const along = (origin: number) =>
    Array.from({ length: Math.ceil(span / step) + 1 }, (_, i) => (Math.ceil(origin / step) + i) * step + 0).filter(
      (value) => value > origin + step / 4 && value < origin + span - step / 4,
    );
  return along(top).flatMap((y) => along(left).map((x): Place => [x, y]));
}

export const radiusOf = ({ span, step }: Frame): number => Math.max(Math.min((SHEET / span) * step * 0.2, 22), 9);

export interface Emphasis {
  /** The points chosen so far, and the line pointed at. */
  chosen: string[];
  lit?: string[];
  /** Where a link that is being drawn ends. */
  pointer?: Point;
  lines: boolean;
}

export function sheetShapes(design: Design, frame: Frame, { chosen, lit, pointer, lines }: Emphasis): Shape[] {
  const { board, endings } = design;
  const radius = radiusOf(frame);
  const spots = new Map(pointsOf(design).map(([name, place]) => [name, onSheet(frame, place)]));
  const at = (names: string[] = []) => names.flatMap((name) => spots.get(name) ?? []);

  function arrow(pair: string[], colour: "first" | "second", dash?: number[]): Shape[] {
    const [from, to] = at(pair);
    if (!from || !to) return [];
    // Each keeps to one side, clear of a link and of an arrow that comes the other way.
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const shift = (colour === "first" ? 6 : 7) / length;
    const aside = ({ x, y }: Point) => ({ x: x - (to.y - from.y) * shift, y: y + (to.x - from.x) * shift });
    const clear = (radius + 7) / length;
    const tail = aside(between(from, to, clear));
    const tip = aside(between(from, to, 1 - clear));
    return [
      { d: segment(tail, between(tail, tip, 0.95)), stroke: colour, width: 2, dash },
      { d: arrowhead(tail, tip, 11), fill: colour },
    ];
  }

  const owners = startOf(design);
  const drawing = { pieces: design.players.map(({ name, ...rest }) => ({ player: name, ...rest })) } as Drawing;
  const grid = gridPlaces(frame).map((place) => onSheet(frame, place));
  const shapes: Shape[] = [
    { d: discs(grid, 2), fill: "line" },
    ...(board.lines ?? []).map((line): Shape => ({
      d: polyline(at(line)),
      stroke: "lit",
      width: radius * 0.8,
      opacity: lines ? 0.45 : 0.22,
    })),
    { d: polyline(at(lit)), stroke: "accent", width: radius, opacity: 0.5 },
    { d: (board.links ?? []).map((link) => polyline(at(link))).join(""), stroke: "edge", width: 3 },
    ...SIDES.flatMap((side) => [
      ...(board.one_way?.[side] ?? []).flatMap((pair) => arrow(pair, side)),
      ...(board.attacks?.[side] ?? []).flatMap((pair) => arrow(pair, side, [2, 6])),
    ]),
    { d: polyline([...at(chosen), ...(pointer && chosen.length ? [pointer] : [])]), stroke: "accent", width: 4 },
    { d: discs(at(chosen), radius + 9), fill: "accent-soft" },
    ...SIDES.map((side, i): Shape => ({
      d: discs(at(endings.point_reached?.[side]), radius + 4 + 3 * i),
      stroke: side,
      width: 3,
      dash: i ? [3, 6] : undefined,
    })),
    { d: discs(at(untouchedPoints(design)), radius + 5), stroke: "bad", width: 2, dash: [4, 4] },
    { d: discs([...spots.values()], radius), fill: "surface", stroke: "edge", width: 2 },
    ...[0, 1].map((player) =>
      pieceShape(drawing, player, at([...owners.keys()].filter((name) => owners.get(name) === player)), radius * 0.66),
    ),
    {
      d: at(design.banned_openings)
        .map((spot) => cross(spot, radius * 0.45))
        .join(""),
      stroke: "bad",
      width: 3,
    },
    ...[...spots].map(([text, { x, y }]): Shape => ({
      text,
      x: x + radius + 9,
      y: y - 10,
      size: 15,
      fill: "ink",
    })),
  ];
  return withoutBlanks(shapes);
}
