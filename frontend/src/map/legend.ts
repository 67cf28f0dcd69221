/** What a map's colours and lines mean, for the page and for a file. */
import { item } from "../api/types";
import { circle, type Colour, rectangle, type Shape } from "../drawing/shapes";
import { capital, count } from "../text/words";
import { colourOf, type MapScene } from "./scene";

export const KEY_HEIGHT = 16;
const SCALE_WIDTH = 96;

export interface LegendEntry {
  before?: string;
  shapes: Shape[];
  width: number;
  text: string;
}

const swatch = (fill: Colour, text: string, opacity = 1): LegendEntry => ({
  shapes: [{ d: circle({ x: 6, y: 8 }, 5.5), fill, opacity }],
  width: 12,
  text: capital(text),
});

const stroke = (colour: Colour, text: string): LegendEntry => ({
  shapes: [{ d: "M2 8H16", stroke: colour, width: 2.4 }],
  width: 18,
  text,
});

function colourEntries({ colours }: MapScene): LegendEntry[] {
  const { kind, values } = colours;
  if (kind !== "scale" || values.length < 3)
    return values.map((text, code) => swatch(colourOf(colours, code), colours.captions?.[code] || text));
  const step = SCALE_WIDTH / values.length;
  const shapes = values.map((_, code) => ({
    d: rectangle({ x: code * step, y: 3, width: Math.min(step + 0.6, SCALE_WIDTH - code * step), height: 10 }),
    fill: colourOf(colours, code),
  }));
  const least = item(item(values, 0).split(" to "), 0);
  const most =
    item(values, values.length - 1)
      .split(" to ")
      .at(-1) ?? "";
  return [{ before: least, shapes, width: SCALE_WIDTH, text: most }];
}

export function legendOf(scene: MapScene): LegendEntry[] {
  const { graph, colours, discs, doors } = scene;
  const moves = graph.line.length - 1;
  const line = graph.solves ? `A shortest solution, ${count(moves, "move")}` : `Best play, ${count(moves, "move")}`;
  // The discs of a few regions have their own captions.
  const captioned = colours.name === "region" && doors.length > 0 && discs.length === colours.values.length;
  const folds = discs.length > 0 && !doors.length;
  return [
    ...(scene.showsLine && moves ? [stroke("ink", line)] : []),
    ...(doors.length ? [swatch("edge", "Positions in a region"), stroke("edge", "Doors: the moves that cross")] : []),
    ...(captioned ? [] : colourEntries(scene)),
    ...(colours.rest ? [swatch(colourOf(colours, -1), colours.rest)] : []),
    ...(folds ? [swatch("edge", "Faint: folded into the discs", 0.35)] : []),
  ];
}
