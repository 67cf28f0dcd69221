import { item, type Step } from "../api/types";
import type { Series } from "../drawing/chart";
import { groupBy } from "../groupBy";

export interface Column {
  name: string;
  /** Its number in this game's folding, if it has this step. */
  own?: number;
  other?: number;
}

/** Two games' steps in one order. Steps of one name share a column, as in the thesis's figure 5-5. */
export function columnsOf(own: Step[], other: Step[] = []): Column[] {
  const columns: Column[] = [];
  let taken = 0;
  const catchUp = (to: number) => {
    for (; taken < to; taken++) columns.push({ name: other[taken]?.name ?? "", other: taken });
  };
  const otherStepsByName = groupBy(other.keys(), (index) => item(other, index).name);
  own.forEach(({ name }, index) => {
    const match = otherStepsByName.get(name)?.find((candidate) => candidate >= taken) ?? -1;
    if (match >= 0) catchUp(match);
    columns.push({ name, own: index, other: match < 0 ? undefined : taken++ });
  });
  catchUp(other.length);
  return columns;
}

/** At most `most` of the columns, evenly spaced from the first to the last. */
export function sampled(columns: Column[], most: number): Column[] {
  if (columns.length <= most) return columns;
  return Array.from({ length: most }, (_, i) => item(columns, Math.round((i * (columns.length - 1)) / (most - 1))));
}

export interface Plotted {
  title: string;
  steps: Step[];
}

export function seriesOf(columns: Column[], own: Plotted, other?: Plotted, current?: number): Series[] {
  const values = (game: Plotted, side: "own" | "other", measure: "positions" | "edges") =>
    columns.map((column) => game.steps[column[side] ?? -1]?.[measure]);
  const name = (game: Plotted, measure: string) => (other ? `${game.title}: ${measure.toLowerCase()}` : measure);
  const column = columns.findIndex(({ own: step }) => step !== undefined && step === current);
  const bars: Series[] = [
    {
      name: name(own, "Positions"),
      colour: "muted",
      values: values(own, "own", "positions"),
      highlight: { column, colour: "accent" },
    },
    {
      name: name(own, "Edges"),
      colour: "line",
      values: values(own, "own", "edges"),
      highlight: { column, colour: "accent-soft" },
    },
  ];
  if (!other) return bars;
  return [
    ...bars,
    { name: name(other, "Positions"), colour: "good", line: "solid", values: values(other, "other", "positions") },
    { name: name(other, "Edges"), colour: "good", line: "dashed", values: values(other, "other", "edges") },
  ];
}
