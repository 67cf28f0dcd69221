/** A gallery's counts as rows of text, and as charts. */
import { item, type Row, type Symmetry, type Table } from "../api/types";
import { chart, type Series } from "../drawing/chart";
import type { Colour, Shape, Sheet } from "../drawing/shapes";
import type { Cell } from "../text/csv";

export const SETTINGS: [Symmetry, string][] = [
  ["off", "Symmetry off"],
  ["simple", "Turns and flips"],
  ["on", "Symmetry on"],
];

const COLOURS: Colour[] = ["first", "second", "good", "accent", "muted", "bad", "accent-soft", "line"];
const SIDES: Record<string, Colour | undefined> = { first: "first", second: "second", none: "muted" };
export const CHART_LIMITS = { columns: 60, series: COLOURS.length, panels: 12 };

export const titlesOf = ({ facets }: Table, split: string[]): string[] =>
  split.map((field) => facets.find((facet) => facet.field === field)?.title ?? field);

/** A row in words. A bare number needs its field's name. */
export const rowName = (row: Row, titles: string[]): string =>
  row.texts.map((text, i) => (titles[i] === "Label" ? text : `${titles[i]}: ${text}`)).join(" · ") || "All";

export function tableRows(table: Table, split: string[], symmetry: Symmetry): Cell[][] {
  const compares = table.rows.some(({ unfolded }) => unfolded !== null);
  const before = compares ? [`Unfolded (symmetry ${symmetry})`] : [];
  return [
    [...titlesOf(table, split), ...before, ...SETTINGS.map(([, name]) => name)],
    ...table.rows.map((row) => [
      ...row.texts,
      ...(compares ? [row.unfolded] : []),
      ...SETTINGS.map(([setting]) => row.counts[setting]),
    ]),
  ];
}

/** The values of the split's `place`th field, in the server's order. */
function valuesAt(table: Table, split: string[], place: number): [value: string, text: string][] {
  const choices = table.facets.find(({ field }) => field === split[place])?.choices;
  if (!choices) return [["", "Boards"]];
  const present = new Set(table.rows.map(({ values }) => values[place]));
  return choices.filter(({ value }) => present.has(value)).map(({ value, text }) => [value, text]);
}

/** The first field runs across, the second is told by colour, and the third has a chart for each value.
 * Undefined if they have too many values. */
export function chartSheet(
  table: Table,
  split: string[],
  symmetry: Symmetry,
  title: string,
  width: number,
  log: boolean,
): Sheet | undefined {
  const columns = valuesAt(table, split, 0);
  const colours = valuesAt(table, split, 1);
  const panels = valuesAt(table, split, 2);
  if (
    split.length > 3 ||
    columns.length > CHART_LIMITS.columns ||
    colours.length > CHART_LIMITS.series ||
    panels.length > CHART_LIMITS.panels
  )
    return undefined;
  const titles = titlesOf(table, split);
  const counts = new Map(
    table.rows.map((row) => [[0, 1, 2].map((i) => row.values[i] ?? "").join("\n"), row.counts[symmetry] ?? 0]),
  );
  const named = (place: number, text: string) => (titles[place] ? `${titles[place]}: ${text}` : text);
  let top = 0;
  const shapes = panels.map(([panel, heading]): Shape => {
    const series = colours.map(([value, text], i): Series => ({
      name: named(1, text),
      colour:
        (["winner", "mover"].includes(split[1] ?? "") ? SIDES[value] : undefined) ??
        (split[1] ? item(COLOURS, i) : "accent"),
      values: columns.map(([column]) => counts.get([column, value, panel].join("\n"))),
    }));
    const drawn = chart(
      titles[2] ? named(2, heading) : title,
      columns.map(([, text]) => text),
      titles[0] ?? "",
      series,
      width,
      log,
    );
    top += drawn.height;
    return { x: 0, y: top - drawn.height, shapes: drawn.shapes };
  });
  return { title, shapes, box: { x: 0, y: 0, width, height: top } };
}
