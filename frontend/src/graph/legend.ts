import { type Drawing, item } from "../api/types";
import { frameShapes, UNKNOWN } from "../board/shapes";
import { circle, type Shape, textWidth } from "../drawing/shapes";
import { capital } from "../text/words";
import { startMark } from "./diagram";
import { type DotKind, dotKind, DOTS } from "./dots";
import type { Figure } from "./figure";

export interface LegendEntry {
  text: string;
  /** In a square of side 16. */
  shapes: Shape[];
}

/** What the value "draw" is called, by the number of players. */
export const drawName = (players: number): string => ["No outcome", "Unsolvable"][players] ?? "Draw";

const name = (drawing: Drawing, player: number): string => capital(item(drawing.pieces, player).player);

export const outcomeNames = (drawing: Drawing) =>
  drawing.players === 2
    ? { first: `${name(drawing, 0)} wins`, second: `${name(drawing, 1)} wins`, draw: "Draw" }
    : { first: "Leads to the goal", second: "Dead end", draw: drawName(drawing.players) };

const leadName = (drawing: Drawing, player: number): string =>
  `${name(drawing, player)} is likelier to be handed a win`;

/** The conventions that this figure uses, as seen from near or from afar. */
export const legendOf = (figure: Figure, far: boolean): LegendEntry[] =>
  figure.style?.legend() ?? (far ? dotLegend(figure) : boardLegend(figure));

function dotLegend(figure: Figure): LegendEntry[] {
  const { drawing, picture } = figure;
  const present = new Set(picture.nodes.map((_, index) => dotKind(figure, index)));
  const names: Record<DotKind, string> = {
    open: "Position",
    group: "Group with moves left",
    ...outcomeNames(drawing),
    "first-leads": leadName(drawing, 0),
    "second-leads": leadName(drawing, 1),
  };
  return (Object.keys(names) as DotKind[])
    .filter((kind) => present.has(kind))
    .map((kind) => ({ text: names[kind], shapes: [{ x: 8, y: 8, scale: 0.19, shapes: [DOTS[kind]] }] }));
}

function boardLegend(figure: Figure): LegendEntry[] {
  const { drawing, picture } = figure;
  const labels = picture.nodes.map((_, index) => figure.label(index));
  const frame = (...look: Parameters<typeof frameShapes>): Shape[] => [
    { x: 1.5, y: 1.5, scale: 0.125, shapes: frameShapes(look[0], { ...look[1], outline: 10 }) },
  ];
  const group = labels.find(({ collapse }) => collapse);
  const dash: Shape = { d: "M4 8h8", stroke: drawing.style === "cells" ? "muted" : "bad", width: 2 };
  const ring: Shape[] = [
    { d: "M0 8h16", stroke: "edge", width: 1.2 },
    { d: circle({ x: 8, y: 8 }, 3), fill: "paper", stroke: "edge", width: 1.2 },
  ];
  const entries: (LegendEntry | false | undefined)[] = [
    ...(drawing.players === 2 ? [0, 1] : []).map((player) => ({
      text: `${name(drawing, player)} moves`,
      shapes: frame(player, {}),
    })),
    ...Object.entries(outcomeNames(drawing)).map(([outcome, text]) => {
      const label = labels.find((each) => each.outcome === outcome);
      return label && { text, shapes: frame(0, { label: { ...label, collapse: null } }) };
    }),
    ...(["first", "second"] as const).map(
      (colour, player) =>
        labels.some((_, index) => figure.lead(index)?.player === player) && {
          text: leadName(drawing, player),
          shapes: [{ d: "M2 2h12v12H2z", fill: colour, opacity: 0.4 }],
        },
    ),
    !!figure.layout.diagram &&
      !!picture.diagram?.starts.length && { text: "Start", shapes: [startMark({ x: 4, y: 8 })] },
    group && { text: "Group", shapes: [{ d: "M13.5 4.5h2v11h-11v-2", stroke: "edge" }, ...frame(0, {})] },
    picture.nodes.some(({ marks }) => marks.length) && { text: "Losing move", shapes: [dash] },
    picture.nodes.some(({ board }) => board.cells.includes(UNKNOWN)) && {
      text: "Varies within the group",
      shapes: [{ d: "M2 8q3-5 6 0t6 0", stroke: "accent", width: 1.6 }],
    },
    picture.edges.some(([, , turned]) => turned) && { text: "Turns the board", shapes: ring },
  ];
  return entries.filter((entry) => !!entry);
}

/** A legend in one row, from the origin. */
export function legendRow(entries: LegendEntry[]): { shapes: Shape[]; width: number } {
  let x = 0;
  const shapes = entries.map(({ text, shapes }): Shape => {
    const group: Shape = { x, y: 0, shapes: [...shapes, { text, x: 22, y: 12, size: 11, fill: "muted" }] };
    x += 38 + textWidth(text, 11);
    return group;
  });
  return { shapes, width: x };
}
