/** The moves between two pools are an arrow, which bends round the cards in its way. */
import { item } from "../api/types";
import { between, type Colour, type Point, type Shape, xy } from "../drawing/shapes";
import type { Size } from "../graph/viewport";
import type { Placing } from "./layout";

const WIDTH = { least: 1, most: 13 };
/** How far an arrow's control point may stand to its right, the least first. */
const BENDS = [0, 44, -44, 90, -90, 140, -140, 200, -200];
const SAMPLES = 24;

/** In proportion to its moves, on top of a hairline that keeps the fewest in sight. */
export const widthOf = (moves: number, most: number): number =>
  WIDTH.least + (WIDTH.most - WIDTH.least) * Math.min(moves / most, 1);

type Curve = [Point, Point, Point];

function curveOf(from: Point, to: Point, bend: number): Curve {
  const part = bend / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  const middle = between(from, to, 0.5);
  return [from, { x: middle.x - (to.y - from.y) * part, y: middle.y + (to.x - from.x) * part }, to];
}

/** With equal `s` and `t`, a point of the curve. Otherwise the control point of the part between them. */
const blossom = ([a, b, c]: Curve, s: number, t = s): Point => between(between(a, b, s), between(b, c, s), t);

const covers = (centre: Point, card: Size, { x, y }: Point, margin: number): boolean =>
  Math.abs(x - centre.x) < card.width / 2 + margin && Math.abs(y - centre.y) < card.height / 2 + margin;

/** The bend that passes behind the fewest cards. Where moves go both ways, each arrow keeps to its right. */
export function chooseBend({ places, bounds }: Placing, card: Size, from: number, to: number, isTwoWay: boolean) {
  const others = places.filter((_, pool) => pool !== from && pool !== to);
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
  function cost(bend: number): number {
    const curve = curveOf(item(places, from), item(places, to), bend);
    let hidden = 0;
    for (let i = 1; i < SAMPLES; i++) {
      const point = blossom(curve, i / SAMPLES);
      if (!covers(middle, bounds, point, 0)) hidden += 3;
      else if (others.some((centre) => covers(centre, card, point, 2))) hidden++;
    }
    return hidden + Math.abs(bend) / 100;
  }
  let best = { bend: 0, cost: Infinity };
  for (const bend of BENDS.map((each) => each + (isTwoWay ? 18 : 0))) {
    if (best.cost < Math.abs(bend) / 100) break;
    const found = cost(bend);
    if (found < best.cost) best = { bend, cost: found };
  }
  return best.bend;
}

/** Where a curve leaves a card, between a `t` that is within it and one that is not. */
function leaving(curve: Curve, centre: Point, card: Size, margin: number, inside: number, outside: number): number {
  for (let round = 0; round < 10; round++) {
    const middle = (inside + outside) / 2;
    if (covers(centre, card, blossom(curve, middle), margin)) inside = middle;
    else outside = middle;
  }
  return outside;
}

const headLength = (width: number): number => 6 + width * 0.8;

/** A head whose base is at `base`, pointing at `toward`. */
function headPath(base: Point, toward: Point, width: number): string {
  const angle = Math.atan2(toward.y - base.y, toward.x - base.x);
  const at = (turn: number, length: number) =>
    xy(base.x + length * Math.cos(angle + turn), base.y + length * Math.sin(angle + turn));
  const half = 3 + width * 0.72;
  return `M${at(0, headLength(width))}L${at(Math.PI / 2, half)}L${at(-Math.PI / 2, half)}z`;
}

export interface Arrow {
  from: Point;
  to: Point;
  bend: number;
  width: number;
}

export function arrowShapes({ from, to, bend, width }: Arrow, card: Size, colour: Colour): Shape[] {
  const curve = curveOf(from, to, bend);
  const start = leaving(curve, from, card, -width / 2, 0, 0.5);
  const tip = leaving(curve, to, card, 1.5, 1, 0.5);
  const [before, at] = [blossom(curve, tip - 0.01), blossom(curve, tip)];
  const speed = 100 * Math.hypot(at.x - before.x, at.y - before.y) || 1;
  const end = Math.max(tip - headLength(width) / speed, start);
  const [a, b, c] = [blossom(curve, start), blossom(curve, start, end), blossom(curve, end)];
  return [
    { d: `M${xy(a.x, a.y)}Q${xy(b.x, b.y)} ${xy(c.x, c.y)}`, stroke: colour, width },
    { d: headPath(c, at, width), fill: colour },
  ];
}

/** The moves within a pool are a loop round its top right corner. */
export function loopShapes(centre: Point, width: number, card: Size, colour: Colour): Shape[] {
  const corner = { x: centre.x + card.width / 2, y: centre.y - card.height / 2 };
  const radius = 6 + width * 0.62;
  const d = `M${xy(corner.x - 3 - radius, corner.y + 3)}a${xy(radius, radius)} 0 1 1 ${xy(radius, radius)}`;
  return [{ d, stroke: colour, width }];
}
