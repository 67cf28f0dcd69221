/** Nodes seen from afar. Shape tells the outcomes apart as well as colour does. */
import { circle, type Path, rectangle } from "../drawing/shapes";
import type { Figure } from "./figure";

const square = (half: number): string => rectangle({ x: -half, y: -half, width: 2 * half, height: 2 * half }, half / 4);

/** Each is about a node's centre, in the picture's units. */
export const DOTS = {
  first: { d: square(28), fill: "first" },
  second: { d: "M0-35 35 0 0 35-35 0z", fill: "second" },
  draw: { d: square(21), fill: "surface", stroke: "ink", width: 12 },
  group: { d: circle({ x: 0, y: 0 }, 25), fill: "muted" },
  "first-leads": { d: circle({ x: 0, y: 0 }, 22), fill: "first-fill", stroke: "first", width: 12 },
  "second-leads": { d: "M0-30 27 19H-27z", fill: "second-fill", stroke: "second", width: 12 },
  open: { d: circle({ x: 0, y: 0 }, 20), fill: "edge" },
} satisfies Record<string, Path>;

export type DotKind = keyof typeof DOTS;

export function dotKind(figure: Figure, index: number): DotKind {
  const label = figure.label(index);
  const lead = figure.lead(index);
  if (lead) return lead.player ? "second-leads" : "first-leads";
  return label.outcome ?? (label.collapse ? "group" : "open");
}
