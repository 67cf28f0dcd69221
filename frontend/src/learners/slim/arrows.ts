/** The descent network, as shapes. */
import { arrowhead, between, type Box, type Point, rectangle, segment, type Shape } from "../../drawing/shapes";
import { planShapes, SIDE } from "./boards";
import { type FanOut, type Insight, MECHANISMS, type Network } from "./terms";

const CARD = { width: 78, height: 104 };
export const BOX: Box = { x: -335, y: -482, width: 670, height: 736 };

/**
 * A strategy has the same place for every opponent, across from its mirror image, so that networks can be compared.
 * No arrow between two of them passes behind a third.
 */
const LEFT: [plan: string, mirror: string, x: number, y: number][] = [
  ["193", "197", 88, -150],
  ["139", "179", 178, 0],
  ["137", "173", 88, 150],
  ["153", "157", 290, -150],
  ["154", "152", 290, 150],
  ["135", "175", 250, -340],
];
const PLACES = new Map<string, Point>([
  ...LEFT.flatMap(([plan, mirror, x, y]): [string, Point][] => [
    [plan, { x: -x, y }],
    [mirror, { x, y }],
  ]),
  ["125", { x: 0, y: -425 }],
  ["145", { x: 0, y: -295 }],
]);

const placeOf = (plan: string): Point => PLACES.get(plan) ?? { x: 0, y: 0 };

export function cardOf(plan: string): Box {
  const { x, y } = placeOf(plan);
  return { x: x - CARD.width / 2, y: y - CARD.height / 2, ...CARD };
}

/** Where the way from one card's middle to another's leaves the first. */
function leaving(from: Point, to: Point): Point {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  return between(from, to, Math.min((CARD.width / 2 + 4) / across, (CARD.height / 2 + 4) / down));
}

function arrow(tail: Point, tip: Point, mechanism: Insight["mechanism"], lit: boolean): Shape[] {
  const colour = lit ? "accent" : "edge";
  // Two arrows between one pair are drawn from the same end, so that their dashes coincide.
  const [a, b] = (tail.x - tip.x || tail.y - tip.y) < 0 ? [tail, tip] : [tip, tail];
  const inset = 3 / Math.hypot(a.x - b.x, a.y - b.y);
  const d = segment(between(a, b, inset), between(b, a, inset));
  return [
    { d, stroke: colour, width: lit ? 2.4 : 1.6, dash: mechanism === "GCD" ? [5, 6] : undefined },
    { d: arrowhead(tail, tip, 12), fill: colour },
  ];
}

function arrowsFrom({ plan, children }: FanOut, lit: boolean): Shape[] {
  return children.flatMap(({ plans, mechanism }) =>
    plans.flatMap((child) => {
      const from = placeOf(plan);
      const to = placeOf(child);
      return arrow(leaving(from, to), leaving(to, from), mechanism, lit);
    }),
  );
}

function card({ plan, kinship }: FanOut, lit: boolean): Shape {
  const { x, y } = cardOf(plan);
  const middle = CARD.width / 2;
  const central = kinship === "central";
  const stroke = lit ? "accent" : central ? "ink" : "line";
  return {
    x,
    y,
    shapes: [
      { d: rectangle({ x: 0, y: 0, ...CARD }, 9), fill: "surface", stroke, width: lit ? 3 : 1.4 },
      { x: middle - SIDE / 2, y: 8, shapes: planShapes(plan) },
      { text: `[${plan}]`, x: middle, y: 83, size: 14, fill: "ink", anchor: "middle", bold: true },
      { text: kinship, x: middle, y: 97, size: 13, fill: "muted", anchor: "middle" },
    ],
  };
}

const KEY = (["PTM", "GCD"] as const).flatMap((mechanism, i): Shape[] => {
  const x = -230 + i * 270;
  const y = 236;
  return [
    ...arrow({ x, y }, { x: x + 50, y }, mechanism, false),
    { text: MECHANISMS[mechanism], x: x + 58, y: y + 5, size: 15, fill: "muted" },
  ];
});

export const networkShapes = ({ strategies }: Network, chosen?: FanOut): Shape[] => [
  ...strategies.filter((each) => each !== chosen).flatMap((each) => arrowsFrom(each, false)),
  ...(chosen ? arrowsFrom(chosen, true) : []),
  ...strategies.map((each) => card(each, each === chosen)),
  ...KEY,
];
