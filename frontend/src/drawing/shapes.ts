/** Boards, graphs and plots are described once as shapes, then painted on a canvas, a page or a file. */

/** The name of a colour in `theme.css`, or in the map's `colours.css`. */
export type Colour =
  | "paper"
  | "surface"
  | "ink"
  | "muted"
  | "line"
  | "faint"
  | "edge"
  | "first"
  | "first-fill"
  | "second"
  | "second-fill"
  | "draw"
  | "draw-fill"
  | "accent"
  | "accent-soft"
  | "accent-fill"
  | "lit"
  | "lit-rim"
  | "key"
  | "good"
  | "bad"
  | "dark-piece"
  | "light-piece"
  | "red-piece"
  | "brown-piece"
  | "wall"
  | "piece-rim"
  | `category-${number}`
  | `shade-${number}`;

export interface Path {
  d: string;
  fill?: Colour;
  stroke?: Colour;
  width?: number;
  dash?: number[];
  opacity?: number;
}

interface Text {
  text: string;
  x: number;
  y: number;
  size: number;
  fill: Colour;
  anchor?: "start" | "middle" | "end";
  bold?: boolean;
  /** Degrees, clockwise. */
  turn?: number;
}

export interface Group {
  shapes: Shape[];
  x: number;
  y: number;
  scale?: number;
}

export type Shape = Path | Text | Group;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** A number is the side of a square. */
export function boxAround({ x, y }: Point, size: number | Omit<Box, keyof Point>): Box {
  const { width, height } = typeof size === "number" ? { width: size, height: size } : size;
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** A finished drawing. */
export interface Sheet {
  title: string;
  box: Box;
  shapes: Shape[];
}

export const round = (value: number): number => Math.round(value * 100) / 100;

export const xy = (x: number, y: number): string => `${round(x)} ${round(y)}`;

export const segment = (a: Point, b: Point): string => `M${xy(a.x, a.y)}L${xy(b.x, b.y)}`;

export function circle({ x, y }: Point, radius: number): string {
  const arc = `a${xy(radius, radius)} 0 1 0`;
  return `M${xy(x - radius, y)}${arc} ${xy(2 * radius, 0)}${arc} ${xy(-2 * radius, 0)}z`;
}

export const discs = (centres: Point[], radius: number): string =>
  centres.map((centre) => circle(centre, radius)).join("");

/** A line through one point is a dot, by its round ends. */
export const polyline = (points: Point[]): string =>
  points.map(({ x, y }, i) => `${i ? "" : `M${xy(x, y)}`}L${xy(x, y)}`).join("");

export const withoutBlanks = (shapes: Shape[]): Shape[] => shapes.filter((shape) => !("d" in shape) || shape.d);

export const cross = ({ x, y }: Point, arm: number): string =>
  `M${xy(x - arm, y - arm)}l${xy(2 * arm, 2 * arm)}m${xy(0, -2 * arm)}l${xy(-2 * arm, 2 * arm)}`;

export function rectangle({ x, y, width, height }: Box, corner = 0): string {
  const r = Math.min(corner, width / 2, height / 2);
  const turn = (dx: number, dy: number) => (r ? `a${xy(r, r)} 0 0 1 ${xy(dx * r, dy * r)}` : "");
  const across = round(width - 2 * r);
  const down = round(height - 2 * r);
  return `M${xy(x + r, y)}h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}z`;
}

/** The head of an arrow that arrives at `tip` from the direction of `from`. */
export function arrowhead(from: Point, tip: Point, size: number): string {
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const barb = (side: number) => xy(tip.x - size * Math.cos(angle + side), tip.y - size * Math.sin(angle + side));
  return `M${xy(tip.x, tip.y)}L${barb(0.45)}L${barb(-0.45)}z`;
}

export const between = (a: Point, b: Point, part: number): Point => ({
  x: a.x + (b.x - a.x) * part,
  y: a.y + (b.y - a.y) * part,
});

/** A generous guess, which needs no font to be loaded. */
export const textWidth = (text: string, size: number): number => text.length * size * 0.56;

export const FONT = '"Inter Variable", Inter, Helvetica, Arial, sans-serif';
