import { brief } from "../text/words";
import { type Box, type Colour, discs, polyline, rectangle, segment, type Shape, textWidth, xy } from "./shapes";

export interface Series {
  name: string;
  colour: Colour;
  /** One for each column. Undefined where the series has no value. */
  values: (number | undefined)[];
  /** Bars unless this says otherwise. */
  line?: "solid" | "dashed";
  /** The colour of one column's bar, in place of the series'. */
  highlight?: { column: number; colour: Colour };
}

interface Axis {
  ticks: number[];
  /** From 0 at the foot to 1 at the top. */
  height(value: number): number;
}

function axis(most: number, log: boolean, tickCount: number): Axis {
  if (log) {
    const decades = Math.max(1, Math.ceil(Math.log10(most)));
    const stride = Math.ceil(decades / tickCount);
    const ticks = Array.from({ length: Math.floor(decades / stride) + 1 }, (_, i) => 10 ** (i * stride));
    return { ticks, height: (value) => (value ? (Math.log10(value) + 0.3) / (decades + 0.3) : 0) };
  }
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / tickCount)));
  const stride = unit * ([1, 2, 5].find((factor) => unit * factor * (tickCount + 1) > most) ?? 10);
  const ticks = Array.from({ length: Math.floor(most / stride) + 1 }, (_, i) => i * stride);
  return { ticks, height: (value) => value / most };
}

/** Bars and lines in `box`, with the axis's numbers to the left of it. */
export function plot(series: Series[], columns: number, box: Box, log: boolean): Shape[] {
  const most = Math.max(1, ...series.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const scale = axis(most, log, box.height > 150 ? 5 : 2);
  const foot = box.y + box.height;
  const level = (value: number) => foot - scale.height(value) * box.height;
  const pitch = box.width / columns;
  const bars = series.filter(({ line }) => !line);
  const thickness = Math.min(18, (pitch * 0.76) / Math.max(bars.length, 1));
  const middle = (column: number) => box.x + (column + 0.5) * pitch;

  const grid = scale.ticks.flatMap((tick): Shape[] => [
    { d: segment({ x: box.x, y: level(tick) }, { x: box.x + box.width, y: level(tick) }), stroke: "faint" },
    { text: brief(tick), x: box.x - 6, y: level(tick) + 3.5, size: 10.5, fill: "muted", anchor: "end" },
  ]);
  const drawn = series.flatMap((one): Shape[] => {
    const present = one.values.flatMap((value, column) => (value === undefined ? [] : [{ value, column }]));
    if (one.line) {
      const points = present.map(({ value, column }) => ({ x: middle(column), y: level(value) }));
      const dash = one.line === "dashed" ? [4, 4] : undefined;
      return [
        { d: polyline(points), stroke: one.colour, width: 1.6, dash },
        { d: discs(points, 2.4), fill: dash ? "surface" : one.colour, stroke: one.colour },
      ];
    }
    return present.map(({ value, column }) => {
      const height = Math.max(foot - level(value), value ? 1.5 : 0);
      const x = middle(column) + (bars.indexOf(one) - bars.length / 2) * thickness;
      const fill = one.highlight?.column === column ? one.highlight.colour : one.colour;
      return { d: rectangle({ x, y: foot - height, width: thickness * 0.9, height }, 1.5), fill };
    });
  });
  return [...grid, ...drawn];
}

/** The series' names in rows that fit `width`, and the height that they take. */
function key(series: Series[], x: number, y: number, width: number): { shapes: Shape[]; height: number } {
  let [left, row] = [x, y];
  const shapes = series.flatMap(({ name, colour, line }): Shape[] => {
    const needed = 24 + textWidth(name, 12);
    if (left > x && left + needed > x + width) [left, row] = [x, row + 18];
    const at = left;
    left += needed + 14;
    const swatch: Shape = line
      ? { d: `M${xy(at, row - 4)}h16`, stroke: colour, width: 1.6, dash: line === "dashed" ? [3, 4] : undefined }
      : { d: rectangle({ x: at + 3, y: row - 10, width: 12, height: 12 }, 2), fill: colour };
    return [swatch, { text: name, x: at + 22, y: row, size: 12, fill: "ink" }];
  });
  return { shapes, height: row - y + 18 };
}

/** A whole chart, with a heading, a key and named columns. It starts at the origin. */
export function chart(heading: string, names: string[], across: string, series: Series[], width: number, log: boolean) {
  const longest = Math.max(0, ...names.map((name) => textWidth(name, 11)));
  const slanted = longest > (width - 80) / names.length - 4;
  const left = Math.max(56, slanted ? longest * 0.72 : 0);
  const legend = key(series, left, 44, width - left);
  const box = { x: left, y: 44 + legend.height, width: width - left - 16, height: 190 };
  const foot = box.y + box.height + 16;
  const base = foot + (slanted ? longest * 0.72 : 0) + 22;
  const shapes: Shape[] = [
    { text: heading, x: left, y: 20, size: 14, fill: "ink", bold: true },
    ...legend.shapes,
    ...plot(series, names.length, box, log),
    ...names.map((text, column): Shape => {
      const x = box.x + ((column + 0.5) * box.width) / names.length;
      return { text, x, y: foot, size: 11, fill: "ink", anchor: slanted ? "end" : "middle", turn: slanted ? -45 : 0 };
    }),
    { text: across, x: box.x + box.width / 2, y: base, size: 12, fill: "muted", anchor: "middle" },
  ];
  return { shapes, height: base + 16 };
}
