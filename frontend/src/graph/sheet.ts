import { segment, type Shape, type Sheet } from "../drawing/shapes";
import { edgeLabels } from "./edgeLabels";
import { edgeShapes, hairlineOpacity } from "./edges";
import type { Figure } from "./figure";
import { legendOf, legendRow } from "./legend";
import { nodeShapes, selectionRing } from "./nodes";

const MARGIN = 16;

/** The whole figure with its legend, for a file. Every node is a board, however many there are. */
export function figureSheet(figure: Figure, title: string): Sheet {
  const { layout, picture, selected } = figure;
  const { bounds } = layout;
  const legend = legendRow(legendOf(figure, false));
  const scale = Math.max(1, bounds.width / 1300);
  const width = Math.max(bounds.width, legend.width * scale);
  const x = bounds.x - (width - bounds.width) / 2;
  const hairline = { stroke: "edge", width: scale * 0.7, opacity: hairlineOpacity(figure) } as const;
  const edges: Shape[] =
    layout.kind === "dot"
      ? edgeShapes(figure, { width: 1.2 })
      : picture.edges.map(([from, to]) => ({ d: segment(figure.place(from), figure.place(to)), ...hairline }));
  const atNode = (index: number, shapes: Shape[]): Shape => ({ ...figure.place(index), shapes });
  return {
    title,
    box: {
      x: x - MARGIN,
      y: bounds.y - MARGIN,
      width: width + 2 * MARGIN,
      height: bounds.height + 2 * MARGIN + 28 * scale,
    },
    shapes: [
      ...figure.hulls.areas,
      ...edges,
      ...edgeShapes(figure, { edges: figure.selectedEdges(), stroke: "accent", width: 2.4 }),
      ...figure.hulls.tabs,
      ...(selected === undefined ? [] : [atNode(selected, [selectionRing(figure, selected)])]),
      ...picture.nodes.map((_, index) => atNode(index, nodeShapes(figure, index))),
      ...edgeLabels(figure, { sparing: false }),
      {
        x: x + (width - legend.width * scale) / 2,
        y: bounds.y + bounds.height + 10 * scale,
        scale,
        shapes: legend.shapes,
      },
    ],
  };
}
