/** Counting how often a layout's edges cross. */
import { item } from "../api/types";
import { between, type Point } from "../drawing/shapes";

type Segment = [Point, Point];

/** A route of cubic curves as straight segments, two for each curve. */
function segmentsOf(route: Point[]): Segment[] {
  const segments: Segment[] = [];
  for (let i = 0; i + 3 < route.length; i += 3) {
    const [a, b, c, d] = route.slice(i, i + 4) as [Point, Point, Point, Point];
    const middle = between(between(a, d, 0.5), between(b, c, 0.5), 0.75);
    segments.push([a, middle], [middle, d]);
  }
  return segments;
}

const side = ([a, b]: Segment, { x, y }: Point): number => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
const separates = (line: Segment, [a, b]: Segment): boolean => side(line, a) * side(line, b) < 0;

/** How many pairs of the routes cross. */
export function countCrossings(routes: Point[][]): number {
  const lines = routes.map(segmentsOf);
  let count = 0;
  for (const [i, line] of lines.entries())
    for (let j = 0; j < i; j++)
      if (line.some((one) => item(lines, j).some((other) => separates(one, other) && separates(other, one)))) count++;
  return count;
}
