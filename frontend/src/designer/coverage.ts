/** Which of a board's points its rules leave out. */
import type { Design, Place } from "./design";
import { pointsOf, runs } from "./edits";

const usesLines = ({ endings, capture }: Design): boolean => !!endings.line_made || capture === "line";

function pointsOutside(design: Design, groups: (string[] | undefined)[]): string[] {
  const named = new Set(groups.flat());
  return Object.keys(design.board.points).filter((name) => !named.has(name));
}

/** The points that are on no line, link, attack or goal that the rules use. None while no point is on any. */
export function untouchedPoints(design: Design): string[] {
  const { lines = [], links = [], one_way, attacks } = design.board;
  const goals = design.endings.point_reached;
  const arrows = [one_way, attacks].flatMap((sides) => [...(sides?.first ?? []), ...(sides?.second ?? [])]);
  const untouched = pointsOutside(design, [
    ...(usesLines(design) ? lines : []),
    ...(design.phases.includes("slide") ? [...links, ...arrows] : []),
    goals?.first,
    goals?.second,
  ]);
  return untouched.length < pointsOf(design).length ? untouched : [];
}

/** The length and spacing of a line, whatever its place and the order of its points. */
function shapeOf(design: Design, line: string[]): string {
  const places = line.map((name): Place => design.board.points[name] ?? [0, 0]);
  const ordered = places.toSorted(([x, y], [a, b]) => y - b || x - a);
  const [left, top] = ordered[0] ?? [0, 0];
  return ordered.map(([x, y]) => [(x - left).toFixed(6), (y - top).toFixed(6)]).join(" ");
}

/** The rows, shaped like the board's own lines, that pass through a point that is on no line. */
export function missingLines(design: Design): string[][] {
  const lines = usesLines(design) ? (design.board.lines ?? []) : [];
  const shapes = new Set(lines.map((line) => shapeOf(design, line)));
  const unlined = pointsOutside(design, lines);
  return [...new Set(lines.map((line) => line.length))]
    .flatMap((length) => runs(design, length, true))
    .filter((run) => shapes.has(shapeOf(design, run)) && run.some((name) => unlined.includes(name)));
}
