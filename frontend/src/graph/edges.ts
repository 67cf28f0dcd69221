/** The shapes that draw edges. */
import { item } from "../api/types";
import { arrowhead, between, circle, type Colour, type Point, type Shape, withoutBlanks, xy } from "../drawing/shapes";
import type { Figure } from "./figure";
import { NODE, transposed } from "./layout";

/** An edge leaves straight down for this far, to clear its neighbours' captions. */
const CLEARANCE = 20;

/** An edge's cubic Bézier spline, as control points. */
function splineOf({ picture, layout }: Figure, edge: number, places: Point[]): Point[] {
  const [from, to] = item(picture.edges, edge);
  const atRest = places === layout.places;
  const route = atRest && layout.routes[edge];
  if (route) return route;
  if (layout.diagram) return [from, from, to, to].map((node) => item(places, node));
  const orient = (point: Point) => (layout.sideways ? transposed(point) : point);
  const a = orient(item(places, from));
  const b = orient(item(places, to));
  const down = b.y >= a.y ? 1 : -1;
  const start = { x: a.x, y: a.y + (down * NODE) / 2 };
  const end = { x: b.x, y: b.y - (down * NODE) / 2 };
  // While nodes move, there may be less room than the straight runs take.
  const room = Math.abs(end.y - start.y) / 2;
  const run = (length = 0) => down * (atRest ? length : Math.min(length, room * 0.8));
  const leave = { x: a.x, y: start.y + run(layout.runs?.[from]?.below) };
  const arrive = { x: b.x, y: end.y - run(layout.runs?.[to]?.above) };
  const reach = Math.abs(arrive.y - leave.y);
  const lead = down * Math.min(reach * 0.55 + CLEARANCE / 2, reach * 0.8);
  const straight = (p: Point, q: Point) => (p.y === q.y ? [] : [p, q, q]);
  const curve = [{ x: a.x, y: leave.y + lead }, { x: b.x, y: arrive.y - down * reach * 0.5 }, arrive];
  return [start, ...straight(start, leave), ...curve, ...straight(arrive, end)].map(orient);
}

/** The point at `t`, from 0 to 1, along a spline's last curve. */
function alongLastCurve(spline: Point[], t: number): Point {
  const [a, b, c, d] = spline.slice(-4) as [Point, Point, Point, Point];
  const middle = between(b, c, t);
  return between(between(between(a, b, t), middle, t), between(middle, between(c, d, t), t), t);
}

/** A diagram's edge ends on its card. Its head points along its last stretch, which may span several curves. */
function headAtEnd(spline: Point[], size: number): string {
  const tip = item(spline, spline.length - 1);
  const earlier = [];
  for (let end = spline.length; end >= 4 && earlier.length < 16; end -= 3)
    for (let eighths = 7; eighths >= 0; eighths--) earlier.push(alongLastCurve(spline.slice(0, end), eighths / 8));
  const from = earlier.find(({ x, y }) => Math.hypot(x - tip.x, y - tip.y) >= size * 0.8);
  return arrowhead(from ?? item(spline, 0), tip, size);
}

export interface EdgeOptions {
  width: number;
  stroke?: Colour;
  /** All of them, unless this lists some. */
  edges?: number[];
  /** Where the nodes are, if a transition has them away from their own places. */
  places?: Point[];
}

/** Edges are solid or dotted by who moves, with a ring on any that turns the board. */
export function edgeShapes(figure: Figure, options: EdgeOptions): Shape[] {
  if (figure.style) return figure.style.edgeShapes(options);
  const {
    width,
    stroke = figure.layout.diagram ? "muted" : "edge",
    edges = figure.picture.edges.keys(),
    places = figure.layout.places,
  } = options;
  const paths = { solid: "", dotted: "", heads: "", rings: "" };
  for (const edge of edges) {
    const [from, , turned] = item(figure.picture.edges, edge);
    const spline = splineOf(figure, edge, places);
    const d = spline.map(({ x, y }, i) => `${i === 0 ? "M" : i === 1 ? "C" : " "}${xy(x, y)}`).join("");
    paths[figure.node(from).board.mover === 1 ? "dotted" : "solid"] += d;
    if (figure.layout.diagram) {
      paths.heads += headAtEnd(spline, 7 + width * 1.5);
    } else if (figure.arrows) {
      // A routed edge may end behind a stack or a caption, so its head stands short of the end.
      const head = figure.layout.routes[edge] ? 0.55 : 1;
      paths.heads += arrowhead(alongLastCurve(spline, head - 0.12), alongLastCurve(spline, head), 6 + width * 2);
    }
    if (turned) paths.rings += circle(alongLastCurve(spline, 0.62), 1.6 + width);
  }
  return withoutBlanks([
    { d: paths.solid, stroke, width },
    { d: paths.dotted, stroke, width, dash: [width * 1.2, width * 2.8] },
    { d: paths.heads, fill: stroke },
    { d: paths.rings, fill: "paper", stroke, width },
  ]);
}

/** A large figure's edges are straight hairlines. The more there are, the fainter each. */
export const hairlineOpacity = ({ picture }: Figure): number =>
  Math.min(0.45, Math.max(0.04, 12 / Math.sqrt(picture.edges.length + 1)));
