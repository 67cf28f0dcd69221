/** Advisors' weights, contest by contest: the paper's figure 4. */
import type { Schemas } from "../../api/types";
import { type Box, circle, type Colour, type Path, polyline, segment, type Shape } from "../../drawing/shapes";
import { Svg } from "../../drawing/svg";
import { useOpened } from "../../shell/context";
import { useOffers } from "../../shell/downloads";

export type Report = Schemas["HoyleReport"];
export type Concept = Schemas["HoyleConcept"];
type Weights = Concept["weights"];

const PENS: { stroke: Colour; dash?: number[] }[] = [
  { stroke: "accent" },
  { stroke: "good", dash: [7, 5] },
  { stroke: "bad", dash: [1, 4.5] },
  { stroke: "ink", dash: [9, 4, 1, 4] },
];
export const MOST_TRACED = PENS.length;

const scale = (box: Box, contests: number, most: number) => (time: number, weight: number) => ({
  x: box.x + (time / Math.max(contests, 1)) * box.width,
  y: box.y + (1 - weight / most) * box.height,
});

function line(weights: Weights, times: number[], place: ReturnType<typeof scale>): string {
  return polyline(weights.flatMap((weight, i) => (weight === null ? [] : [place(times[i] ?? 0, weight)])));
}

const SWATCH: Box = { x: 0, y: 0, width: 26, height: 8 };

export function Swatch({ trace }: { trace: number }) {
  const pen = PENS[trace];
  return <Svg className="hoyle-swatch" box={SWATCH} shapes={pen ? [{ d: "M2 4H24", width: 2.4, ...pen }] : []} />;
}

const SPARK: Box = { x: 0, y: 0, width: 150, height: 26 };

export function Spark({ weights, times }: { weights: Weights; times: number[] }) {
  const place = scale({ ...SPARK, y: 1, height: 24 }, times.at(-1) ?? 0, Math.max(8, ...weights.map(Number)));
  const shapes: Path[] = [
    { d: "M0 25H150", stroke: "faint" },
    { d: line(weights, times, place), stroke: "accent", width: 1.5 },
  ];
  return <Svg box={SPARK} shapes={shapes} />;
}

function shapesOf({ concepts, advisors, times }: Report, traced: string[], { width, height }: Box): Shape[] {
  const lit = traced.flatMap((name) => [...concepts, ...advisors].filter((each) => each.name === name));
  const rest = concepts.length ? concepts : advisors;
  const contests = times.at(-1) ?? 0;
  const most =
    2 * Math.ceil(Math.max(1, ...[...rest, ...lit].map(({ weights }) => Math.max(...weights.map(Number)))) / 2);
  const place = scale({ x: 24, y: 8, width: width - 130, height: height - 44 }, contests, most);
  const label = (text: string, x: number, y: number): Shape => ({
    text,
    x,
    y,
    size: 12,
    fill: "muted",
    anchor: "middle",
  });
  const ends = lit.map(({ name, weight }, i) => ({ name, pen: PENS[i], ...place(contests, weight) }));
  // Names that would overlap move up.
  let floor = Infinity;
  return [
    ...Array.from({ length: most / 2 + 1 }, (_, i) => 2 * i).flatMap((weight): Shape[] => [
      { d: segment(place(0, weight), place(contests, weight)), stroke: "faint" },
      label(String(weight), 10, place(0, weight).y + 4),
    ]),
    ...[...new Set([0, 1, 2, 3, 4, 5].map((i) => Math.round((i * contests) / 5)))].map((time) =>
      label(String(time), place(time, 0).x, height - 20),
    ),
    label("Contests", place(contests / 2, 0).x, height - 4),
    { d: rest.map(({ weights }) => line(weights, times, place)).join(""), stroke: "line", width: 0.8, opacity: 0.6 },
    ...lit.map(({ weights }, i): Shape => ({ d: line(weights, times, place), width: 2.4, ...PENS[i] })),
    ...ends
      .toSorted((a, b) => b.y - a.y)
      .flatMap(({ name, pen, x, y }): Shape[] => {
        floor = Math.min(y + 4, floor - 14);
        const fill = pen?.stroke ?? "ink";
        return [
          { d: circle({ x, y }, 3), fill },
          { text: name, x: x + 8, y: floor, size: 12, fill, bold: true },
        ];
      }),
  ];
}

const WIDE: Box = { x: 0, y: 0, width: 1040, height: 270 };
const NARROW: Box = { x: 0, y: 0, width: 400, height: 250 };

export function WeightChart({ report, traced }: { report: Report; traced: string[] }) {
  const title = `Hoyle on ${useOpened().game.title}: its Advisors' weights`;
  const every = [...report.concepts, ...report.advisors];
  useOffers(
    {
      title: "The weights",
      name: "weights",
      sheet: () => ({ title, box: WIDE, shapes: shapesOf(report, traced, WIDE) }),
    },
    {
      title: "Every Advisor's weights",
      name: "weights",
      rows: () => [
        ["Contests", ...every.map(({ name }) => name)],
        ...report.times.map((time, i) => [time, ...every.map(({ weights }) => weights[i] ?? "")]),
      ],
    },
  );
  const endings = every
    .filter(({ name }) => traced.includes(name))
    .map((a) => `${a.name} ends at ${a.weight.toFixed(2)}`);
  const label = [title, ...endings].join(". ");
  return (
    <div className="hoyle-chart">
      <Svg className="wide" box={WIDE} shapes={shapesOf(report, traced, WIDE)} label={label} />
      <Svg className="narrow" box={NARROW} shapes={shapesOf(report, traced, NARROW)} label={label} />
    </div>
  );
}
