import { scaleLinear, scaleLog } from "d3-scale";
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

/** The values from 0 to `most`, as heights in `box`, and some round ones to mark. */
function verticalAxis(most: number, box: Box, log: boolean) {
  const range = [box.y + box.height, box.y];
  const tickCount = box.height > 150 ? 5 : 2;
  if (!log) {
    const toY = scaleLinear([0, most], range);
    return { toY, ticks: toY.ticks(tickCount).filter(Number.isInteger) };
  }
  const decades = Math.max(1, Math.ceil(Math.log10(most)));
  const stride = Math.ceil(decades / tickCount);
  const ticks = Array.from({ length: Math.floor(decades / stride) + 1 }, (_, i) => 10 ** (i * stride));
  // The axis starts below 1, so that a bar for 1 has some height.
  return { toY: scaleLog([0.5, 10 ** decades], range).clamp(true), ticks };
}

/** A line across `box` at the height `y`. */
export const rule = (box: Box, y: number): string => segment({ x: box.x, y }, { x: box.x + box.width, y });

/** A faint line across `box`, with its label to the left. */
export const gridLine = (box: Box, y: number, text: string): Shape[] => [
  { d: rule(box, y), stroke: "faint" },
  { text, x: box.x - 6, y: y + 3.5, size: 10.5, fill: "muted", anchor: "end" },
];

/** Bars and lines in `box`, with the axis's numbers to the left of it. */
export function plot(series: Series[], columns: number, box: Box, log: boolean): Shape[] {
  const most = Math.max(1, ...series.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const { toY, ticks } = verticalAxis(most, box, log);
  const foot = box.y + box.height;
  const pitch = box.width / columns;
  const bars = series.filter(({ line }) => !line);
  const thickness = Math.min(18, (pitch * 0.76) / Math.max(bars.length, 1));
  const middle = (column: number) => box.x + (column + 0.5) * pitch;

  const grid = ticks.flatMap((tick) => gridLine(box, toY(tick), brief(tick)));
  const drawn = series.flatMap((one): Shape[] => {
    const present = one.values.flatMap((value, column) => (value === undefined ? [] : [{ value, column }]));
    if (one.line) {
      const points = present.map(({ value, column }) => ({ x: middle(column), y: toY(value) }));
      const dash = one.line === "dashed" ? [4, 4] : undefined;
      return [
        { d: polyline(points), stroke: one.colour, width: 1.6, dash },
        { d: discs(points, 2.4), fill: dash ? "surface" : one.colour, stroke: one.colour },
      ];
    }
    return present.map(({ value, column }) => {
      const height = Math.max(foot - toY(value), value ? 1.5 : 0);
      const x = middle(column) + (bars.indexOf(one) - bars.length / 2) * thickness;
      const fill = one.highlight?.column === column ? one.highlight.colour : one.colour;
      return { d: rectangle({ x, y: foot - height, width: thickness * 0.9, height }, 1.5), fill };
    });
  });
  return [...grid, ...drawn];
}

/** The series' names in rows that fit `width`, and the height that they take. */
function drawLegend(series: Series[], x: number, y: number, width: number): { shapes: Shape[]; height: number } {
  let left = x;
  let row = y;
  const shapes = series.flatMap(({ name, colour, line }): Shape[] => {
    const needed = 24 + textWidth(name, 12);
    if (left > x && left + needed > x + width) {
      left = x;
      row += 18;
    }
    const at = left;
    left += needed + 14;
    const swatch: Shape = line
      ? { d: `M${xy(at, row - 4)}h16`, stroke: colour, width: 1.6, dash: line === "dashed" ? [3, 4] : undefined }
      : { d: rectangle({ x: at + 3, y: row - 10, width: 12, height: 12 }, 2), fill: colour };
    return [swatch, { text: name, x: at + 22, y: row, size: 12, fill: "ink" }];
  });
  return { shapes, height: row - y + 18 };
}

/** A whole chart, with a heading, a legend and named columns. It starts at the origin. */
export function chart(heading: string, names: string[], across: string, series: Series[], width: number, log: boolean) {
  const longest = Math.max(0, ...names.map((name) => textWidth(name, 11)));
  const slanted = longest > (width - 80) / names.length - 4;
  const left = Math.max(56, slanted ? longest * 0.72 : 0);
  const legend = drawLegend(series, left, 44, width - left);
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
